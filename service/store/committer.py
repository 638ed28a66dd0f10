"""Group commit: one writer takes whatever is waiting, and commits it in one transaction, with no timer."""

import asyncio
import time
from collections.abc import Mapping, Sequence
from contextvars import Context
from functools import partial
from itertools import count, repeat
from typing import Any

from eventsourcing.persistence import IntegrityError, StoredEvent

from touchline.service import metrics
from touchline.service.limits import ConcurrencyLimit
from touchline.service.refusals import Unavailable
from touchline.service.store.application import Store
from touchline.service.store.entries import Append, Logged
from touchline.service.store.follower import Follower
from touchline.service.store.log import LOST_CONNECTION, Log
from touchline.service.store.uptime import Uptime

_DISTRUST = 2
"""Seconds for which a failed write is held against the store, unless another succeeds."""


class Conflict(Exception):
    """Somebody else wrote to these streams first. Nothing of the write was stored."""

    def __init__(self, streams: set[str]) -> None:
        super().__init__(streams)
        self.streams = streams


class _Write:
    """One transaction's appends. Its rows are made on the event loop: zlib gives up the GIL for each."""

    def __init__(self, appends: Sequence[Append], store: Store) -> None:
        self.appends: list[tuple[Append, Sequence[str]]] = []
        self.rows: list[StoredEvent] = []
        self.size, self.done = 0, asyncio.Future[None]()
        for append in appends:
            topics, rows = store.prepare(append)
            self.appends.append((append, topics))
            self.rows += rows
            self.size += len(topics)


_Outcome = tuple[list[Logged[Any]], dict[_Write, Conflict]]


class Committer:
    def __init__(self, log: Log, follower: Follower, uptime: Uptime) -> None:
        self._log, self._follower, self._uptime = log, follower, uptime
        self.capacity = ConcurrencyLimit(2_000, "writes that wait for the store")
        self._waiting: list[_Write] = []
        self._draining: asyncio.Task[None] | None = None
        self._distrusted_until = 0.0

    def check_writable(self) -> None:
        """A store on a full disk still answers every read."""
        if time.monotonic() < self._distrusted_until:
            raise Unavailable("store_unavailable", "The store has just failed a write.")

    async def commit(self, appends: Sequence[Append]) -> None:
        """Returns once all of the events are durable. Raises Conflict or Unavailable.

        Cancelling the wait does not withdraw the write.
        """
        with self.capacity:
            self._waiting.append(write := _Write(appends, self._log.store))
            if self._draining is None:
                self._draining = asyncio.create_task(self._drain(), context=Context())  # no one request's
            await write.done

    async def close(self) -> None:
        if self._draining:
            await self._draining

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
            self._follower.committed(logged)
        self._draining = None

    async def _attempt(self, batch: list[_Write]) -> tuple[list[Logged[Any]], Mapping[_Write, Exception]]:
        started = time.perf_counter()
        try:
            logged, conflicts = await self._log.writer.run(partial(self._store, batch))
        except Exception as error:
            self._distrusted_until = time.monotonic() + _DISTRUST
            self._uptime.write_failed()
            return [], dict.fromkeys(batch, error)
        self._distrusted_until = 0
        self._uptime.write_succeeded()
        metrics.COMMIT_SECONDS.observe(time.perf_counter() - started)
        metrics.BATCH_SIZE.observe(len(batch))
        metrics.EVENTS.inc(len(logged))
        metrics.CONFLICTS.inc(len(conflicts))
        return logged, conflicts

    def _store(self, batch: list[_Write]) -> _Outcome:
        """Blocks. If the batch clashes, it finds out which writes did, and stores the rest."""
        conflicts: dict[_Write, Conflict] = {}
        reconnected = False
        while batch:
            try:
                head = self._log.store.insert([row for write in batch for row in write.rows])
                return _logged(batch, head), conflicts
            except LOST_CONNECTION:
                if reconnected:
                    raise
                reconnected = True
            except IntegrityError:
                if (rest := self._sift(batch, conflicts)) == batch:
                    return self._store_singly(batch, conflicts)
                batch = rest
        return [], conflicts

    def _store_singly(self, batch: list[_Write], conflicts: dict[_Write, Conflict]) -> _Outcome:
        """The writes clash with each other and not with the store, so the first to arrive wins."""
        if len(batch) == 1:
            raise IntegrityError("a write clashes with itself")
        logged: list[Logged[Any]] = []
        for write in batch:
            stored, lost = self._store([write])
            logged += stored
            conflicts |= lost
        return logged, conflicts

    def _sift(self, batch: list[_Write], conflicts: dict[_Write, Conflict]) -> list[_Write]:
        """The writes that are still to be stored.

        A write whose COMMIT reply was lost clashes with its own rows, which no other writer's can equal. That
        is a success, and must not be decided again.
        """
        rest = []
        for write in batch:
            firsts = {str(row.originator_id): row for row in reversed(write.rows)}
            found = {stream: self._holds(row) for stream, row in firsts.items()}
            if all(same is None for same in found.values()):
                rest.append(write)
            elif not all(found.values()):
                conflicts[write] = Conflict({stream for stream, same in found.items() if same is not None})
        return rest

    def _holds(self, row: StoredEvent) -> bool | None:
        """Whether the store holds this very row in its place, or None if the place is free."""
        select = self._log.store.recorder.select_events
        found = select(row.originator_id, gt=row.originator_version - 1, limit=1)
        return found[0].state == row.state if found else None


def _logged(batch: list[_Write], head: int) -> list[Logged[Any]]:
    logged: list[Logged[Any]] = []
    first = head + 1 - sum(write.size for write in batch)
    for write in batch:
        for append, topics in write.appends:
            positions, versions = count(first + len(logged)), count(append.after + 1)
            logged += map(Logged, positions, repeat(append.stream), versions, topics, append.events)
    return logged
