"""Group commit: one writer takes whatever is waiting, and commits it in one transaction, with no timer."""

import asyncio
import time
from collections.abc import Mapping, Sequence
from contextvars import Context
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from eventsourcing.persistence import IntegrityError

from touchline.service import metrics
from touchline.service.admission import Admission
from touchline.service.refusals import Unavailable
from touchline.service.store.entries import Entry, Logged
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


@dataclass(eq=False)
class _Write:
    entries: Sequence[Entry[Any]]
    done: asyncio.Future[None] = field(default_factory=asyncio.Future)


_Outcome = tuple[list[Logged[Any]], dict[_Write, Conflict]]


class Committer:
    def __init__(self, log: Log, follower: Follower, uptime: Uptime) -> None:
        self._log, self._follower, self._uptime = log, follower, uptime
        self.admission = Admission(2_000, "writes that wait for the store")
        self._waiting: list[_Write] = []
        self._draining: asyncio.Task[None] | None = None
        self._distrusted_until = 0.0

    def check_writable(self) -> None:
        """A store on a full disk still answers every read."""
        if time.monotonic() < self._distrusted_until:
            raise Unavailable("store_unavailable", "The store has just failed a write.")

    async def commit(self, entries: Sequence[Entry[Any]]) -> None:
        """Returns once all of the entries are durable. Raises Conflict or Unavailable.

        Cancelling the wait does not withdraw the write.
        """
        with self.admission:
            self._waiting.append(write := _Write(entries))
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
        in_doubt = False
        while batch:
            try:
                entries = [entry for write in batch for entry in write.entries]
                return self._log.store.append(entries), conflicts
            except LOST_CONNECTION:
                if in_doubt:
                    raise
                in_doubt = True
            except IntegrityError:
                if (rest := self._sift(batch, conflicts, in_doubt)) == batch:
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

    def _sift(self, batch: list[_Write], conflicts: dict[_Write, Conflict], in_doubt: bool) -> list[_Write]:
        """The writes that are still to be stored.

        A write whose COMMIT reply was lost clashes with its own rows. That is a success, and must not be
        decided again. Otherwise equal rows are somebody else's, who happened to decide the same.
        """
        rest = []
        for write in batch:
            firsts = {entry.originator_id: entry for entry in reversed(write.entries)}
            found = {stream: self._holds(entry) for stream, entry in firsts.items()}
            if all(same is None for same in found.values()):
                rest.append(write)
            elif not (in_doubt and all(found.values())):
                conflicts[write] = Conflict({stream for stream, same in found.items() if same is not None})
        return rest

    def _holds(self, entry: Any) -> bool | None:
        """Whether the store holds this very entry in its place, or None if the place is free."""
        store = self._log.store
        rows = store.recorder.select_events(entry.originator_id, gt=entry.originator_version - 1, limit=1)
        return rows[0].state == store.mapper.to_stored_event(entry).state if rows else None
