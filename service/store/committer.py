"""Group commit: one writer takes whatever is waiting, and commits it in one transaction, with no timer."""

import asyncio
import time
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextvars import Context
from dataclasses import dataclass, field
from functools import partial

from eventsourcing.persistence import IntegrityError

from touchline.service import metrics
from touchline.service.refusals import Unavailable
from touchline.service.store.entries import Entry, Logged
from touchline.service.store.log import Log

QUEUE_LIMIT = 2_000
"""Writes that may wait for the store. Past it, requests are refused at once."""
_DISTRUST = 2
"""Seconds for which a failed write is held against the store, unless another succeeds."""


class Conflict(Exception):
    """Somebody else wrote to these streams first. Nothing of the write was stored."""

    def __init__(self, streams: set[str]) -> None:
        super().__init__(streams)
        self.streams = streams


@dataclass(eq=False)
class _Write:
    entries: Sequence[Entry]
    done: asyncio.Future[None] = field(default_factory=asyncio.Future)


_Outcome = tuple[list[Logged], dict[_Write, Conflict]]


class Committer:
    def __init__(self, log: Log, on_commit: Callable[[list[Logged]], None]) -> None:
        self._log = log
        self._on_commit = on_commit
        self._waiting: list[_Write] = []
        self._draining: asyncio.Task[None] | None = None
        self._distrusted_until = 0.0
        self.thread = ThreadPoolExecutor(1, "writer")

    @property
    def queued(self) -> int:
        return len(self._waiting)

    def check_writable(self) -> None:
        """A store on a full disk still answers every read."""
        if time.monotonic() < self._distrusted_until:
            raise Unavailable("store_unavailable", "The store has just failed a write.")

    async def commit(self, entries: Sequence[Entry]) -> None:
        """Returns once all of the entries are durable. Raises Conflict or Unavailable.

        Cancelling the wait does not withdraw the write.
        """
        if len(self._waiting) >= QUEUE_LIMIT:
            raise Unavailable("overloaded", "Too many writes are waiting. Try again shortly.")
        write = _Write(entries)
        self._waiting.append(write)
        if self._draining is None:
            self._draining = asyncio.create_task(self._drain(), context=Context())  # it is no one request's
        await write.done

    async def close(self) -> None:
        if self._draining:
            await self._draining
        self.thread.shutdown()

    async def _drain(self) -> None:
        while self._waiting:
            batch, self._waiting = self._waiting, []
            logged, failures = await self._attempt(batch)
            for write in batch:
                if write.done.cancelled():
                    continue
                if write in failures:
                    write.done.set_exception(failures[write])
                else:
                    write.done.set_result(None)
            self._on_commit(logged)
        self._draining = None

    async def _attempt(self, batch: list[_Write]) -> tuple[list[Logged], Mapping[_Write, Exception]]:
        started = time.perf_counter()
        try:
            logged, conflicts = await self._log.run(partial(self._store, batch), self.thread)
        except Exception as error:
            self._distrusted_until = time.monotonic() + _DISTRUST
            return [], dict.fromkeys(batch, error)
        self._distrusted_until = 0
        metrics.COMMIT_SECONDS.observe(time.perf_counter() - started)
        metrics.BATCH_SIZE.observe(len(batch))
        metrics.EVENTS.inc(len(logged))
        metrics.CONFLICTS.inc(len(conflicts))
        return logged, conflicts

    def _store(self, batch: list[_Write]) -> _Outcome:
        """Blocks. If the batch clashes, it finds out which writes did, and stores the rest."""
        conflicts: dict[_Write, Conflict] = {}
        while batch:
            try:
                return self._log.append([entry for write in batch for entry in write.entries]), conflicts
            except IntegrityError:
                if (rest := self._sift(batch, conflicts)) == batch:
                    return self._store_singly(batch, conflicts)
                batch = rest
        return [], conflicts

    def _store_singly(self, batch: list[_Write], conflicts: dict[_Write, Conflict]) -> _Outcome:
        """The writes clash with each other and not with the store, so the first to arrive wins."""
        if len(batch) == 1:
            raise IntegrityError("a write clashes with itself")
        logged: list[Logged] = []
        for write in batch:
            stored, lost = self._store([write])
            logged += stored
            conflicts |= lost
        return logged, conflicts

    def _sift(self, batch: list[_Write], conflicts: dict[_Write, Conflict]) -> list[_Write]:
        """The writes that are still to be stored.

        The recorder retries an insert, so a write whose COMMIT reply was lost clashes with its own rows.
        That is a success, and must not be decided again.
        """
        rest = []
        for write in batch:
            firsts = {entry.originator_id: entry for entry in reversed(write.entries)}
            found = {stream: self._holds(entry) for stream, entry in firsts.items()}
            if all(same is None for same in found.values()):
                rest.append(write)
            elif not all(found.values()):
                conflicts[write] = Conflict({stream for stream, same in found.items() if same is not None})
        return rest

    def _holds(self, entry: Entry) -> bool | None:
        """Whether the store holds this very entry in its place, or None if the place is free."""
        recorder = self._log.database.recorder
        rows = recorder.select_events(entry.originator_id, gt=entry.originator_version - 1, limit=1)
        return rows[0].state == self._log.mapper.to_stored_event(entry).state if rows else None
