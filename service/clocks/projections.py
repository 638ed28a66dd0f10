"""The table of unfinished matches' deadlines."""

from datetime import datetime, timedelta
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from touchline.domain.match.model.events import (
    CommandAccepted,
    DecisionOpened,
    KickOffCame,
    KickOffMoved,
    MatchCreated,
    MatchFinished,
    MatchForked,
    Opening,
    SeatTaken,
)
from touchline.domain.match.model.sides import SIDES, Pair, Side
from touchline.domain.match.rules.record import Envelope
from touchline.domain.rating.judging import unrated_by_seats, unrated_by_terms
from touchline.service.kernel.projections import Projection
from touchline.service.kernel.tables import Rows, Table, milliseconds
from touchline.service.matches.streams import MATCH
from touchline.service.store.entries import Logged

_ROUGHLY = timedelta(seconds=10)
"""How far `touched` may lag, which spares a busy match a write for each command. Waking checks it."""


class Timing(Struct, frozen=True):
    """An unfinished match: the seconds on its `clock`, if it has one, and each side's deadline.

    If it may be rated, only a decision counts as touching it. Else the loser could put off the end for ever.
    One that awaits its kick-off counts as touched at that time.
    """

    match: str
    clock: int
    touched: datetime
    deadlines: Pair[datetime | None] = Pair(None, None)
    starts_by: datetime | None = None
    rateable: bool = False

    @property
    def first(self) -> tuple[datetime, Side] | None:
        running = [(deadline, side) for side in SIDES if (deadline := self.deadlines[side])]
        return min(running, key=lambda pair: pair[0], default=None)


TIMING = Table(
    "timings",
    Timing,
    {
        "due BIGINT": lambda row: row.first and milliseconds(row.first[0]),
        "clock BIGINT NOT NULL": lambda row: row.clock,
        "starts_by BIGINT": lambda row: milliseconds(row.starts_by),
        "touched BIGINT NOT NULL": lambda row: milliseconds(row.touched),
    },
    ["(due) WHERE due IS NOT NULL", "(starts_by) WHERE starts_by IS NOT NULL", "(touched)"],
)


def is_progress(event: object) -> bool:
    answers = isinstance(event, CommandAccepted) and event.decision is not None
    return answers or isinstance(event, (Opening, SeatTaken, KickOffCame, DecisionOpened))


def _apply(logged: Logged[Envelope[Any]], rows: Rows) -> None:
    event, time = logged.event.event, logged.event.time
    if isinstance(event, Opening):
        seconds = event.clock.seconds if event.clock else 0
        timing = Timing(logged.id, seconds, event.kick_off or time, starts_by=event.starts_by)
        fair = isinstance(event, MatchCreated) and not (
            unrated_by_terms(event, copied=False) or unrated_by_seats(event.seats)
        )
        rows.put(TIMING, logged.id, replace(timing, rateable=fair))
    elif isinstance(event, MatchFinished):
        rows.put(TIMING, logged.id, None)
    elif isinstance(event, KickOffMoved) and (waiting := rows.get(TIMING, logged.id)):
        rows.put(TIMING, logged.id, replace(waiting, touched=event.kick_off))
    elif (running := rows.get(TIMING, logged.id)) and (is_progress(event) or not running.rateable):
        deadlines = running.deadlines
        if isinstance(event, DecisionOpened):
            deadlines = deadlines.put(event.side, event.deadline)
        elif isinstance(event, CommandAccepted) and event.decision is not None:
            deadlines = deadlines.put(event.side, None)
        starts_by = None if isinstance(event, DecisionOpened) else running.starts_by
        rateable = running.rateable and not (isinstance(event, SeatTaken) and event.manager is None)
        timing = replace(running, deadlines=deadlines, starts_by=starts_by, rateable=rateable)
        if timing != running or time - running.touched > _ROUGHLY:
            rows.put(TIMING, logged.id, replace(timing, touched=max(time, running.touched)))


_EVENTS = (MatchCreated, MatchForked, SeatTaken, DecisionOpened, CommandAccepted, MatchFinished)
TIMINGS = Projection(
    name="timings",
    version=1,
    topics=MATCH.topics(*_EVENTS, KickOffMoved, KickOffCame),
    tables=[TIMING],
    apply=_apply,
    interval=1,
)
