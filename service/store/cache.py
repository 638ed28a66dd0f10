"""A bounded cache of aggregates that knows when it is stale, with a lock for each."""

import asyncio
import time
from collections import OrderedDict
from collections.abc import Awaitable, Callable, Mapping
from typing import Generic, Protocol, Self, TypeVar

from touchline.service.store.entries import Entry, owner_of


class Versioned(Protocol):
    @property
    def versions(self) -> Mapping[str, int]:
        """How much of each of its streams it has folded."""


T = TypeVar("T", bound=Versioned)
Loader = Callable[[str, T | None], Awaitable[T]]
"""Reads an aggregate, or only what has happened since an older state of it."""


class Slot(Generic[T]):
    """One aggregate's place in the cache.

    `with` keeps it there. `async with` also takes its lock, and gives the aggregate's current state.
    """

    def __init__(self, key: str, cache: "Cache[T]") -> None:
        self.key = key
        self.value: T | None = None
        self.holders = 0
        self.used = 0.0
        self._cache = cache
        self._announced: dict[str, int] = {}
        self._found_current: T | None = None
        self._lock = asyncio.Lock()

    def announce(self, stream: str, version: int) -> None:
        """The store holds this much of a stream, so any state that has less is stale."""
        self._announced[stream] = max(version, self._announced.get(stream, 0))
        self._found_current = None

    def current(self) -> T | None:
        if self.value is not None and self.value is not self._found_current:
            versions = self.value.versions
            if any(versions[stream] < version for stream, version in self._announced.items()):
                return None
            self._found_current = self.value
        return self.value

    async def refresh(self) -> T:
        self.value = await self._cache.load(self.key, self.value)
        return self.value

    def __enter__(self) -> Self:
        self.holders += 1
        return self

    def __exit__(self, *_: object) -> None:
        self.holders -= 1
        if not self.holders:
            self._cache.settle(self)

    async def __aenter__(self) -> T:
        self.__enter__()
        try:
            await self._lock.acquire()
        except BaseException:
            self.__exit__()
            raise
        try:
            return self.current() or await self.refresh()
        except BaseException:
            await self.__aexit__()
            raise

    async def __aexit__(self, *_: object) -> None:
        self._lock.release()
        self.__exit__()


class Cache(Generic[T]):
    def __init__(self, load: Loader[T], size: int) -> None:
        self.load, self._size = load, size
        self._slots: OrderedDict[str, Slot[T]] = OrderedDict()

    def __len__(self) -> int:
        return len(self._slots)

    async def get(self, key: str) -> T:
        slot = self.slot(key)
        if value := slot.current():
            return value
        async with slot as value:
            return value

    def slot(self, key: str) -> Slot[T]:
        slot = self._slots.get(key)
        if slot is None:
            slot = self._slots[key] = Slot(key, self)
        self._slots.move_to_end(key)
        slot.used = time.monotonic()
        return slot

    def settle(self, slot: Slot[T]) -> None:
        """Room is made only once a slot is filled, so asking for what does not exist evicts nothing."""
        if slot.value is None:
            del self._slots[slot.key]
            return
        while len(self._slots) > self._size:
            idle = next((key for key, other in self._slots.items() if not other.holders), None)
            if idle is None:
                return
            del self._slots[idle]

    def notice(self, entries: list[Entry]) -> None:
        for stream, version in {entry.originator_id: entry.originator_version for entry in entries}.items():
            if slot := self._slots.get(owner_of(stream)):
                slot.announce(stream, version)

    def sweep(self, lifetime: Callable[[T], float]) -> None:
        """Lets go of whatever has not been used for its lifetime, in seconds."""
        now = time.monotonic()
        for key, slot in list(self._slots.items()):
            if not slot.holders and (slot.value is None or now - slot.used >= lifetime(slot.value)):
                del self._slots[key]
