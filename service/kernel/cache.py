"""A bounded cache of one kind's immutable states, which knows when they are stale."""

import asyncio
import time
from collections import OrderedDict
from collections.abc import Awaitable, Callable, Sequence
from typing import Any, Generic, Self, TypeVar

from msgspec import Struct

S = TypeVar("S")


class VersionedState(Struct, Generic[S], frozen=True):
    """A stream's state at a version. Its `recent` events end there, and spare live followers a read."""

    version: int = 0
    state: S | None = None
    recent: Sequence[Any] = ()


class Slot(Generic[S]):
    """One stream's place in the cache. `with` keeps it there."""

    def __init__(self, id: str, cache: "Cache[S]") -> None:
        self.id, self._cache = id, cache
        self.versioned: VersionedState[S] = VersionedState()
        self.holders = self._stored_version = 0
        self.used, self.filled = 0.0, False
        self.deciding, self._loading = asyncio.Lock(), asyncio.Lock()

    @property
    def current(self) -> bool:
        return self.filled and self.versioned.version >= self._stored_version

    def announce(self, version: int) -> None:
        """The store holds this much of the stream, so any state that has less is stale."""
        self._stored_version = max(version, self._stored_version)

    def keep(self, versioned: VersionedState[S]) -> None:
        if versioned.version > self.versioned.version:
            self.versioned = versioned
        self.filled = self.versioned.version > 0 or self._cache.keeps_empty

    async def get(self) -> VersionedState[S]:
        if not self.current:
            with self:
                async with self._loading:
                    if not self.current:
                        self.keep(await self._cache.load(self.id, self.versioned))
        return self.versioned

    def __enter__(self) -> Self:
        self.holders += 1
        return self

    def __exit__(self, *_: object) -> None:
        self.holders -= 1
        if not self.holders:
            self._cache.settle(self)


class Cache(Generic[S]):
    def __init__(
        self,
        load: Callable[[str, VersionedState[S]], Awaitable[VersionedState[S]]],
        size: int,
        *,
        keeps_empty: bool = False,
    ) -> None:
        """`load` reads what has happened since a snapshot."""
        self.load, self._size, self.keeps_empty = load, size, keeps_empty
        self.slots: OrderedDict[str, Slot[S]] = OrderedDict()

    def slot(self, id: str) -> Slot[S]:
        slot = self.slots.get(id)
        if slot is None:
            slot = self.slots[id] = Slot(id, self)
        self.slots.move_to_end(id)
        slot.used = time.monotonic()
        return slot

    def settle(self, slot: Slot[S]) -> None:
        """Room is made only once a slot is filled, so asking for what does not exist evicts nothing."""
        if not slot.filled:
            del self.slots[slot.id]
            return
        while len(self.slots) > self._size:
            idle = next((id for id, other in self.slots.items() if not other.holders), None)
            if idle is None:
                return
            del self.slots[idle]

    def sweep(self, lifetime: Callable[[S], float]) -> None:
        """Lets go of whatever has not been used for its lifetime, in seconds."""
        now = time.monotonic()
        for id, slot in list(self.slots.items()):
            state = slot.versioned.state
            if not slot.holders and (state is None or now - slot.used >= lifetime(state)):
                del self.slots[id]
