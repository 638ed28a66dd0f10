"""Ends decisions whose deadline has passed, and matches that nobody touches.

Every process does this. The log takes one event in each place, so each deadline fires once.
"""

import asyncio
from contextlib import suppress
from datetime import datetime, timedelta
from functools import partial

from touchline.domain.match.play import Play
from touchline.domain.match.refusals import NotNow
from touchline.domain.match.sides import SIDES
from touchline.service.matches import Change, Matches
from touchline.service.projections.listings import milliseconds
from touchline.service.repository import Stored
from touchline.service.store.log import Log, Now
from touchline.service.store.rounds import Rounds

_TICK = 0.2
_AT_ONCE = 100
_OVERDUE = f"""
    SELECT id FROM touchline_matches WHERE due <= ? AND clock <= ?
    UNION ALL SELECT id FROM touchline_matches WHERE touched <= ?
    LIMIT {_AT_ONCE}
"""


class Clocks:
    def __init__(self, log: Log, matches: Matches, now: Now, abandon_after: timedelta) -> None:
        self._log, self._matches, self._now, self._abandon_after = log, matches, now, abandon_after
        self.rounds = Rounds(self._tick, _TICK)

    async def _tick(self) -> None:
        now = self._now()
        limits = (milliseconds(now), self._seconds_up(now), milliseconds(now - self._abandon_after))
        overdue = await self._log.query(lambda sql: sql.rows(_OVERDUE, limits))
        await asyncio.gather(*(self._end(match_id) for (match_id,) in overdue))

    async def _end(self, match_id: str) -> None:
        async def decide(stored: Stored) -> Change:
            act = partial(self._act, touched=stored.record.time)
            return await self._matches.turns.run(lambda: self._matches.played(stored, act))

        with suppress(NotNow):  # the projection was behind, or another process came first
            await self._matches.change(match_id, decide)

    def _act(self, play: Play, touched: datetime) -> Play:
        match, now = play.match, play.now
        clock = match.opening.clock
        deadlines = [(d.deadline, side) for side in SIDES if (d := match.decisions[side]) and d.deadline]
        # After an outage every seat gets its full time again.
        if clock and deadlines and min(deadlines)[0] <= now and clock.seconds <= self._seconds_up(now):
            return play.time_out(min(deadlines, key=lambda pair: pair[0])[1])
        if now - touched >= self._abandon_after:
            return play.abandon()
        raise NotNow("not_overdue", "Nothing in this match is overdue.")

    def _seconds_up(self, now: datetime) -> int:
        return int((now - self._log.available_since).total_seconds())
