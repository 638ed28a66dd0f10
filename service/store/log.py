"""The store for asyncio: its blocking calls run on a few threads, and its failures become refusals."""

import asyncio
import logging
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from eventsourcing.persistence import InterfaceError, OperationalError, PersistenceError
from eventsourcing.utils import retry

from touchline.service import metrics
from touchline.service.refusals import Unavailable
from touchline.service.store.application import Store
from touchline.service.store.sql import Sql

T = TypeVar("T")

PATIENCE = 10
"""Seconds after which a store that neither answers nor fails is taken to be down."""
LOST_CONNECTION = (InterfaceError, OperationalError)
"""Worth one more try: an idle connection may have died unnoticed."""
_RESPITE = 1
"""Seconds for which all calls are refused after one has hung, so that no request waits twice."""
_QUIET = 5
"""Seconds between two warnings of one outage."""

logger = logging.getLogger(__name__)


class Threads:
    def __init__(self, store: Store, name: str, count: int) -> None:
        self._store, self._executor = store, ThreadPoolExecutor(count, name)
        self._refusing_until = self._quiet_until = 0.0

    async def run(self, work: Callable[[], T]) -> T:
        """Raises Unavailable."""
        if time.monotonic() >= self._refusing_until and not self._store.history.replaced:
            try:
                async with asyncio.timeout(PATIENCE):
                    return await asyncio.get_running_loop().run_in_executor(self._executor, work)
            except TimeoutError:
                self._refusing_until = time.monotonic() + _RESPITE
                self._note_failure("it did not answer")
            except PersistenceError as error:
                self._note_failure(self._store.explain(error))
        raise Unavailable("store_unavailable", "The store is not answering. Try again shortly.")

    def close(self) -> None:
        self._executor.shutdown(cancel_futures=True)

    def _note_failure(self, reason: str) -> None:
        metrics.STORE_FAILURES.inc()
        if time.monotonic() >= self._quiet_until:
            self._quiet_until = time.monotonic() + _QUIET
            logger.warning("The store failed: %s", reason)


class Log:
    """The tables have threads of their own, so that play never waits behind a table that is locked."""

    def __init__(self, store: Store) -> None:
        self.store = store
        self.readers, self.writer = Threads(store, "reader", 4), Threads(store, "writer", 1)
        self._tables = Threads(store, "tables", 4)

    async def query(self, read: Callable[[Sql], T]) -> T:
        def attempt() -> T:
            with self.store.reading() as sql:
                return read(sql)

        return await self._tables.run(_twice(attempt))

    async def update(self, lock: str, change: Callable[[Sql], T]) -> T:
        """`change` must be safe to repeat."""

        def attempt() -> T:
            with self.store.writing(lock) as sql:
                self.store.history.look(sql)
                return change(sql)

        # SQLite has one writer anyway.
        return await (self._tables if self.store.shared else self.writer).run(_twice(attempt))

    async def probe(self) -> None:
        await self.writer.run(_twice(self.store.probe))

    def close(self) -> None:
        for threads in (self.readers, self.writer, self._tables):
            threads.close()
        self.store.close()


def _twice(work: Callable[[], T]) -> Callable[[], T]:
    return retry(LOST_CONNECTION, max_attempts=2)(work)  # type: ignore[no-any-return]
