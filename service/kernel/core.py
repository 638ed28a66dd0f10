"""The kernel's parts, wired together and run."""

import asyncio
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, suppress
from typing import Any

from eventsourcing.persistence import PersistenceError

from touchline.service import metrics
from touchline.service.kernel.idempotency import RETRY
from touchline.service.kernel.process_managers import REACTION, ProcessManager, ProcessRunner
from touchline.service.kernel.projections import Projection, Projector
from touchline.service.kernel.repository import Repository
from touchline.service.kernel.streams import StreamKind, StreamKinds, check_unique
from touchline.service.kernel.transactions import Transactions
from touchline.service.kernel.waiting import Waiters
from touchline.service.store.committer import Committer
from touchline.service.store.follower import Follower
from touchline.service.store.locations import open_store
from touchline.service.store.log import Log
from touchline.service.store.poller import Poller
from touchline.service.store.uptime import Now, Uptime

OWN_KINDS: list[StreamKind[Any, Any]] = [RETRY, REACTION]
_SWEEP_INTERVAL = 5
_WATCH_INTERVAL = 0.2


class Kernel:
    def __init__(
        self,
        location: str,
        aggregates: Sequence[StreamKind[Any, Any]],
        projections: Sequence[Projection[Any]],
        now: Now,
        *,
        serving: bool,
    ) -> None:
        """Opens the store, and adds any tables that it lacks. Projections run only while `serving`."""
        check_unique("projection", (projection.name for projection in projections))
        check_unique("table", (table.name for projection in projections for table in projection.tables))
        kinds = [*aggregates, *OWN_KINDS]
        self.now = now
        self.log = Log(open_store(location, StreamKinds(kinds), serving=serving))
        self.follower = Follower(self.log)
        self.uptime = Uptime(self.log, now)
        self.committer = Committer(self.log, self.follower, self.uptime)
        self.repository = Repository(self.log, kinds)
        self.transactions = Transactions(self.repository, self.committer)
        self.waiters = Waiters()
        self.follower.listeners += [self.repository.notice, self.waiters.notice]
        self.projectors = {p.name: Projector(p, self.log, self.follower) for p in projections}
        self.runners: dict[str, ProcessRunner] = {}
        self.pollers = [self.follower.poller, Poller("sweep", self.repository.sweep, _SWEEP_INTERVAL)]
        self.must_reopen = False
        """Whether the store was replaced, and another is ready to be opened in its place."""
        if serving:
            self.pollers += [
                Poller("watch", self._watch, _WATCH_INTERVAL),
                self.uptime.poller,
                *(p for each in self.projectors.values() for p in each.pollers),
            ]

    def add_process_manager(self, manager: ProcessManager[Any]) -> None:
        check_unique("process manager", [*self.runners, manager.name])
        self.runners[manager.name] = ProcessRunner(manager, self.log, self.follower, self.transactions)
        self.pollers += self.runners[manager.name].pollers

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        """Runs the background work, and closes the store at the end."""
        tasks = [asyncio.create_task(poller.run()) for poller in self.pollers]
        try:
            yield
        finally:
            self.waiters.close()
            for task in tasks:
                task.cancel()
            await asyncio.gather(*tasks, return_exceptions=True)
            for runner in self.runners.values():
                await runner.close()
            await self.committer.close()
            self.log.close()

    async def check_ready(self) -> None:
        """Raises Unavailable."""
        self.committer.check_writable()
        await self.follower.poller.complete()
        for projector in self.projectors.values():
            await projector.catch_up()

    async def _watch(self) -> None:
        if self.log.store.witness.replaced:
            with suppress(PersistenceError):
                self.must_reopen = await asyncio.to_thread(self.log.store.is_back)

    def measure(self) -> None:
        slowest = min(projector.position for projector in self.projectors.values())
        metrics.PROJECTION_LAG.set(max(0, self.follower.position - slowest))
        metrics.STREAMS.set(self.waiters.admission.taken)
        metrics.WAITING_WRITES.set(self.committer.admission.taken)
