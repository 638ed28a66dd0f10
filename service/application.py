"""The one place that wires the service together."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from datetime import UTC, datetime, timedelta
from pathlib import Path

from touchline.service import metrics
from touchline.service.access.accounts import Accounts
from touchline.service.access.callers import Callers
from touchline.service.access.retries import Retries
from touchline.service.archive import Archive
from touchline.service.clocks import Clocks
from touchline.service.directory import Directory
from touchline.service.forks import Forks
from touchline.service.matches import Matches
from touchline.service.packs import Packs
from touchline.service.projections.projector import Projector
from touchline.service.reading import Reading
from touchline.service.refusals import UnusableStore
from touchline.service.repository import Repository
from touchline.service.store.committer import Committer
from touchline.service.store.database import Database
from touchline.service.store.follower import Follower
from touchline.service.store.log import Log, Now
from touchline.service.store.rounds import Rounds
from touchline.service.store.sqlite import SqliteDatabase
from touchline.service.verifier import Verifier
from touchline.service.watchers import Watchers

ABANDON_AFTER = timedelta(days=30)
_SWEEP_INTERVAL = 5
_MEASURE_INTERVAL = 1


def open_database(location: str, *, serving: bool = False) -> Database:
    """Raises UnusableStore."""
    if is_file(location):
        return SqliteDatabase(Path(location), serving=serving)
    if not location.startswith(("postgresql://", "postgres://")):
        raise UnusableStore("A database is the path of a SQLite file, or a URL that starts postgresql://.")
    try:
        from touchline.service.store.postgres import PostgresDatabase
    except ImportError as error:
        remedy = 'Install Touchline with its `postgres` extra: pip install ".[postgres]" in its folder.'
        raise UnusableStore(f"PostgreSQL needs a driver ({error}). {remedy}") from None
    return PostgresDatabase(location)


def is_file(location: str) -> bool:
    return "://" not in location


def utc_now() -> datetime:
    return datetime.now(UTC)


class Touchline:
    """The service's parts. Build it inside the event loop, and use it while `running`."""

    def __init__(
        self, database: Database, now: Now = utc_now, abandon_after: timedelta = ABANDON_AFTER
    ) -> None:
        self.now = now
        self.log = Log(database, now)
        self.follower = Follower(self.log)
        self.committer = Committer(self.log, self.follower.committed)
        self.projector = Projector(self.log, self.follower, self.committer.thread)
        self.watchers = Watchers()
        self.retries = Retries(self.log, self.committer)
        self.packs = Packs(self.log, self.committer)
        self.accounts = Accounts(self.log, self.committer, self.retries)
        self.repository = Repository(self.log, self.packs)
        self.callers = Callers(self.repository, self.accounts, now)
        self.matches = Matches(self.repository, self.packs, self.callers, self.committer, self.retries, now)
        self.reading = Reading(self.repository, self.callers, self.watchers, now)
        self.directory = Directory(self.log, self.projector, self.repository, self.accounts, self.watchers)
        self.archive = Archive(self.log, self.packs, self.committer)
        self.forks = Forks(self.archive, self.matches, self.retries, now)
        self.verifier = Verifier()
        self.clocks = Clocks(self.log, self.matches, now, abandon_after)
        self.follower.listeners += [
            self.repository.cache.notice,
            self.accounts.cache.notice,
            self.watchers.notice,
        ]

    @asynccontextmanager
    async def running(self, *, clocks: bool = True) -> AsyncIterator["Touchline"]:
        """Runs the background work, and closes the store at the end. Only a server should run the clocks."""
        chores = [Rounds(self._sweep, _SWEEP_INTERVAL), Rounds(self.measure, _MEASURE_INTERVAL)]
        rounds = [self.follower.rounds, self.projector.rounds, *chores]
        tasks = [asyncio.create_task(work.run()) for work in rounds + [self.clocks.rounds] * clocks]
        try:
            yield self
        finally:
            self.watchers.close()
            for task in tasks:
                task.cancel()
            await asyncio.gather(*tasks, return_exceptions=True)
            await self.verifier.close()
            await self.committer.close()
            self.matches.close()
            self.projector.close()
            self.log.close()

    async def check_ready(self) -> None:
        """Raises Unavailable."""
        self.committer.check_writable()
        await self.follower.rounds.complete()
        await self.projector.query(lambda sql: None)

    async def measure(self) -> None:
        metrics.PROJECTION_LAG.set(max(0, self.follower.position - self.projector.position))
        metrics.STREAMS.set(len(self.watchers.open))
        metrics.CACHED_MATCHES.set(len(self.repository.cache))
        metrics.WAITING_WRITES.set(self.committer.queued)

    async def _sweep(self) -> None:
        self.repository.sweep()
