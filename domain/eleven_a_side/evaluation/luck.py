"""What each roll added to the score of the side with the ball.

A few rolls that seldom matter are left out, such as an injury's and a substitute's. The rest still average
zero without them.
"""

from collections.abc import Callable
from typing import Any

from msgspec.structs import replace

from touchline.domain.eleven_a_side.evaluation import moves
from touchline.domain.eleven_a_side.evaluation.choices import challenge_gains
from touchline.domain.eleven_a_side.evaluation.moves import Branch, Branches, Spot
from touchline.domain.eleven_a_side.evaluation.position import Position
from touchline.domain.eleven_a_side.model import events, steps
from touchline.domain.eleven_a_side.pack.charts import ChartName
from touchline.domain.football.discipline import card_for, chance_of_sending_off
from touchline.domain.football.events import FoulCommitted
from touchline.domain.match.model.events import Event
from touchline.domain.match.model.sides import HOME


def _against(position: Position, possible: Branches, spot: Spot, seconds: int = 0) -> float:
    return position.gain(position.at(spot, seconds) - position.of(possible))


def _reception(position: Position, event: events.BallReceived) -> float:
    """Among the balls that went to a filled slot."""
    team, zone = position.state.attack, position.zone
    chart, markers = position.state.pack.formations[team.formation].ball, [job.marker for job in team.marking]
    named = chart.read(zone, event.roll)
    if team.lineup[named.slot] is None:
        return 0.0

    def spot(slot: int, wing: bool) -> Spot:
        if (card := team.nearest(slot)).id in markers:
            return Spot(steps.ChartDue(ChartName.MARKER), zone)
        return Spot(moves.ON_THE_BALL, zone, card, wing)

    filled = {
        place: chance for place, chance in moves.receivers(chart, zone).items() if team.lineup[place[0]]
    }
    total = sum(filled.values())
    possible = tuple([Branch(chance / total, 0, spot(*place)) for place, chance in filled.items()])
    return _against(position, possible, spot(named.slot, moves.is_wing(named.lane, zone)))


def _play(position: Position, event: events.PlayMade) -> float:
    if event.d100 is None:
        return 0.0
    card, zone, wing = position.state.carrier, position.zone, position.state.ball.on_wing
    possible = position.moves.of_play(card, event.option, zone, wing, position.setting.aggression)
    if event.outcome is None:
        return _against(position, possible, Spot(moves.OVERRULED[event.reading], zone))
    spot = position.moves.after(event.outcome, zone, card, wing=wing, set_piece=False)
    return _against(position, possible, spot, event.seconds)


def _power_contest(position: Position, event: events.PowerContested) -> float:
    possible = position.moves.branches(Spot(moves.POWER_CONTEST, position.zone), position.setting)
    kept, forwards = event.winner is event.side, event.favoured is event.side
    spot = moves.after_power_contest(position.zone, kept=kept, forwards=forwards)
    return _against(position, possible, spot, event.seconds)


def _chart(position: Position, event: events.ChartRead) -> float:
    possible = position.moves.of_chart(event.chart, position.zone, position.setting)
    spot = position.moves.after_chart(event.chart, event.outcome, position.zone)
    return _against(position, possible, spot, event.seconds)


def _free_kick(position: Position, event: events.FreeKickAwarded) -> float:
    possible = position.moves.branches(position.free_kick(), position.setting)
    spot = position.moves.after_free_kick(event.kind, position.zone, event.advance)
    return _against(position, possible, spot, event.seconds)


def _shot(position: Position, event: events.ShotTaken) -> float:
    shot = position.state.due
    if not isinstance(shot, steps.ShotDue):
        return 0.0
    expected = position.of_shot(shot, position.state.carrier, position.zone)
    return position.gain(position.at(moves.after_shot(event.result, position.zone), event.seconds) - expected)


def _trap(position: Position, event: events.OffsideTrapTried) -> float:
    offer, zone = position.state.due, position.zone
    if not isinstance(offer, steps.TrapOffer):
        return 0.0
    if event.worked:
        goals = position.at(moves.lost(moves.FREE_KICK, zone))
    else:
        goals = position.of_shot(replace(offer.shot, trap_failed=True), position.state.carrier, zone)
    return position.gain(goals - position.of_trap(offer.shot))


def _challenge(position: Position, event: events.ChallengeMade) -> float:
    ends = challenge_gains(position, event.player)
    return ends[event.result][1] - sum(chance * gain for chance, gain in ends.values())


def _card_check(position: Position, event: FoulCommitted) -> float:
    if event.card_roll is None:
        return 0.0
    state = position.state
    referee, booked = state.pack.numbers.referee, event.player in state.conduct.booked
    side = HOME if state.options.neutral_venue else event.side
    if not (chance := chance_of_sending_off(referee, side, booked=booked)):
        return 0.0
    card = card_for(referee, side, event.card_roll, booked=booked)
    return (bool(card and card.sends_off) - chance) * position.cost_of_losing(event.player)


OF_EVENT: dict[type[Event], Callable[[Position, Any], float]] = {
    events.BallReceived: _reception,
    events.PlayMade: _play,
    events.PowerContested: _power_contest,
    events.ChartRead: _chart,
    events.FreeKickAwarded: _free_kick,
    events.ShotTaken: _shot,
    events.OffsideTrapTried: _trap,
    events.ChallengeMade: _challenge,
    FoulCommitted: _card_check,
}
