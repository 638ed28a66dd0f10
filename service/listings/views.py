"""A match in a list, as the API shows it."""

from datetime import datetime

from msgspec import Struct

from touchline.domain.match.model.sides import Pair, Side
from touchline.domain.match.model.terms import Clock, Result, Seat, Status, Visibility


class MatchSummary(Struct, frozen=True):
    """A match in a list. `updated` is the time of its last decision, command or goal.

    A fork names its `parent`. An `imported` match was played elsewhere, by nobody with an account here.
    """

    id: str
    ruleset: str
    visibility: Visibility
    status: Status
    seats: Pair[Seat]
    score: Pair[int]
    result: Result | None
    created: datetime
    updated: datetime
    clock: Clock | None
    competition: str | None = None
    waiting_for: tuple[Side, ...] = ()
    rated: bool = False
    unrated_because: str | None = None
    parent: str | None = None
    imported: bool = False
    kick_off: datetime | None = None
