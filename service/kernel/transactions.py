"""Load, decide, commit, and decide again on a conflict: for any aggregates, and several streams at once."""

from collections.abc import Awaitable, Callable
from typing import Any, TypeVar

from touchline.domain.match.model.refusals import Refusal
from touchline.service.kernel.cache import Slot, Snapshot
from touchline.service.kernel.idempotency import RETRY, Retries
from touchline.service.kernel.repository import RECENT, Repository
from touchline.service.kernel.streams import StreamKind
from touchline.service.refusals import Unavailable
from touchline.service.store.committer import Committer, Conflict
from touchline.service.store.entries import Append

S = TypeVar("S")
E = TypeVar("E")
T = TypeVar("T")


class Transaction:
    """Its appends are stored together, and only if nobody else has appended to those streams meanwhile."""

    def __init__(self, repository: Repository) -> None:
        self._repository = repository
        self.appends: list[Append] = []
        self._snapshots: dict[str, Snapshot[Any]] = {}
        self._loaded: dict[str, int] = {}
        self._slots: dict[str, Slot[Any]] = {}
        self._locked: Slot[Any] | None = None

    async def load(self, kind: StreamKind[S, Any], id: str, *, lock: bool = False) -> S | None:
        """The state, with this transaction's own appends.

        With `lock`, this process's other transactions wait their turn instead of deciding in vain. Only the
        first lock that is asked for is taken, so there can be no deadlock.
        """
        stream = kind.stream(id)
        if stream not in self._snapshots:
            slot = self._hold(kind, id, stream)
            if lock and not self._locked:
                await slot.deciding.acquire()
                self._locked = slot
            self._snapshots[stream] = await slot.get()
            self._loaded[stream] = self._snapshots[stream].version
        return self._snapshots[stream].state

    def append(self, kind: StreamKind[S, E], id: str, *events: E, state: S | None = None) -> None:
        """A stream that was not loaded must be new. Give the `state` after them if it is already at hand."""
        stream = kind.stream(id)
        self._hold(kind, id, stream)
        before = self._snapshots.get(stream) or Snapshot()
        written = before.recent if before.version > self._loaded.get(stream, 0) else ()
        if state is None:
            state = kind.fold(id, before.state, events, self._repository.lookup)
        if events:
            key = b"" if state is None else kind.hash_key(state)
            self.appends.append(Append(stream, before.version, events, key))
        self._snapshots[stream] = Snapshot(before.version + len(events), state, (*written, *events)[-RECENT:])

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
            self.appends, self._snapshots, self._loaded = [], {}, {}
            return False
        for stream, snapshot in self._snapshots.items():
            self._slots[stream].keep(snapshot)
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


class Transactions:
    def __init__(self, repository: Repository, committer: Committer) -> None:
        self._repository, self._committer = repository, committer

    async def run(
        self, decide: Callable[[Transaction], Awaitable[T]], retries: Retries = (), answer: Any = None
    ) -> T:
        """What `decide` gave, once its appends are durable; or its first `answer` under an idempotency key.

        A first request costs no read. A repeat is either refused, or clashes with the first one's record.
        """
        transaction = Transaction(self._repository)
        try:
            while True:
                result = await decide(transaction)
                for retry in retries:
                    transaction.append(RETRY, retry.id, retry.seal(result))
                if await transaction.commit(self._committer):
                    return result
        except Unavailable:
            raise
        except (Refusal, Conflict):
            for retry in retries:
                if answered := await self._repository.get(RETRY, retry.id):
                    return retry.unseal(answered, answer)  # type: ignore[no-any-return]
            raise
        finally:
            transaction.close()
