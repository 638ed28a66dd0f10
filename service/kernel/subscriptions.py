"""A subscription gives its topics in batches: from memory while it keeps up, and else from the log."""

from collections.abc import Sequence
from typing import Any

from touchline.service.store.entries import Batch, Logged, kind_of, kinds_in
from touchline.service.store.follower import Follower
from touchline.service.store.log import Log
from touchline.service.store.sql import Sql

SPAN = 20_000
"""Positions that one batch may cover, and that a checkpoint may lag while nothing of interest happens."""
_MOST_HEARD = 30_000

REGISTER = "touchline_subscribers"
"""A row for each: a projection's generations, or who has a process manager's lease and until when."""


def enrol(sql: Sql, name: str, version: int) -> None:
    """Adds a subscription to the register, unless it is there."""
    columns = """
        name TEXT PRIMARY KEY, version INTEGER NOT NULL, live INTEGER NOT NULL, draft INTEGER NOT NULL,
        holder TEXT NOT NULL, lease BIGINT NOT NULL
    """
    sql.create_table(REGISTER, columns)
    sql.run(f"INSERT INTO {REGISTER} VALUES (?, ?, 1, 1, '', 0) ON CONFLICT DO NOTHING", (name, version))


class Subscription:
    def __init__(self, topics: Sequence[str], log: Log, follower: Follower) -> None:
        self._topics, self._log, self._follower = frozenset(topics), log, follower
        self._kinds = kinds_in(topics)
        self._heard: list[Logged[Any]] = []
        self._heard_after = follower.position
        if topics:
            follower.listeners.append(self._hear)

    async def after(self, position: int) -> Batch:
        if position < self._heard_after:
            return await read_batch(self._log, tuple(self._topics), position, self._follower.position)
        items = [item for item in self._heard if item.position > position]
        self._heard, self._heard_after = [], self._follower.position
        return Batch(items, self._heard_after)

    def _hear(self, logged: list[Logged[Any]]) -> None:
        """A damaged row has no topic."""
        self._heard += [
            item
            for item in logged
            if item.topic in self._topics or (not item.topic and kind_of(item.stream) in self._kinds)
        ]
        if len(self._heard) > _MOST_HEARD:
            self._heard, self._heard_after = [], self._follower.position


async def read_batch(log: Log, topics: Sequence[str], after: int, head: int) -> Batch:
    return await log.readers.run(lambda: log.store.scan(after, min(head, after + SPAN), topics))
