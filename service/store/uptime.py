"""When the service could not take a write, so that nobody's clock runs out for it."""

from collections import deque
from collections.abc import Callable
from datetime import datetime, timedelta
from itertools import takewhile

from touchline.service.store.log import Log
from touchline.service.store.poller import Poller

Now = Callable[[], datetime]

STALL = timedelta(seconds=0.35)
"""A longer gap between two heartbeats is a stall, whether of the store, this process or its machine."""
_HEARTBEAT = 0.1
_REMEMBERED = 10_000


class Uptime:
    def __init__(self, log: Log, now: Now) -> None:
        self._log, self._now = log, now
        self.since = self._last_beat = now()
        """When the service started, or a write last failed."""
        self._stalls: deque[tuple[datetime, datetime]] = deque(maxlen=_REMEMBERED)
        self.poller = Poller("heartbeat", self._beat, _HEARTBEAT)

    def write_failed(self) -> None:
        self.since = self._now()

    def stalled_since(self, time: datetime) -> timedelta:
        """How much of the time since then was lost in stalls, one that is still going on included."""
        stalls = (*self._gap(self._now()), *takewhile(lambda stall: stall[1] > time, reversed(self._stalls)))
        return sum((end - max(start, time) for start, end in stalls), timedelta())

    def write_succeeded(self) -> None:
        now = self._now()
        self._stalls += self._gap(now)
        self._last_beat = now

    async def _beat(self) -> None:
        """A busy store needs no probe."""
        if (self._now() - self._last_beat).total_seconds() >= _HEARTBEAT / 2:
            await self._log.probe()
            self.write_succeeded()

    def _gap(self, now: datetime) -> list[tuple[datetime, datetime]]:
        return [(self._last_beat, now)] if now - self._last_beat > STALL else []
