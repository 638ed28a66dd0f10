"""The event log, for asyncio: eventsourcing's blocking store, behind a few threads."""

import asyncio
import logging
import time
from collections.abc import Callable, Sequence
from concurrent.futures import Executor, ThreadPoolExecutor
from datetime import datetime
from typing import Any, TypeVar

from eventsourcing.persistence import EventStore, PersistenceError

from touchline.service import metrics
from touchline.service.refusals import Unavailable
from touchline.service.store.database import Database, Sql
from touchline.service.store.entries import Entry, Logged
from touchline.service.store.mapper import EntryMapper

T = TypeVar("T")
Now = Callable[[], datetime]

# Each may hold two connections, and the library's SQLite pool has 15.
READER_THREADS = 4
PATIENCE = 10
"""Seconds after which a store that neither answers nor fails is taken to be down."""
_QUIET = 5
"""Seconds between two warnings of one outage."""

logger = logging.getLogger(__name__)


class Log:
    def __init__(self, database: Database, now: Now) -> None:
        self.database = database
        self.mapper = EntryMapper()
        self.events: EventStore[str] = EventStore(self.mapper, database.recorder)
        self.available_since = now()
        """When the service started, or the store last failed."""
        self._now = now
        self._quiet_until = 0.0
        self._readers = ThreadPoolExecutor(READER_THREADS, "reader")

    def append(self, entries: list[Entry]) -> list[Logged]:
        """Blocks until all of them are durable. `EventStore.put` would copy each into two more objects."""
        positions = self.database.recorder.insert_events(list(map(self.mapper.to_stored_event, entries)))
        return list(map(Logged, positions or (), entries))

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
            async with asyncio.timeout(PATIENCE):
                return await asyncio.get_running_loop().run_in_executor(thread or self._readers, work)
        except (PersistenceError, TimeoutError) as error:
            self._note_failure(error)
            raise Unavailable(
                "store_unavailable", "The store is not answering. Try again shortly."
            ) from error

    def close(self) -> None:
        self._readers.shutdown(cancel_futures=True)
        self.database.close()

    def _note_failure(self, error: Exception) -> None:
        self.available_since = self._now()
        metrics.STORE_FAILURES.inc()
        if time.monotonic() >= self._quiet_until:
            self._quiet_until = time.monotonic() + _QUIET
            # PostgreSQL's further lines can quote the rows, and so a match's seed.
            logger.warning("The store failed: %s", str(error).partition("\n")[0] or "it did not answer")
