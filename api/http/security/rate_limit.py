"""A token bucket for each client address."""

import time
from collections import OrderedDict

from touchline.api.http.schemas.problems import TooManyRequests

BURST_SECONDS = 2
_REMEMBERED = 50_000


class RateLimit:
    def __init__(self, per_second: float) -> None:
        self._rate = per_second
        self._burst = max(1.0, per_second * BURST_SECONDS)
        self._buckets: OrderedDict[str, tuple[float, float]] = OrderedDict()

    def admit(self, client: str) -> None:
        now = time.monotonic()
        left, then = self._buckets.pop(client, (self._burst, now))
        left = min(self._burst, left + (now - then) * self._rate)
        self._buckets[client] = (left - 1 if left >= 1 else left, now)
        if len(self._buckets) > _REMEMBERED:
            self._buckets.popitem(last=False)
        if left < 1:
            detail = f"This server limits requests from one address to {self._rate:g} a second. Slow down."
            raise TooManyRequests(detail, wait=(1 - left) / self._rate)

    def charge(self, client: str, requests: int) -> None:
        """Counts more for a request that was admitted. Any debt is paid off before the next one."""
        if bucket := self._buckets.get(client):
            self._buckets[client] = (bucket[0] - requests, bucket[1])
