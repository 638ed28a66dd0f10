"""Wakes streams and long polls when there may be news for them. They then read it for themselves."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from typing import Any, TypeVar

from touchline.service.limits import ConcurrencyLimit
from touchline.service.store.entries import Logged

T = TypeVar("T")


class Waiter:
    """Waits for news of some streams. Open it before reading, and no news can slip in between."""

    def __init__(self, waiters: "Waiters") -> None:
        self.streams: set[str] = set()
        self.news = asyncio.Event()
        self._waiters = waiters

    def watch(self, streams: Iterable[str]) -> bool:
        """Whether any of them is new."""
        new = set(streams) - self.streams
        for stream in new:
            self._waiters.by_stream.setdefault(stream, set()).add(self)
        self.streams |= new
        return bool(new)

    async def until(
        self, read: Callable[[], Awaitable[T]], enough: Callable[[T], object], seconds: float
    ) -> T:
        """The long poll: reads at each news until it has enough, the time is up, or the service closes."""
        deadline = time.monotonic() + seconds
        while True:
            self.news.clear()
            found = await read()
            if enough(found) or self._waiters.closing or (left := deadline - time.monotonic()) <= 0:
                return found
            with suppress(TimeoutError):
                async with asyncio.timeout(left):
                    await self.news.wait()
            if self._waiters.closing or not self.news.is_set():
                return found


class Waiters:
    def __init__(self) -> None:
        self.capacity = ConcurrencyLimit(10_000, "open streams and long polls", code="too_many_streams")
        self.by_stream: dict[str, set[Waiter]] = {}
        self.closing = False

    @contextmanager
    def open(self, *streams: str) -> Iterator[Waiter]:
        with self.capacity:
            waiter = Waiter(self)
            waiter.watch(streams)
            try:
                yield waiter
            finally:
                for stream in waiter.streams:
                    self.by_stream[stream].remove(waiter)
                    if not self.by_stream[stream]:
                        del self.by_stream[stream]

    def notice(self, logged: list[Logged[Any]]) -> None:
        if self.by_stream:
            self.wake({item.stream for item in logged})

    def wake(self, streams: Iterable[str]) -> None:
        for stream in streams:
            for waiter in self.by_stream.get(stream, ()):
                waiter.news.set()

    def close(self) -> None:
        self.closing = True
        self.wake(self.by_stream)
