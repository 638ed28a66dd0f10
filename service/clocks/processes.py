"""Ends decisions whose deadline has passed, and matches that nobody joins or touches.

Every process does this. The log takes one event in each place, so each deadline fires once.
"""

from datetime import datetime, timedelta

from touchline.domain.match.model.sides import Side
from touchline.domain.match.model.terms import CallOff, Status
from touchline.domain.match.rules.play import Play
from touchline.domain.match.rules.record import MatchRecord
from touchline.service.clocks.projections import TIMING, TIMINGS, Timing, is_progress
from touchline.service.identity.commands import note_call_off
from touchline.service.kernel.core import Kernel
from touchline.service.kernel.process_managers import ProcessManager
from touchline.service.kernel.tables import milliseconds
from touchline.service.kernel.transactions import Transaction
from touchline.service.matches.commands import MatchCommands
from touchline.service.matches.streams import MATCH, lock_match, unrated_from_the_start
from touchline.service.settings import Settings


class Clocks(ProcessManager[None]):
    name = "clocks"

    def __init__(self, kernel: Kernel, matches: MatchCommands, settings: Settings) -> None:
        self._timings, self._uptime, self._now = kernel.projectors[TIMINGS.name], kernel.uptime, kernel.now
        self._matches, self._repository, self._abandon_after = (
            matches,
            kernel.repository,
            settings.abandon_after,
        )

    async def due(self) -> list[str]:
        """The matches that are out of time. No clock is shorter than the projection may lag."""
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
        elif not (match.result or match.awaits_kick_off) and self._now() >= await self._given_up_at(record):
            if match.status is Status.WAITING:
                await note_call_off(transaction, id, CallOff.EXPIRED)
            await self._matches.play(transaction, record, Play.abandon)

    async def _given_up_at(self, record: MatchRecord) -> datetime:
        touched = record.time
        if not unrated_from_the_start(record):
            history = await self._repository.events(MATCH, record.id, 0, record.version)
            touched = max(envelope.time for envelope in history if is_progress(envelope.event))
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
