"""Projections: tables that are derived from the log, and can always be derived again."""

import asyncio
import math
import time
from collections.abc import AsyncIterator, Callable, Collection, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, Generic, Literal, NamedTuple, TypeVar

from touchline.service.kernel.damage import set_aside
from touchline.service.kernel.subscriptions import REGISTER, SPAN, Subscription, enrol, read_batch
from touchline.service.kernel.tables import Rows, RowSource, Table, UnsavedRows
from touchline.service.refusals import Unavailable
from touchline.service.store.application import PAGE
from touchline.service.store.entries import Batch, Logged, Unreadable
from touchline.service.store.follower import Follower
from touchline.service.store.log import Log
from touchline.service.store.poller import Poller
from touchline.service.store.sql import Sql

E = TypeVar("E")
T = TypeVar("T")

PATIENCE = 5
"""Seconds that a read waits for its projection to reach the head of the log."""
_TRUSTED = 10
"""Seconds for which rows are taken to be unchanged if no event has come. Only a rebuild could change them."""
_MOST_UNSAVED = 10 * SPAN
"""Positions by which a projection may run ahead in memory, while the store takes no writes."""
_PAUSE = 0.05
"""SQLite's writers poll, and do not queue. Without gaps in a long job, a server's commits would time out."""


@dataclass(frozen=True, kw_only=True)
class Projection(Generic[E]):
    """`apply` must pass over an event whose row is missing: a damaged stream's rows are taken away."""

    name: str
    version: int
    """Raise it when `apply` changes. If the tables change, give them and the projection new names instead."""
    topics: Sequence[str]
    tables: Sequence[Table[Any]]
    apply: Callable[[Logged[E], Rows], None]
    interval: float = 3
    """Seconds for which it may lag while nobody reads it. A longer batch writes each row less often."""


class _ColumnMinimums(NamedTuple):
    stamp: object
    has_rows: bool
    values: dict[str, Any]


_UNKNOWN = _ColumnMinimums(None, True, {})


class Projector:
    """Keeps one projection up to date. Processes take turns, and each goes on where the last stopped."""

    def __init__(
        self, projection: Projection[Any], log: Log, follower: Follower, *, lazy: bool = False
    ) -> None:
        """A `lazy` one advances only when it is read."""
        self.projection, self._log, self._follower = projection, log, follower
        self._subscription = Subscription(projection.topics, log, follower)
        self._live = f"(SELECT live FROM {REGISTER} WHERE name = '{projection.name}')"
        self._view = RowSource(self._live)
        with log.store.setting_up() as sql:
            for table in projection.tables:
                table.create(sql)
            enrol(sql, projection.name, projection.version)
            [(version, live)] = sql.rows(
                f"SELECT version, live FROM {REGISTER} WHERE name = ?", (projection.name,)
            )
            self.position = self._saved = sql.checkpoint(self._checkpoint(live))
        self._outdated = version < projection.version
        self._least: dict[str, _ColumnMinimums] = {}
        self.advancing = Poller(projection.name, self._advance, math.inf if lazy else projection.interval)
        self.pollers = [self.advancing]
        if self._outdated and not lazy:
            self.pollers.append(Poller(projection.name, self._upgrade, 1))

    async def select(self, table: Table[T], clauses: str, *parameters: Any) -> list[T]:
        """`clauses` follow WHERE. The rows hold every acknowledged write, so a client reads its own."""
        await self.catch_up()
        found = await self._log.query(lambda sql: table.select(sql, self._view, clauses, parameters))
        return list(found.values())

    async def ids(self, table: Table[Any], clauses: str, *parameters: Any) -> list[str]:
        await self.catch_up()
        found = await self._log.query(lambda sql: table.query(sql, self._view, "id", clauses, *parameters))
        return [id for (id,) in found]

    async def count(self, table: Table[Any], clauses: str, *parameters: Any, each: str = "1") -> int:
        """`each` names a column that says how many a row counts for."""
        total = f"SUM({each})"
        [(count,)] = await self._log.query(
            lambda sql: table.query(sql, self._view, total, clauses, *parameters)
        )
        return int(count or 0)

    async def find(self, table: Table[T], ids: Collection[str]) -> dict[str, T]:
        await self.catch_up()
        return await self._log.query(lambda sql: table.find(sql, self._view, ids)) if ids else {}

    async def any_due(self, table: Table[Any], *, eager: bool = False, **limits: Any) -> bool:
        """For a timer: whether a row has one of these columns at or under its limit.

        It seldom asks the store, so it may be an `interval` late, unless `eager` and the table has rows.
        """
        if eager and self._least.get(table.name, _UNKNOWN).has_rows:
            await self.catch_up()
        stamp = self._saved, time.monotonic() // _TRUSTED
        if (known := self._least.get(table.name, _UNKNOWN)).stamp != stamp:
            live = f"FROM {table.name} WHERE generation = {self._live}"
            least = ", ".join(f"(SELECT MIN({column}) {live} AND {column} IS NOT NULL)" for column in limits)
            [row] = await self._log.query(lambda sql: sql.rows(f"SELECT EXISTS (SELECT 1 {live}), {least}"))
            known = self._least[table.name] = _ColumnMinimums(
                stamp, row[0], dict(zip(limits, row[1:], strict=True))
            )
        return any(value is not None and value <= limits[column] for column, value in known.values.items())

    async def catch_up(self) -> int:
        """Gives the position reached."""
        await self._follower.pass_own_commits()
        try:
            if self.position < self._follower.position:
                async with asyncio.timeout(PATIENCE):
                    await self.advancing.complete()
        except TimeoutError:
            detail = f"The server is still building its `{self.projection.name}`. Try again shortly."
            raise Unavailable("catching_up", detail) from None
        return self.position

    async def rebuild(self) -> AsyncIterator[int]:
        """Fills a draft generation, and yields its progress. The live one is served meanwhile."""
        name, position, swapped = self.projection.name, 0, False
        begin = f"UPDATE {REGISTER} SET draft = draft + 1 WHERE name = ?"
        await self._log.update(name, lambda sql: sql.run(begin, (name,)))
        while not swapped:
            head = await self._log.readers.run(self._log.store.head)
            batch = await read_batch(self._log, self.projection.topics, position, head)
            position = await self._log.update(name, partial(self._store, "draft", position, batch))
            swapped = position >= head and await self._log.update(name, self._swap)
            yield position
        for table in self.projection.tables:
            while await self._log.update(name, partial(self._discard, table)):
                await asyncio.sleep(_PAUSE)

    async def _upgrade(self) -> None:
        if self._outdated:
            async for _ in self.rebuild():
                pass
            self._outdated = False

    async def fill(self) -> AsyncIterator[int]:
        """Brings the live generation up to the head, and yields its progress."""
        head, position = self._follower.position, self._saved if self._view.unsaved else self.position
        while position < head:
            batch = await self._subscription.after(position)
            position = batch.until
            if batch.items or batch.until - self._saved >= SPAN:
                store = partial(self._store, "live", self._saved, batch)
                position = self._saved = await self._log.update(self.projection.name, store)
            if position >= self.position:
                self.position, self._view = position, RowSource(self._live)
            yield position

    async def _advance(self) -> None:
        """On a full disk, what cannot be saved is held in memory, so that reads go on and miss nothing."""
        try:
            async for _ in self.fill():
                pass
        except Unavailable:
            if self._follower.position - self._saved > _MOST_UNSAVED:
                raise
            if self._follower.position > self.position:
                await self._advance_in_memory(self._follower.position)

    async def _advance_in_memory(self, head: int) -> None:
        items, position = list[Logged[Any]](), self._saved
        while position < head:
            batch = await read_batch(self._log, self.projection.topics, position, head)
            items, position = items + batch.items, batch.until
        self._view, self.position = await self._log.query(partial(self._hold, items)), head

    def _hold(self, items: list[Logged[Any]], sql: Sql) -> RowSource:
        generation, checkpoint = self._generation("live", sql)
        rows = UnsavedRows(sql, generation, {item.id for item in items})
        self._apply(items, checkpoint, rows)
        return rows.view

    def _store(self, which: Literal["live", "draft"], after: int, batch: Batch, sql: Sql) -> int:
        """Gives the generation's checkpoint. It is moved in the same transaction as its rows."""
        generation, checkpoint = self._generation(which, sql)
        if not after <= checkpoint < batch.until:
            return checkpoint
        rows = Rows(sql, generation, {item.id for item in batch.items})
        self._apply(batch.items, checkpoint, rows)
        rows.save()
        sql.track(self._checkpoint(generation), batch.until)
        return batch.until

    def _generation(self, which: Literal["live", "draft"], sql: Sql) -> tuple[int, int]:
        """Its number and its checkpoint."""
        [(generation,)] = sql.rows(f"SELECT {which} FROM {REGISTER} WHERE name = ?", (self.projection.name,))
        return generation, sql.checkpoint(self._checkpoint(generation))

    def _apply(self, items: list[Logged[Any]], after: int, rows: Rows) -> None:
        for item in items:
            if item.position <= after:
                continue
            if isinstance(item.event, Unreadable):
                set_aside(item.stream, item.event.reason)
                for table in self.projection.tables:
                    rows.put(table, item.id, None)
            else:
                self.projection.apply(item, rows)

    def _swap(self, sql: Sql) -> bool:
        """Only once the draft is level with the live generation, so that no reader goes back in time."""
        name = self.projection.name
        [(live, draft)] = sql.rows(f"SELECT live, draft FROM {REGISTER} WHERE name = ?", (name,))
        position = sql.checkpoint(self._checkpoint(draft))
        if position < sql.checkpoint(self._checkpoint(live)):
            return False
        sql.run(
            f"UPDATE {REGISTER} SET live = draft, version = ? WHERE name = ?", (self.projection.version, name)
        )
        return True

    def _discard(self, table: Table[Any], sql: Sql) -> bool:
        """Deletes some old generations' rows. Dropping a table would wait for a backup, and block others."""
        old = sql.rows(
            f"SELECT generation, id FROM {table.name} WHERE generation < {self._live} LIMIT {PAGE}"
        )
        if old:
            sql.run(f"DELETE FROM {table.name} WHERE generation = ? AND id = ?", *old)
        return len(old) == PAGE

    def _checkpoint(self, generation: int) -> str:
        return f"{self.projection.name}/{generation}"
