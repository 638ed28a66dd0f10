"""Limits on work in hand. Past one, a request is refused at once instead of waiting."""

import asyncio
from collections.abc import AsyncIterator, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager
from typing import TypeVar
from weakref import WeakValueDictionary

from touchline.service.refusals import Unavailable

T = TypeVar("T")


class ConcurrencyLimit:
    """`with` takes one of its places. `what` they are for is a plural, such as "waiting writes"."""

    def __init__(self, limit: int, what: str, code: str = "overloaded") -> None:
        self.limit, self.taken = limit, 0
        self._what, self._code = what, code

    def check(self) -> None:
        if self.taken >= self.limit:
            detail = f"This server takes at most {self.limit:,} {self._what}. Try again shortly."
            raise Unavailable(self._code, detail)

    def __enter__(self) -> None:
        self.check()
        self.taken += 1

    def __exit__(self, *_: object) -> None:
        self.taken -= 1


class WorkQueue:
    """One thread, for work that would hold up the event loop. Quick jobs must not share with slow ones."""

    def __init__(self, limit: int, what: str) -> None:
        self.capacity = ConcurrencyLimit(limit, what)
        self._thread = ThreadPoolExecutor(1, what)

    async def run(self, work: Callable[[], T]) -> T:
        with self.capacity:
            return await asyncio.get_running_loop().run_in_executor(self._thread, work)


class FairShare:
    """Lets one job run at a time, and takes their owners in turn, however many jobs each has waiting."""

    def __init__(self) -> None:
        self._running = asyncio.Lock()
        self._first_of = WeakValueDictionary[str, asyncio.Lock]()

    @asynccontextmanager
    async def turn_of(self, owner: str) -> AsyncIterator[None]:
        async with self._first_of.setdefault(owner, asyncio.Lock()), self._running:
            yield
