"""The kick-off, added time, the whistle and extra time."""

from math import ceil

from msgspec.structs import replace

from touchline.domain.eleven_a_side.model.clock import MatchClock
from touchline.domain.eleven_a_side.model.events import AddedTimeShown, KickedOff
from touchline.domain.eleven_a_side.model.state import InPlay, centre_spot
from touchline.domain.eleven_a_side.model.steps import (
    BallInFlight,
    HalfDue,
    KickOff,
    OnTheBall,
    Over,
    Penalties,
    Step,
)
from touchline.domain.football.events import HalfEnded, HalfStarted
from touchline.domain.football.scoring import full_time_result
from touchline.domain.match.model.dice import Dice
from touchline.domain.match.model.events import Event
from touchline.domain.match.model.sides import AWAY, HOME


def start_half(_: InPlay, due: HalfDue, __: Dice) -> list[Event]:
    return [HalfStarted(due.half)]


def after_half_start(state: InPlay, event: HalfStarted) -> InPlay:
    ball = centre_spot(HOME if event.half % 2 else AWAY)
    return replace(state, ball=ball, trail=(), clock=MatchClock(event.half), due=KickOff())


def kick_off(state: InPlay, _: KickOff, __: Dice) -> list[Event]:
    return [KickedOff(state.ball.side, state.pack.numbers.time.kick_off)]


def after_kick_off(state: InPlay, event: KickedOff) -> InPlay:
    return replace(state, due=BallInFlight(), clock=state.clock.after(event.seconds))


def time_is_up(state: InPlay) -> bool:
    """Whether the half's time is up. A shot or a set piece that is already won is finished first."""
    return state.clock.has_run_out() and isinstance(state.due, (BallInFlight, OnTheBall, KickOff))


def call_time(state: InPlay) -> Event:
    clock, numbers = state.clock, state.pack.numbers.time
    if clock.added_minutes is not None:
        return HalfEnded(clock.half, state.score)
    seconds = numbers.added_to_halves[(clock.half - 1) % 2] + clock.delays * numbers.added_per_delay
    return AddedTimeShown(ceil(seconds / 60), clock.delays)


def after_added_time(state: InPlay, event: AddedTimeShown) -> InPlay:
    return replace(state, clock=replace(state.clock, added_minutes=event.minutes))


def after_half_end(state: InPlay, event: HalfEnded) -> InPlay:
    due = _after_the_whistle(state, event.half)
    if due == HalfDue(3):  # extra time allows one more substitute
        state = replace(state, options=replace(state.options, substitutes=state.options.substitutes + 1))
    return replace(state, due=due, ball=replace(state.ball, player=None), challenge_slot=None)


def _after_the_whistle(state: InPlay, half: int) -> Step:
    tiebreak, score = state.options.tiebreak, state.score
    if tiebreak.plays_on(half, score):
        return HalfDue(half + 1)
    return Penalties() if tiebreak.needs_penalties(score) else Over(full_time_result(score))
