"""A power rating: the contest, then the move, then perhaps a challenge."""

from msgspec.structs import replace

from touchline.domain.eleven_a_side.model.events import PowerContested
from touchline.domain.eleven_a_side.model.state import InPlay
from touchline.domain.eleven_a_side.model.steps import BallInFlight, PowerContest
from touchline.domain.eleven_a_side.pack.pitch import moved
from touchline.domain.match.model.dice import Dice
from touchline.domain.match.model.events import Event, UnknownEvent
from touchline.domain.match.model.sides import HOME


def contest(state: InPlay, _: PowerContest, dice: Dice) -> list[Event]:
    numbers, side = state.pack.numbers.basic_roll, state.ball.side
    needed, roll = needed_to_keep(state), dice.roll(100)
    winner = side if roll <= needed else side.opponent
    favoured = winner if state.options.neutral_venue else HOME
    return [PowerContested(side, roll, needed, winner, favoured, numbers.power_seconds)]


def needed_to_keep(state: InPlay) -> int:
    lead = state.attack.ratings.power - state.defence.ratings.power
    return state.pack.numbers.basic_roll.power_keeps_ball + lead


def after_contest(state: InPlay, event: PowerContested) -> InPlay:
    if not isinstance(state.due, PowerContest):
        raise UnknownEvent(event)
    ball = state.ball if event.winner is event.side else state.ball.turned_over()
    return replace(
        state,
        ball=ball.sent_to(moved(ball.zone, 1 if event.favoured is event.winner else -1)),
        due=BallInFlight(),
        clock=state.clock.after(event.seconds),
        challenge_slot=_challenge_slot(state.due.d100),
    )


def _challenge_slot(d100: int) -> int | None:
    """The units die if it is even, with 0 as 10."""
    return None if d100 % 2 else (d100 % 10 or 10)
