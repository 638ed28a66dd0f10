"""The kernel: it opens the store, builds what the features declare, and runs it."""

import asyncio
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, suppress
from typing import Any, Self, TypeVar, cast, get_type_hints

from eventsourcing.persistence import PersistenceError

from touchline.service import metrics
from touchline.service.kernel.command_handler import CommandHandler
from touchline.service.kernel.features import Feature
from touchline.service.kernel.idempotency import ANSWER
from touchline.service.kernel.process_managers import REACTION, ProcessRunner
from touchline.service.kernel.projections import Projector
from touchline.service.kernel.repository import Repository
from touchline.service.kernel.streams import StreamKinds, check_unique
from touchline.service.kernel.waiting import Waiters
from touchline.service.store.committer import Committer
from touchline.service.store.follower import Follower
from touchline.service.store.locations import open_store
from touchline.service.store.log import Log
from touchline.service.store.poller import Poller
from touchline.service.store.uptime import Now, Uptime

T = TypeVar("T")

_SWEEP_INTERVAL = 5
_MEASURE_INTERVAL = 1
_WATCH_INTERVAL = 0.2


def kinds_of(features: Sequence[Feature]) -> StreamKinds:
    return StreamKinds([*(kind for feature in features for kind in feature.streams), ANSWER, REACTION])


class Kernel:
    """`kernel[MatchCommands]` gives the one instance of that class. Use it while the kernel is `running`."""

    def __init__(
        self,
        location: str,
        features: Sequence[Feature],
        settings: object,
        now: Now,
        *,
        serving: bool,
        process_managers: bool,
    ) -> None:
        """Opens the store, and adds any tables that it lacks. Raises UnusableStore.

        Unless it is `serving`, a projection advances only when it is read.
        """
        projections = [projection for feature in features for projection in feature.projections]
        processes = [process for feature in features for process in feature.processes if process_managers]
        check_unique("projection", (projection.name for projection in projections))
        check_unique("table", (table.name for projection in projections for table in projection.tables))
        check_unique("process manager", (process.name for process in processes))
        kinds = kinds_of(features)
        self.now, self.serving = now, serving
        self.log = Log(open_store(location, kinds, serving=serving))
        self.follower = Follower(self.log)
        self.uptime = Uptime(self.log, now)
        self.committer = Committer(self.log, self.follower, self.uptime)
        self.repository = Repository(self.log, kinds.by_name.values())
        self.commands = CommandHandler(self.repository, self.committer)
        self.waiters = Waiters()
        self.follower.listeners += [self.repository.notice, self.waiters.notice]
        self.projectors = {
            p.name: Projector(p, self.log, self.follower, lazy=not serving) for p in projections
        }
        self._parts: dict[type, object] = {Kernel: self, type(settings): settings}
        self._background = [self[part] for feature in features for part in feature.background]
        self.follower.listeners += [part.notice for part in self._background]
        self.runners = {
            p.name: ProcessRunner(self[p], self.log, self.follower, self.commands) for p in processes
        }
        self.must_reopen = False
        """Whether the store was replaced, and another is ready to be opened in its place."""

    def __getitem__(self, kind: type[T]) -> T:
        """Builds it on first use, from the instances of the classes in its `__init__`'s annotations."""
        if kind not in self._parts:
            needs = get_type_hints(kind.__init__)
            self._parts[kind] = kind(**{name: self[need] for name, need in needs.items() if name != "return"})
        return cast("T", self._parts[kind])

    @asynccontextmanager
    async def running(self) -> AsyncIterator[Self]:
        """Runs the background work, and closes the store at the end."""
        tasks = [asyncio.create_task(poller.run()) for poller in self._pollers()]
        try:
            yield self
        finally:
            self.stop_waiting()
            for task in tasks:
                task.cancel()
            await asyncio.gather(*tasks, return_exceptions=True)
            parts: list[Any] = [*self._background, *self.runners.values(), self.committer]
            for part in parts:
                await part.close()
            self.log.close()

    def stop_waiting(self) -> None:
        """Ends streams, long polls and verifications, which a server would otherwise wait for."""
        self.waiters.close()
        for part in self._background:
            part.stop()

    async def check_ready(self) -> None:
        """Raises Unavailable unless the store answers and every projection is up to date."""
        self.committer.check_writable()
        await self.follower.poller.complete()
        for projector in self.projectors.values():
            await projector.catch_up()

    def _pollers(self) -> list[Poller]:
        parts: list[Any] = [*self.projectors.values(), *self.runners.values(), *self._background]
        serving = [Poller("watch", self._watch, _WATCH_INTERVAL), self.uptime.poller]
        return [
            self.follower.poller,
            Poller("sweep", self.repository.sweep, _SWEEP_INTERVAL),
            Poller("metrics", self.measure, _MEASURE_INTERVAL),
            *(serving if self.serving else ()),
            *(poller for part in parts for poller in part.pollers),
        ]

    async def _watch(self) -> None:
        if self.log.store.history.replaced:
            with suppress(PersistenceError):
                self.must_reopen = await asyncio.to_thread(self.log.store.is_back)

    async def measure(self) -> None:
        """Brings the metrics' gauges up to date."""
        slowest = min(projector.position for projector in self.projectors.values())
        metrics.PROJECTION_LAG.set(max(0, self.follower.position - slowest))
        metrics.STREAMS.set(self.waiters.capacity.taken)
        metrics.WAITING_WRITES.set(self.committer.capacity.taken)
        self.repository.measure()
