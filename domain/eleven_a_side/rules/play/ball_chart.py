"""Who has the ball after it moves, and in which lane."""

from msgspec.structs import replace

from touchline.domain.eleven_a_side.model.events import BallReceived, LooseBallContested
from touchline.domain.eleven_a_side.model.state import InPlay
from touchline.domain.eleven_a_side.model.steps import BallInFlight, ChartDue, LooseBall, OnTheBall
from touchline.domain.eleven_a_side.pack.charts import ChartName
from touchline.domain.eleven_a_side.pack.pitch import OPPOSING_BOX, OWN_BOX, Ball, Lane
from touchline.domain.eleven_a_side.rules.play.consequences import settled
from touchline.domain.match.model.dice import Dice
from touchline.domain.match.model.events import Event

TRAIL_LENGTH = 8


def find_player(state: InPlay, _: BallInFlight, dice: Dice) -> list[Event]:
    """Rolls for who gets the ball. An empty slot means a 50/50, and a win gives it to the nearest player."""
    side, zone = state.ball.side, state.ball.zone
    team = state.teams[side]
    roll = dice.roll(100)
    row = state.pack.formations[team.formation].ball.read(zone, roll)
    lane = Lane.CENTRE if zone in (OWN_BOX, OPPOSING_BOX) else row.lane
    if card := team.lineup[row.slot]:
        return [BallReceived(side, card.id, zone, lane, roll)]
    contest = _fifty_fifty(state, row.slot, roll, dice)
    received = BallReceived(side, team.nearest(row.slot).id, zone, lane, roll)
    return [contest, received] if contest.won else [contest]


def contest_loose_ball(state: InPlay, loose: LooseBall, dice: Dice) -> list[Event]:
    """Rolls a 50/50. If the side wins it, the chart's outcome goes on with the nearest player."""
    return [_fifty_fifty(state, loose.slot, loose.roll, dice)]


def _fifty_fifty(state: InPlay, slot: int, roll: int, dice: Dice) -> LooseBallContested:
    numbers, contest_roll = state.pack.numbers, dice.roll(100)
    won = contest_roll <= numbers.loose_ball
    return LooseBallContested(state.ball.side, slot, roll, contest_roll, won, numbers.time.loose_ball)


def after_reception(state: InPlay, event: BallReceived) -> InPlay:
    """The state once a player has the ball. A marker is out of position, and must roll to control it."""
    ball = Ball(event.side, event.zone, event.lane, event.player)
    state = replace(state, trail=(*state.trail[1 - TRAIL_LENGTH :], ball))
    for job in state.teams[event.side].marking:
        if job.marker == event.player:
            return replace(state, ball=ball, due=ChartDue(ChartName.MARKER))
    return settled(state, ball)


def after_loose_ball(state: InPlay, event: LooseBallContested) -> InPlay:
    ball = state.ball if event.won else state.ball.turned_over()
    due = state.due.then if event.won and isinstance(state.due, LooseBall) else BallInFlight()
    state = replace(state, ball=ball, due=due, clock=state.clock.after(event.seconds))
    return settled(state, ball) if isinstance(due, OnTheBall) else state
