"""A bounded cache of aggregates that knows when it is stale, with a lock for each."""

import asyncio
import time
from collections import OrderedDict
from collections.abc import Awaitable, Callable, Mapping
from typing import Generic, Protocol, TypeVar

from touchline.service.store.entries import Entry, owner_of


class Versioned(Protocol):
    @property
    def versions(self) -> Mapping[str, int]:
        """How much of each of its streams it has folded."""


T = TypeVar("T", bound=Versioned)
Loader = Callable[[str, T | None], Awaitable[T]]
"""Reads an aggregate, or only what has happened since an older state of it."""


class Slot(Generic[T]):
    """One aggregate's place in the cache. `async with` takes its lock, and gives its current state."""

    def __init__(self, key: str, load: Loader[T]) -> None:
        self.value: T | None = None
        self.announced: dict[str, int] = {}
        self.holders = 0
        self.used = 0.0
        self._key, self._load = key, load
        self._lock = asyncio.Lock()

    def current(self) -> T | None:
        if self.value is None:
            return None
        versions = self.value.versions
        return self.value if all(versions[s] >= version for s, version in self.announced.items()) else None

    async def refresh(self) -> T:
        self.value = await self._load(self._key, self.value)
        return self.value

    async def __aenter__(self) -> T:
        self.holders += 1
        try:
            await self._lock.acquire()
        except BaseException:
            self.holders -= 1
            raise
        try:
            return self.current() or await self.refresh()
        except BaseException:
            await self.__aexit__()
            raise

    async def __aexit__(self, *_: object) -> None:
        self._lock.release()
        self.holders -= 1


class Cache(Generic[T]):
    def __init__(self, load: Loader[T], size: int) -> None:
        self._load, self._size = load, size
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
            self._make_room()
            slot = self._slots[key] = Slot(key, self._load)
        self._slots.move_to_end(key)
        slot.used = time.monotonic()
        return slot

    def notice(self, entries: list[Entry]) -> None:
        for stream, version in {entry.originator_id: entry.originator_version for entry in entries}.items():
            if slot := self._slots.get(owner_of(stream)):
                slot.announced[stream] = max(version, slot.announced.get(stream, 0))

    def sweep(self, lifetime: Callable[[T], float]) -> None:
        """Lets go of whatever has not been used for its lifetime, in seconds."""
        now = time.monotonic()
        for key, slot in list(self._slots.items()):
            if not slot.holders and (slot.value is None or now - slot.used >= lifetime(slot.value)):
                del self._slots[key]

    def _make_room(self) -> None:
        while len(self._slots) >= self._size:
            idle = next((key for key, slot in self._slots.items() if not slot.holders), None)
            if idle is None:
                return
            del self._slots[idle]
