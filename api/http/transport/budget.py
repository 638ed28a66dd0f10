"""A bound on the memory that many connections hold between them."""

from collections import OrderedDict
from typing import Protocol


class Holder(Protocol):
    def evict(self) -> None:
        """Lets go of what it holds."""


class Budget:
    """Past its limit, it evicts whoever has held a share for longest.

    Refusing the newcomer instead would let a few slow clients keep everybody else out.
    """

    def __init__(self, limit: int) -> None:
        self._limit, self._total = limit, 0
        self._shares: OrderedDict[Holder, int] = OrderedDict()

    def charge(self, holder: Holder, size: int) -> None:
        """Sets a holder's share, in bytes. The holder keeps its place in the queue."""
        self._total += size - self._shares.get(holder, 0)
        self._shares[holder] = size
        while self._total > self._limit:
            oldest = next(iter(self._shares))
            self.release(oldest)
            oldest.evict()

    def release(self, holder: Holder) -> None:
        self._total -= self._shares.pop(holder, 0)
