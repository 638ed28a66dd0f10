"""Ends decisions whose deadline has passed, and matches that nobody joins or touches.

Every process does this. The log takes one event in each place, so each deadline fires once.
"""

from datetime import datetime, timedelta
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from touchline.domain.match.model.events import (
    CommandAccepted,
    DecisionOpened,
    MatchCreated,
    MatchFinished,
    MatchForked,
    Opening,
    SeatTaken,
)
from touchline.domain.match.model.sides import SIDES, Pair, Side
from touchline.domain.match.model.terms import Status
from touchline.domain.match.rules.play import Play
from touchline.domain.match.rules.record import Envelope, Record
from touchline.domain.rating.judging import bar_in_seats, bar_in_terms
from touchline.service.kernel.core import Kernel
from touchline.service.kernel.process_managers import ProcessManager
from touchline.service.kernel.projections import Projection
from touchline.service.kernel.tables import Rows, Table, milliseconds
from touchline.service.kernel.transactions import Transaction
from touchline.service.matches.playing import Matches
from touchline.service.matches.rulings import bar_of
from touchline.service.matches.stream import MATCH, lock_match
from touchline.service.store.entries import Logged

_ROUGHLY = timedelta(seconds=10)
"""How far `touched` may lag, which spares a busy match a write for each command. Waking checks it."""


class Timing(Struct, frozen=True):
    """An unfinished match: the seconds on its `clock`, if it has one, and each side's deadline.

    If it may be rated, only a decision counts as touching it. Else the loser could put off the end for ever.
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


def _is_progress(event: object) -> bool:
    answers = isinstance(event, CommandAccepted) and event.decision is not None
    return answers or isinstance(event, (Opening, SeatTaken, DecisionOpened))


def _apply(logged: Logged[Envelope[Any]], rows: Rows) -> None:
    event, time = logged.event.event, logged.event.time
    if isinstance(event, Opening):
        timing = Timing(logged.id, event.clock.seconds if event.clock else 0, time, starts_by=event.starts_by)
        fair = isinstance(event, MatchCreated) and not (
            bar_in_terms(event, copied=False) or bar_in_seats(event.seats)
        )
        rows.put(TIMING, logged.id, replace(timing, rateable=fair))
    elif isinstance(event, MatchFinished):
        rows.put(TIMING, logged.id, None)
    elif (running := rows.get(TIMING, logged.id)) and (_is_progress(event) or not running.rateable):
        deadlines = running.deadlines
        if isinstance(event, DecisionOpened):
            deadlines = deadlines.put(event.side, event.deadline)
        elif isinstance(event, CommandAccepted) and event.decision is not None:
            deadlines = deadlines.put(event.side, None)
        starts_by = None if isinstance(event, DecisionOpened) else running.starts_by
        rateable = running.rateable and not (isinstance(event, SeatTaken) and event.manager is None)
        timing = replace(running, deadlines=deadlines, starts_by=starts_by, rateable=rateable)
        if timing != running or time - running.touched > _ROUGHLY:
            rows.put(TIMING, logged.id, replace(timing, touched=time))


_EVENTS = (MatchCreated, MatchForked, SeatTaken, DecisionOpened, CommandAccepted, MatchFinished)
TIMINGS = Projection(
    name="timings", version=1, topics=MATCH.topics(*_EVENTS), tables=[TIMING], apply=_apply, interval=1
)


class Clocks(ProcessManager[None]):
    name = "clocks"

    def __init__(self, kernel: Kernel, matches: Matches, abandon_after: timedelta) -> None:
        self._timings, self._uptime, self._now = kernel.projectors[TIMINGS.name], kernel.uptime, kernel.now
        self._matches, self._repository, self._abandon_after = matches, kernel.repository, abandon_after

    async def due(self) -> list[str]:
        """No clock is shorter than the second for which its projection may lag."""
        now, untouched = milliseconds(self._now()), milliseconds(self._now() - self._abandon_after)
        if not await self._timings.any_due(TIMING, due=now, starts_by=now, touched=untouched):
            return []
        late = "due <= ? AND clock <= ? ORDER BY due"
        timings = await self._timings.select(TIMING, late, now, self._seconds_up())
        idle = await self._timings.ids(TIMING, "touched <= ?", untouched)
        unjoined = await self._timings.ids(TIMING, "starts_by <= ?", now)
        return [timing.match for timing in timings if self._out_of_time(timing)] + unjoined + idle

    async def wake(self, id: str, transaction: Transaction) -> None:
        record = await lock_match(transaction, id)
        match = record.match
        deadlines = match.decisions.map(lambda decision: decision.deadline if decision else None)
        clock = match.opening.clock.seconds if match.opening.clock else 0
        if side := self._out_of_time(Timing(id, clock, record.time, deadlines)):
            may_play_out = match.opening.clock and match.opening.clock.hand_over_after
            queue = self._matches.whole_matches if may_play_out else self._matches.turns
            await self._matches.play(transaction, record, lambda play: play.time_out(side), queue)
        elif not match.result and self._now() >= await self._given_up_at(record):
            await self._matches.play(transaction, record, Play.abandon)

    async def _given_up_at(self, record: Record) -> datetime:
        touched = record.time
        if not bar_of(record):
            history = await self._repository.events(MATCH, record.id, 0, record.version)
            touched = max(envelope.time for envelope in history if _is_progress(envelope.event))
        idle, starts_by = touched + self._abandon_after, record.match.opening.starts_by
        return min(idle, starts_by) if starts_by and record.match.status is Status.WAITING else idle

    def _out_of_time(self, timing: Timing) -> Side | None:
        """A seat gets back the time that a stall took, and all of its time after a start or a failure."""
        if not timing.first or timing.clock > self._seconds_up():
            return None
        deadline, side = timing.first
        lost = self._uptime.stalled_since(deadline - timedelta(seconds=timing.clock))
        return side if deadline + lost <= self._now() else None

    def _seconds_up(self) -> int:
        return int((self._now() - self._uptime.since).total_seconds())
