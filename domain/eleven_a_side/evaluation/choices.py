"""The score that a side can expect after each answer or order that it may give during play."""

from collections.abc import Iterable

from msgspec.structs import replace

from touchline.domain.eleven_a_side.evaluation import moves
from touchline.domain.eleven_a_side.evaluation.ball_worth import Goals
from touchline.domain.eleven_a_side.evaluation.moves import Spot
from touchline.domain.eleven_a_side.evaluation.position import Position
from touchline.domain.eleven_a_side.model import commands, steps
from touchline.domain.eleven_a_side.model.commands import Order
from touchline.domain.eleven_a_side.model.events import ShotKind
from touchline.domain.eleven_a_side.model.state import InPlay
from touchline.domain.eleven_a_side.pack.chains import PlayOption
from touchline.domain.eleven_a_side.pack.charts import ChartName, Tackle, faces
from touchline.domain.eleven_a_side.pack.pitch import OPPOSING_4, UP_FRONT
from touchline.domain.eleven_a_side.rules import flow
from touchline.domain.eleven_a_side.rules.dugout.orders import carry_out
from touchline.domain.eleven_a_side.rules.play.free_kicks import DIRECT_CHARTS
from touchline.domain.eleven_a_side.rules.play.tiredness import after_breather
from touchline.domain.match.model.commands import Command
from touchline.domain.match.model.dice import Dice
from touchline.domain.match.model.sides import Side


def value(position: Position, side: Side, command: Command) -> float:
    state = position.state
    match command, state.due:
        case commands.MakePlay(PlayOption.KILL_TIME), _ if legs := state.pack.numbers.tiredness:
            rested = Position(position.forecaster, after_breather(state, side, legs))
            return rested.score(side, _play(rested, PlayOption.KILL_TIME))
        case commands.MakePlay(option), _:
            return position.score(side, _play(position, option))
        case commands.SetOffsideTrap(True), steps.TrapOffer(shot):
            return position.score(side, position.of_trap(shot))
        case commands.SetOffsideTrap(False), steps.TrapOffer(shot):
            return position.score(side, position.of_shot(shot, state.carrier, position.zone))
        case commands.TakeFreeKick(delivery), _:
            return position.score(side, _free_kick(position, DIRECT_CHARTS[delivery]))
        case commands.Challenge(player), _:
            conceded = sum(chance * gain for chance, gain in challenge_gains(position, player).values())
            return min(1.0, max(0.0, position.score(side, 0j) - conceded))
        case commands.StandOff(), _:
            return position.score(side, position.at(position.on_the_ball()))
    return _after_orders(position, side, command)


def _play(position: Position, option: PlayOption) -> Goals:
    state, zone = position.state, position.zone
    if option is PlayOption.SHOOT:
        return position.before_trap(steps.ShotDue(ShotKind.SHOT))
    if option is PlayOption.CROSS:
        return position.at(Spot(steps.ChartDue(ChartName.CROSS), max(zone, OPPOSING_4)))
    aggression = position.setting.aggression
    return position.of(position.moves.of_play(state.carrier, option, zone, state.ball.on_wing, aggression))


def _free_kick(position: Position, name: ChartName) -> Goals:
    team, taker, total = position.state.attack, position.state.carrier, 0j
    for row in position.state.pack.chart(name, team.formation, team.x_chart).rows:
        spot = position.moves.after_chart(name, row, position.zone)
        if isinstance(spot.step, steps.ShotDue):
            shooter = taker if row.slot is None else team.nearest(row.slot)
            total += faces(row) * position.of_shot(spot.step, shooter, spot.zone)
        else:
            total += faces(row) * position.at(spot)
    return total / 100


def challenge_gains(position: Position, player: str) -> dict[Tackle, tuple[float, float]]:
    """Each way in which a challenge may end: its chance, and what it adds to the attackers' score."""
    state = position.state
    card, chart, theirs = state.defence.card(player), state.pack.charts.challenge, state.ball.turned_over()
    robbed = Spot(moves.ON_THE_BALL, theirs.zone, card, theirs.on_wing, ours=False)
    fouled, sent_off = position.gain(position.at(position.free_kick())), position.cost_of_losing(player)
    second_card = 1 if player in state.conduct.booked else _risk_of_a_second_card(position)
    gains = {
        Tackle.TAKES_BALL: position.gain(position.at(robbed)),
        Tackle.NO_EFFECT: position.gain(position.at(position.on_the_ball())),
        Tackle.YELLOW: fouled + second_card * sent_off,
        Tackle.RED: fouled + sent_off,
    }
    rows = chart.for_rating(card.defence)
    return {end: (sum(faces(r) for r in rows if r.result is end) / 100, gain) for end, gain in gains.items()}


def _risk_of_a_second_card(position: Position) -> float:
    """As a share of a sending-off now. It would come, on average, with half of the time left."""
    seconds = 60 * max(0, 90 - position.state.clock.minute)
    fouls = position.forecaster.fouls_a_second * seconds / UP_FRONT
    return min(1.0, fouls * position.state.pack.numbers.referee.second_yellow / 100) / 2


class _MiddleFace(Dice):
    """For a substitute, who is taken to be neither inspired nor a flop."""

    def roll(self, sides: int) -> int:
        return (sides + 1) // 2


_ORDINARY = _MiddleFace(b"", "")


def _after_orders(position: Position, side: Side, command: Command) -> float:
    """As if the side's orders were carried out at once, and stood to the end."""
    state = position.state
    if isinstance(command, commands.CancelOrders):
        return position.score(side, 0j)
    given = (*state.orders[side], command) if isinstance(command, Order) else state.orders[side]
    changed = replace(state, teams=_carried_out(state, side, given).teams)
    return position.forecaster.forecast(changed).outlook.stands.score(side)


def _carried_out(state: InPlay, side: Side, orders: Iterable[Order]) -> InPlay:
    for order in orders:
        state = replace(state, orders=state.orders.put(side, (order,)))
        for event in carry_out(state, side, _ORDINARY):
            state = flow.in_play_after(state, event)
    return state
