"""A transaction: the streams that one command loads, and the events that it appends to them."""

from collections.abc import Awaitable, Callable
from typing import Any, TypeVar

from touchline.service.kernel.cache import Slot, VersionedState
from touchline.service.kernel.repository import RECENT, Repository
from touchline.service.kernel.streams import StreamKind
from touchline.service.store.committer import Committer, Conflict
from touchline.service.store.entries import Append

S = TypeVar("S")
E = TypeVar("E")
T = TypeVar("T")

Load = Callable[[StreamKind[Any, Any], str], Awaitable[Any]]
"""A repository's `get`, or a transaction's `load`."""


class Transaction:
    """Its appends are stored together, and only if nobody else has appended to those streams meanwhile."""

    def __init__(self, repository: Repository) -> None:
        self._repository = repository
        self.appends: list[Append] = []
        self._states: dict[str, VersionedState[Any]] = {}
        self._loaded: dict[str, int] = {}
        self._slots: dict[str, Slot[Any]] = {}
        self._locked: Slot[Any] | None = None

    async def load(self, kind: StreamKind[S, Any], id: str, *, lock: bool = False) -> S | None:
        """The state, with this transaction's own appends.

        With `lock`, this process's other transactions wait their turn instead of deciding in vain. Only the
        first lock that is asked for is taken, so there can be no deadlock.
        """
        stream = kind.stream(id)
        if stream not in self._states:
            slot = self._hold(kind, id, stream)
            if lock and not self._locked:
                await slot.deciding.acquire()
                self._locked = slot
            self._states[stream] = await slot.get()
            self._loaded[stream] = self._states[stream].version
        return self._states[stream].state

    def append(self, kind: StreamKind[S, E], id: str, *events: E, state: S | None = None) -> None:
        """A stream that was not loaded must be new. Give the `state` after them if it is already at hand."""
        stream = kind.stream(id)
        self._hold(kind, id, stream)
        before = self._states.get(stream) or VersionedState()
        written = before.recent if before.version > self._loaded.get(stream, 0) else ()
        if state is None:
            state = kind.fold(id, before.state, events, self._repository.lookup)
        if events:
            key = b"" if state is None else kind.hash_key(state)
            self.appends.append(Append(stream, before.version, events, key))
        self._states[stream] = VersionedState(
            before.version + len(events), state, (*written, *events)[-RECENT:]
        )

    async def commit(self, committer: Committer) -> bool:
        """False if it must be decided again. Only what is durable reaches the cache."""
        try:
            if self.appends:
                await committer.commit(self.appends)
        except Conflict as conflict:
            if not conflict.streams <= self._loaded.keys():
                raise
            for stream in conflict.streams:
                self._slots[stream].announce(self._loaded[stream] + 1)
            self.appends, self._states, self._loaded = [], {}, {}
            return False
        for stream, versioned in self._states.items():
            self._slots[stream].keep(versioned)
        return True

    def close(self) -> None:
        if self._locked:
            self._locked.deciding.release()
        for slot in self._slots.values():
            slot.__exit__()

    def _hold(self, kind: StreamKind[Any, Any], id: str, stream: str) -> Slot[Any]:
        if stream not in self._slots:
            self._slots[stream] = self._repository.caches[kind.name].slot(id).__enter__()
        return self._slots[stream]


Decide = Callable[[Transaction], Awaitable[T]]
"""A command: it loads streams, appends to them, and gives an answer. It may be called more than once."""
