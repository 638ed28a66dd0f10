"""Feeds the log to the projections in batches, each with its position in the same transaction."""

import asyncio
from collections.abc import Callable
from concurrent.futures import Executor, ThreadPoolExecutor
from functools import partial
from typing import TypeVar

from touchline.domain.match.events import MatchCreated, MatchFinished
from touchline.domain.match.record import Envelope
from touchline.service.projections import listings, standings
from touchline.service.refusals import Unavailable
from touchline.service.store.database import Sql
from touchline.service.store.entries import Logged, ManagerRegistered, owner_of
from touchline.service.store.follower import Follower, Stretch
from touchline.service.store.log import Log
from touchline.service.store.mapper import topics_of
from touchline.service.store.rounds import Rounds

T = TypeVar("T")

NAME = "projections"
TABLES = listings.TABLES | standings.TABLES
INDEXES = listings.INDEXES | standings.INDEXES

_KINDS = frozenset((*listings.KINDS, *standings.KINDS))
_TOPICS = topics_of(_KINDS, copies=True)
_BATCH = 2_000
_INTERVAL = 0.2
_PATIENCE = 5
"""Seconds that a read waits for the projections to reach the head of the log."""


def create_tables(sql: Sql) -> None:
    for name, columns in TABLES.items():
        sql.run(f"CREATE TABLE IF NOT EXISTS {name} ({columns})")
    for name, definition in INDEXES.items():
        sql.run(f"CREATE INDEX IF NOT EXISTS {name} ON {definition}")


def project_batch(log: Log, at_hand: Stretch | None = None) -> int:
    """Blocks. Returns the position reached. Processes take turns, and each goes on where the last stopped."""
    head = log.head()
    with log.database.writing() as sql:
        position = sql.position(NAME)
        if position >= head:
            return position
        if at_hand and _continues(at_hand, position):
            batch = [item for item in at_hand.logged if item.position > position and _matters(item)]
            position = at_hand.logged[-1].position
        else:
            batch = log.scan(position, _BATCH, _TOPICS, stop=head)
            position = batch[-1].position if len(batch) == _BATCH else head
        _apply(sql, batch)
        sql.track(NAME, position)
        return position


def _continues(stretch: Stretch, position: int) -> bool:
    """A copied event may still be the bytes that it came as, so it is read from the log."""
    if not stretch.logged or any(item.entry.copied for item in stretch.logged):
        return False
    return stretch.after <= position < stretch.logged[-1].position


def _matters(item: Logged) -> bool:
    payload = item.entry.payload
    return type(payload.event if isinstance(payload, Envelope) else payload) in _KINDS


def _apply(sql: Sql, batch: list[Logged]) -> None:
    rows = listings.load(sql, {owner_of(item.entry.originator_id) for item in batch})
    for item in batch:
        owner, payload, copied = owner_of(item.entry.originator_id), item.entry.payload, item.entry.copied
        if isinstance(payload, ManagerRegistered):
            standings.register(sql, owner, payload)
        elif isinstance(payload.event, MatchCreated):
            rows[owner] = listings.begin(owner, item.position, payload, copied=copied)
        else:
            rows[owner] = listings.follow(rows[owner], payload, copied=copied)
            if isinstance(payload.event, MatchFinished):
                standings.rate(sql, rows[owner])
    listings.save(sql, rows.values())


class Projector:
    def __init__(self, log: Log, follower: Follower, writer: Executor) -> None:
        self._log, self._follower = log, follower
        # SQLite has one writer anyway. On PostgreSQL, commits must not wait for another server's batch.
        self._thread = ThreadPoolExecutor(1, "projector") if log.database.shared else writer
        with log.database.writing() as sql:
            create_tables(sql)
            self.position = sql.position(NAME)
        self.rounds = Rounds(self._project, _INTERVAL)

    async def query(self, read: Callable[[Sql], T]) -> T:
        """Reads projections that hold every write acknowledged so far, so a client reads its own."""
        await self.catch_up()
        return await self.read(read)

    async def read(self, read: Callable[[Sql], T]) -> T:
        """Reads projections that have reached `position`, even if `touchline rebuild` has set them back."""

        def checked(sql: Sql) -> tuple[int, T, int]:
            return sql.position(NAME), read(sql), sql.position(NAME)

        wanted = self.position
        while True:
            before, result, after = await self._log.query(checked)
            if min(before, after) >= wanted:
                return result
            self.position = min(before, after)
            await self.catch_up()

    async def catch_up(self) -> None:
        try:
            async with asyncio.timeout(_PATIENCE):
                if not self._follower.at_head:
                    await self._follower.rounds.complete()
                if self.position < self._follower.position:
                    await self.rounds.complete()
        except TimeoutError:
            raise Unavailable(
                "catching_up", "The projections are being rebuilt. Try again shortly."
            ) from None

    def close(self) -> None:
        self._thread.shutdown()

    async def _project(self) -> None:
        head, trail = self._follower.position, self._follower.take_trail()
        while self.position < head:
            self.position = await self._log.run(partial(project_batch, self._log, trail), self._thread)
