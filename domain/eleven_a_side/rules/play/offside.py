"""The offside trap, and the flag."""

from msgspec.structs import replace

from touchline.domain.eleven_a_side.model.events import OffsideCalled, OffsideTrapDeclined, OffsideTrapTried
from touchline.domain.eleven_a_side.model.state import InPlay
from touchline.domain.eleven_a_side.model.steps import FreeKick, Offside, TrapOffer
from touchline.domain.eleven_a_side.pack.pitch import IN_GOAL
from touchline.domain.match.model.dice import Dice
from touchline.domain.match.model.events import Event, UnknownEvent


def set_trap(state: InPlay, trap: bool, dice: Dice) -> list[Event]:
    side = state.ball.side.opponent
    if not trap:
        return [OffsideTrapDeclined(side)]
    roll = dice.roll(6)
    return [OffsideTrapTried(side, roll, roll <= state.pack.numbers.shots.trap_works)]


def after_trap(state: InPlay, event: OffsideTrapTried | OffsideTrapDeclined) -> InPlay:
    if not isinstance(state.due, TrapOffer):
        raise UnknownEvent(event)
    if isinstance(event, OffsideTrapDeclined):
        return replace(state, due=state.due.shot)
    return replace(state, due=Offside() if event.worked else replace(state.due.shot, trap_failed=True))


def raise_flag(state: InPlay, _: Offside, __: Dice) -> list[Event]:
    return [OffsideCalled(state.ball.side, state.carrier.id)]


def after_flag(state: InPlay, _: OffsideCalled) -> InPlay:
    return replace(state, ball=state.ball.turned_over(), due=FreeKick(IN_GOAL))
