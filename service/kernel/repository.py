"""Loads any aggregate, now or as it was, and keeps the busy ones in memory."""

from collections.abc import Iterable, Sequence
from functools import lru_cache, partial
from typing import Any, TypeVar

from eventsourcing.persistence import PersistenceError

from touchline.service.kernel.cache import Cache, Snapshot
from touchline.service.kernel.damage import set_aside
from touchline.service.kernel.streams import StreamKind
from touchline.service.refusals import Damaged
from touchline.service.store.entries import Logged, Unreadable
from touchline.service.store.log import Log

S = TypeVar("S")
E = TypeVar("E")

RECENT = 64
_LOOKUPS_CACHED = 32


class Repository:
    """Its reads raise Damaged for a stream that cannot be folded."""

    def __init__(self, log: Log, kinds: Iterable[StreamKind[Any, Any]]) -> None:
        self._log, self._kinds = log, list(kinds)
        self.caches = {
            kind.name: Cache(partial(self._load, kind), kind.cached, keeps_empty=kind.often_empty)
            for kind in self._kinds
        }
        self.lookup = lru_cache(_LOOKUPS_CACHED)(self._first_state)

    async def get(self, kind: StreamKind[S, Any], id: str) -> S | None:
        snapshot: Snapshot[S] = await self.caches[kind.name].slot(id).get()
        return snapshot.state

    async def at(self, kind: StreamKind[S, Any], id: str, version: int) -> S:
        """The state at a version that the stream is known to have."""
        snapshot = self._cached(kind, id)
        if snapshot.version != version:
            snapshot = await self._log.readers.run(lambda: self.replay(kind, id, version))
        if snapshot.state is None or snapshot.version != version:
            raise set_aside(kind.stream(id), f"it ends before entry {version}")
        return snapshot.state

    async def events(self, kind: StreamKind[Any, E], id: str, after: int, until: int) -> Sequence[E]:
        """The events between two versions that the stream is known to have."""
        snapshot = self._cached(kind, id)
        before = snapshot.version - len(snapshot.recent)
        if before <= after and until <= snapshot.version:
            return snapshot.recent[after - before : until - before]
        if until <= after:
            return []
        stream, events = kind.stream(id), self._log.store.events
        return await self._log.readers.run(
            lambda: _sound(stream, after, events.get(stream, gt=after, lte=until))
        )

    def replay(self, kind: StreamKind[S, Any], id: str, version: int | None = None) -> Snapshot[S]:
        """Blocks. Folds the stream from its first event, with no cache."""
        project: Any = lambda _, entries: self._fold(kind, id, Snapshot(), entries)  # noqa: E731
        found: Any = self._log.store.repository.get(kind.stream(id), version=version, projector_func=project)
        return Snapshot(found.version, found.state)

    def notice(self, logged: list[Logged[Any]]) -> None:
        for stream, version in {item.stream: item.version for item in logged}.items():
            kind, _, id = stream.partition(":")
            if (cache := self.caches.get(kind)) and (slot := cache.slots.get(id)):
                slot.announce(version)

    async def sweep(self) -> None:
        for kind in self._kinds:
            self.caches[kind.name].sweep(kind.lifetime)

    def _cached(self, kind: StreamKind[S, Any], id: str) -> Snapshot[S]:
        slot = self.caches[kind.name].slots.get(id)
        return slot.snapshot if slot else Snapshot()

    async def _load(self, kind: StreamKind[S, Any], id: str, older: Snapshot[S]) -> Snapshot[S]:
        def read() -> Snapshot[S]:
            if not older.version:
                return self.replay(kind, id)
            return self._fold(kind, id, older, self._log.store.events.get(kind.stream(id), gt=older.version))

        return await self._log.readers.run(read)

    def _first_state(self, kind: StreamKind[S, Any], id: str) -> S:
        if (state := self.replay(kind, id, 1).state) is None:
            raise set_aside(kind.stream(id), "it is missing")
        return state

    def _fold(
        self, kind: StreamKind[S, E], id: str, older: Snapshot[S], entries: Iterable[Any]
    ) -> Snapshot[S]:
        events = _sound(kind.stream(id), older.version, entries)
        try:
            state = kind.fold(id, older.state, events, self.lookup) if events else older.state
        except (Damaged, PersistenceError):
            raise
        except Exception as error:
            raise set_aside(kind.stream(id), f"its events do not fit together: {error!r}") from error
        return Snapshot(older.version + len(events), state, events[-RECENT:])


def _sound(stream: str, after: int, entries: Iterable[Any]) -> list[Any]:
    events = []
    for version, entry in enumerate(entries, after + 1):
        if entry.originator_version != version:
            raise set_aside(stream, f"entry {version} is missing")
        if isinstance(entry.event, Unreadable):
            raise set_aside(stream, entry.event.reason)
        events.append(entry.event)
    return events
