"""What a viewer may know of a match: all but the other side's team sheet, waiting orders and plan."""

from enum import StrEnum

from touchline.domain.eleven_a_side.model.clock import MatchClock
from touchline.domain.eleven_a_side.model.commands import Order, Plan
from touchline.domain.eleven_a_side.model.state import DressingRooms, InPlay, State
from touchline.domain.eleven_a_side.model.steps import HalfDue, Over, Penalties
from touchline.domain.eleven_a_side.model.team import Team
from touchline.domain.eleven_a_side.pack.content import RULESET_ID
from touchline.domain.eleven_a_side.pack.pitch import Ball
from touchline.domain.eleven_a_side.rules.dugout.team_sheets import as_picked
from touchline.domain.football.discipline import Conduct
from touchline.domain.football.scoring import NIL_NIL
from touchline.domain.football.shoot_out import ShootOut
from touchline.domain.match.interface.ruleset import GameView
from touchline.domain.match.model.secrecy import Viewer
from touchline.domain.match.model.sides import AWAY, HOME, Pair, each_side


class Period(StrEnum):
    TEAM_SHEETS = "team_sheets"
    FIRST_HALF = "first_half"
    HALF_TIME = "half_time"
    SECOND_HALF = "second_half"
    FULL_TIME = "full_time"
    EXTRA_TIME_BREAK = "extra_time_break"
    EXTRA_TIME_FIRST_HALF = "extra_time_first_half"
    EXTRA_TIME_SECOND_HALF = "extra_time_second_half"
    SHOOT_OUT = "shoot_out"


class ElevenASideView(GameView, tag=RULESET_ID, frozen=True):
    """An eleven-a-side match. `trail` is where the ball was last received, oldest first.

    `orders` wait for a stoppage, and `plans` for their conditions. Both are null for a side whose secrets the
    viewer may not see.
    """

    period: Period
    clock: MatchClock
    score: Pair[int]
    ball: Ball | None
    trail: tuple[Ball, ...]
    teams: Pair[Team]
    conduct: Conduct
    substitutes_allowed: int
    orders: Pair[tuple[Order, ...] | None]
    plans: Pair[Plan | None]
    shoot_out: ShootOut | None


_HALVES = (Period.FIRST_HALF, Period.SECOND_HALF, Period.EXTRA_TIME_FIRST_HALF, Period.EXTRA_TIME_SECOND_HALF)
_BEFORE_HALVES = (Period.TEAM_SHEETS, Period.HALF_TIME, Period.EXTRA_TIME_BREAK, Period.EXTRA_TIME_BREAK)


def view(state: State, viewer: Viewer) -> ElevenASideView:
    if not isinstance(state, InPlay):
        return _before_kick_off(state, viewer)
    period, ball = _HALVES[state.clock.half - 1], None
    if type(state.due) is Over:
        period = Period.FULL_TIME
    elif type(state.due) is HalfDue:
        period = _BEFORE_HALVES[state.due.half - 1]
    elif type(state.due) is Penalties:
        period = Period.SHOOT_OUT
    else:
        ball = state.ball
    home, away = viewer.sees(HOME), viewer.sees(AWAY)
    orders = Pair(state.orders.home if home else None, state.orders.away if away else None)
    plans = Pair(state.plans.home if home else None, state.plans.away if away else None)
    allowed = state.options.substitutes
    return ElevenASideView(
        period,
        state.clock,
        state.score,
        ball,
        state.trail,
        state.teams,
        state.conduct,
        allowed,
        orders,
        plans,
        state.shoot_out and state.shoot_out.seen_by(viewer),
    )


def _before_kick_off(state: DressingRooms, viewer: Viewer) -> ElevenASideView:
    return ElevenASideView(
        period=Period.TEAM_SHEETS,
        clock=MatchClock(),
        score=NIL_NIL,
        ball=None,
        trail=(),
        teams=each_side(lambda side: as_picked(state, side) if viewer.sees(side) else state.teams[side]),
        conduct=Conduct(),
        substitutes_allowed=state.options.substitutes,
        orders=each_side(lambda side: () if viewer.sees(side) else None),
        plans=each_side(lambda side: state.plans[side] if viewer.sees(side) else None),
        shoot_out=None,
    )
