"""Loads any aggregate, now or as it was, and keeps the busy ones in memory."""

from collections.abc import Iterable, Sequence
from functools import lru_cache, partial
from typing import Any, TypeVar

from eventsourcing.persistence import PersistenceError

from touchline.service.kernel.cache import Cache, VersionedState
from touchline.service.kernel.damage import set_aside
from touchline.service.kernel.streams import StreamKind, unreadable
from touchline.service.refusals import Damaged
from touchline.service.store.entries import Entries, Logged
from touchline.service.store.log import Log

S = TypeVar("S")
E = TypeVar("E")

RECENT = 64
_LOOKUPS_CACHED = 32


class Repository:
    """Its reads raise Damaged for a stream that cannot be folded."""

    def __init__(self, log: Log, kinds: Iterable[StreamKind[Any, Any]]) -> None:
        self._log, self.kinds = log, {kind.name: kind for kind in kinds}
        self.caches = {
            kind.name: Cache(partial(self._load, kind), kind.cached, keeps_empty=kind.often_empty)
            for kind in self.kinds.values()
        }
        self.lookup = lru_cache(_LOOKUPS_CACHED)(self._first_state)

    async def get(self, kind: StreamKind[S, Any], id: str) -> S | None:
        versioned: VersionedState[S] = await self.caches[kind.name].slot(id).get()
        return versioned.state

    async def at(self, kind: StreamKind[S, Any], id: str, version: int) -> S:
        """The state at a version that the stream is known to have."""
        versioned = self._cached(kind, id)
        if versioned.version != version:
            versioned = await self._log.readers.run(lambda: self.replay(kind, id, version))
        if versioned.state is None or versioned.version != version:
            raise set_aside(kind.stream(id), f"it ends before entry {version}")
        return versioned.state

    async def events(self, kind: StreamKind[Any, E], id: str, after: int, until: int) -> Sequence[E]:
        """The events between two versions that the stream is known to have."""
        versioned = self._cached(kind, id)
        before = versioned.version - len(versioned.recent)
        if before <= after and until <= versioned.version:
            return versioned.recent[after - before : until - before]
        if until <= after:
            return []
        return await self._log.readers.run(
            lambda: _decoded(kind, id, after, self._read(kind, id, after, until))
        )

    async def documents(self, kind: StreamKind[Any, Any], id: str) -> list[bytes]:
        """A stream's events as they were written: neither redacted nor upcast."""
        return [document for _, document in await self._log.readers.run(lambda: self._read(kind, id))]

    def replay(self, kind: StreamKind[S, Any], id: str, version: int | None = None) -> VersionedState[S]:
        """Blocks. Folds the stream from its first event, with no cache."""
        return self.fold(kind, id, VersionedState(), self._read(kind, id, 0, version))

    def notice(self, logged: list[Logged[Any]]) -> None:
        for stream, version in {item.stream: item.version for item in logged}.items():
            kind, _, id = stream.partition(":")
            if (cache := self.caches.get(kind)) and (slot := cache.slots.get(id)):
                slot.announce(version)

    async def sweep(self) -> None:
        for kind in self.kinds.values():
            self.caches[kind.name].sweep(kind.lifetime)

    def measure(self) -> None:
        for kind in self.kinds.values():
            if kind.gauge:
                kind.gauge.set(len(self.caches[kind.name].slots))

    def _cached(self, kind: StreamKind[S, Any], id: str) -> VersionedState[S]:
        slot = self.caches[kind.name].slots.get(id)
        return slot.versioned if slot else VersionedState()

    async def _load(self, kind: StreamKind[S, Any], id: str, older: VersionedState[S]) -> VersionedState[S]:
        return await self._log.readers.run(
            lambda: self.fold(kind, id, older, self._read(kind, id, older.version))
        )

    def _read(self, kind: StreamKind[Any, Any], id: str, after: int = 0, until: int | None = None) -> Entries:
        try:
            return self._log.store.read(kind.stream(id), after, until)
        except Damaged as damage:
            raise set_aside(damage.stream, damage.reason) from None

    def _first_state(self, kind: StreamKind[S, Any], id: str) -> S:
        if (state := self.replay(kind, id, 1).state) is None:
            raise set_aside(kind.stream(id), "it is missing")
        return state

    def fold(
        self, kind: StreamKind[S, E], id: str, older: VersionedState[S], entries: Entries
    ) -> VersionedState[S]:
        """Blocks, if the kind looks another stream up."""
        events = _decoded(kind, id, older.version, entries)
        try:
            state = kind.fold(id, older.state, events, self.lookup) if events else older.state
        except (Damaged, PersistenceError):
            raise
        except Exception as error:
            raise set_aside(kind.stream(id), f"its events do not fit together: {error!r}") from error
        return VersionedState(older.version + len(events), state, events[-RECENT:])


def _decoded(kind: StreamKind[Any, E], id: str, after: int, entries: Entries) -> list[E]:
    events: list[E] = []
    for topic, document in entries:
        try:
            events.append(kind.decode(topic, document))
        except Exception as error:
            raise set_aside(
                kind.stream(id), unreadable(after + len(events) + 1, topic, error).reason
            ) from None
    return events
