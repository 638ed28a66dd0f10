"""When play waits for a manager who watches from the bench.

A stoppage's pause comes before its changes, so an order given at the pause is carried out at once.
"""

from touchline.domain.eleven_a_side.model.state import InPlay, State
from touchline.domain.eleven_a_side.model.steps import BallInFlight, HalfDue, OnTheBall, Restart
from touchline.domain.eleven_a_side.rules.halves import time_is_up
from touchline.domain.football import pauses
from touchline.domain.match.model.commands import Pause

# A manager is promised a pause every ten minutes. A stoppage suits him best, and a move must not be cut in
# two, so these leave time to wait for the one and to finish the other.
_QUIET_AT_A_STOPPAGE = 7 * 60
_QUIET_IN_OPEN_PLAY = 8 * 60 + 30


def pause_cause(state: State, seen: State, pause: Pause) -> str | None:
    if not isinstance(state, InPlay):
        return None
    if not isinstance(seen, InPlay):
        seen = InPlay(state.pack, state.options, state.teams)
    if state.shoot_out:
        return pauses.in_shoot_out(state.shoot_out, seen.shoot_out)
    due, clock = state.due, state.clock
    if isinstance(due, HalfDue):
        return pauses.HALF_TIME if due != seen.due else None
    unseen = clock.seconds - (seen.clock.seconds if seen.clock.half == clock.half else 0)
    if isinstance(due, Restart):
        is_new = clock.seconds > 0 and (unseen > 0 or due != seen.due)
        return _at_a_stoppage(state, seen, pause, unseen) if is_new else None
    between_moves = isinstance(due, (BallInFlight, OnTheBall)) and not time_is_up(state)
    return pauses.QUIET_SPELL if between_moves and unseen >= _QUIET_IN_OPEN_PLAY else None


def _at_a_stoppage(state: InPlay, seen: InPlay, pause: Pause, unseen: int) -> str | None:
    if state.injured:
        return pauses.INJURY
    if cause := pauses.goal_or_card(state, seen):
        return cause
    return pauses.STOPPAGE if pause is Pause.STOPPAGES or unseen >= _QUIET_AT_A_STOPPAGE else None
