"""The event log, for asyncio: eventsourcing's blocking store, behind a few threads."""

import asyncio
import logging
from collections.abc import Callable, Sequence
from concurrent.futures import Executor, ThreadPoolExecutor
from datetime import datetime
from typing import Any, TypeVar

from eventsourcing.persistence import EventStore, PersistenceError

from touchline.service.refusals import Unavailable
from touchline.service.store.database import Database, Sql
from touchline.service.store.entries import Entry, Logged
from touchline.service.store.mapper import EntryMapper

T = TypeVar("T")
Now = Callable[[], datetime]

# The library's SQLite pool leaks its writer lock if all of its 15 connections are ever in use.
READER_THREADS = 4

logger = logging.getLogger(__name__)


class Log:
    def __init__(self, database: Database, now: Now) -> None:
        self.database = database
        self.mapper = EntryMapper()
        self.events: EventStore[str] = EventStore(self.mapper, database.recorder)
        self.available_since = now()
        """When the service started, or the store last failed."""
        self._now = now
        self._readers = ThreadPoolExecutor(READER_THREADS, "reader")

    def entries(self, stream: str, *, after: int = 0, limit: int | None = None) -> list[Entry]:
        """Blocks."""
        entries: Any = self.events.get(stream, gt=after, limit=limit)
        return list(entries)

    def scan(
        self, after: int, limit: int, topics: Sequence[str] = (), stop: int | None = None
    ) -> list[Logged]:
        """Blocks. Reads across all streams, in commit order."""
        rows = self.database.recorder.select_notifications(after + 1, limit, stop, topics)
        return [Logged(row.id, self.mapper.to_domain_event(row)) for row in rows]

    def head(self) -> int:
        """Blocks. The position of the last entry."""
        return self.database.recorder.max_notification_id() or 0

    async def read(self, stream: str, *, after: int = 0, limit: int | None = None) -> list[Entry]:
        return await self.run(lambda: self.entries(stream, after=after, limit=limit))

    async def query(self, read: Callable[[Sql], T]) -> T:
        def in_transaction() -> T:
            with self.database.reading() as sql:
                return read(sql)

        return await self.run(in_transaction)

    async def run(self, work: Callable[[], T], thread: Executor | None = None) -> T:
        """Runs blocking work on the store, and turns the store's failure into a refusal."""
        try:
            return await asyncio.get_running_loop().run_in_executor(thread or self._readers, work)
        except PersistenceError as error:
            self.available_since = self._now()
            logger.warning("The store failed: %s", error)
            raise Unavailable(
                "store_unavailable", "The store is not answering. Try again shortly."
            ) from error

    def close(self) -> None:
        self._readers.shutdown(cancel_futures=True)
        self.database.close()
