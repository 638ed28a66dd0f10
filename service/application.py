"""The one place that wires the service together. A feature is added by a line in these lists."""

from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager
from datetime import UTC, datetime, timedelta
from typing import Any

from touchline.domain.audit.signing import SigningKey
from touchline.service import metrics
from touchline.service.accounts.search import PEOPLE, Search
from touchline.service.accounts.stream import ACCOUNT, HANDLE
from touchline.service.accounts.use_cases import Accounts
from touchline.service.admin.masked_logs import MaskedLogs
from touchline.service.admin.use_cases import Admin
from touchline.service.audit.archive import Archive
from touchline.service.audit.provenance import Provenance
from touchline.service.audit.verifier import Verifier
from touchline.service.competitions.agenda import AGENDA
from touchline.service.competitions.bans import Bans
from touchline.service.competitions.listings import COMPETITION_LISTINGS, CompetitionDirectory
from touchline.service.competitions.organising import Competitions
from touchline.service.competitions.reading import CompetitionReading
from touchline.service.competitions.rounds import Rounds
from touchline.service.competitions.stream import COMPETITION, ORGANISER, SECRET
from touchline.service.kernel.core import Kernel
from touchline.service.kernel.process_managers import ProcessManager
from touchline.service.kernel.projections import Projection
from touchline.service.kernel.streams import StreamKind
from touchline.service.matches.callers import Callers
from touchline.service.matches.challenges import CHALLENGES
from touchline.service.matches.clocks import TIMINGS, Clocks
from touchline.service.matches.directory import Directory
from touchline.service.matches.feed import GlobalFeed
from touchline.service.matches.feed_index import FEED_INDEX
from touchline.service.matches.keys import KEYS
from touchline.service.matches.listings import LISTINGS
from touchline.service.matches.opponents import POOL, Opponents
from touchline.service.matches.playing import Matches
from touchline.service.matches.presenter import Presenter
from touchline.service.matches.reading import Reading
from touchline.service.matches.rulings import HOST, RULING
from touchline.service.matches.stream import MATCH
from touchline.service.packs.stream import PACK
from touchline.service.packs.use_cases import Packs
from touchline.service.signing.notary import Notary
from touchline.service.signing.stream import KEYRING, SIGNATURE
from touchline.service.standings.projection import STANDINGS
from touchline.service.standings.use_cases import Standings
from touchline.service.store.poller import Poller
from touchline.service.store.uptime import Now
from touchline.service.webhooks.courier import Courier, Network
from touchline.service.webhooks.deliveries import Deliveries
from touchline.service.webhooks.notices import Notices
from touchline.service.webhooks.outbox import OUTBOX
from touchline.service.webhooks.stream import DELIVERY, WEBHOOKS
from touchline.service.webhooks.use_cases import Webhooks

AGGREGATES: list[StreamKind[Any, Any]] = [
    *(MATCH, KEYS, RULING, CHALLENGES, POOL),
    *(ACCOUNT, HANDLE, PACK, HOST, KEYRING, SIGNATURE),
    *(COMPETITION, SECRET, ORGANISER, WEBHOOKS, DELIVERY),
]
PROJECTIONS: list[Projection[Any]] = [
    *(LISTINGS, TIMINGS, FEED_INDEX, STANDINGS, PEOPLE),
    *(COMPETITION_LISTINGS, AGENDA, OUTBOX),
]
PROCESS_MANAGERS: list[Callable[["Touchline"], ProcessManager[Any]]] = [
    lambda service: Clocks(service.kernel, service.matches, service.abandon_after),
    lambda service: Rounds(service.kernel, service.competitions, service.matches, slow=False),
    lambda service: Rounds(service.kernel, service.competitions, service.matches, slow=True),
    lambda service: Bans(service.competitions, service.competition_directory),
    lambda service: Deliveries(service.kernel, service.notices, service.courier),
]

ABANDON_AFTER = timedelta(days=30)
_MEASURE_INTERVAL = 1


def utc_now() -> datetime:
    return datetime.now(UTC)


class Touchline:
    """The use cases, on an open store. Use them while it is `running`."""

    kernel: Kernel
    matches: Matches
    competitions: Competitions
    competition_directory: CompetitionDirectory
    notices: Notices
    courier: Courier
    abandon_after: timedelta

    def __init__(
        self,
        location: str,
        *,
        serving: bool = False,
        process_managers: bool = False,
        now: Now = utc_now,
        abandon_after: timedelta = ABANDON_AFTER,
        signing_key: SigningKey | None = None,
        webhook_networks: Sequence[Network] = (),
    ) -> None:
        """`serving` shuts other servers out of a SQLite file. Raises UnusableStore."""
        self.abandon_after = abandon_after
        self.kernel = kernel = Kernel(location, AGGREGATES, PROJECTIONS, now, serving=serving)
        self.accounts = Accounts(kernel)
        self.packs = Packs(kernel)
        self.callers = Callers(kernel, self.accounts)
        self.search = Search(kernel)
        presenter = Presenter(kernel, self.accounts)
        self.matches = Matches(kernel, self.packs, self.callers, presenter)
        self.opponents = Opponents(kernel, self.matches, presenter)
        self.reading = Reading(kernel, self.callers, presenter)
        self.directory = Directory(kernel, self.callers, presenter)
        self.feed = GlobalFeed(kernel, self.callers, presenter)
        self.standings = Standings(kernel, self.accounts, presenter)
        self.notary = Notary(kernel, signing_key, serving=serving)
        self.provenance = Provenance(kernel.repository, self.notary)
        masked = MaskedLogs(kernel.repository)
        self.archive = Archive(kernel, self.matches, self.notary, self.provenance, masked.check_match)
        reading = CompetitionReading(
            kernel, presenter, self.packs, self.archive, self.notary, masked.check_competition
        )
        self.competition_reading = reading
        self.competitions = Competitions(kernel, self.packs, self.matches, reading)
        self.competition_directory = CompetitionDirectory(kernel, self.callers, presenter, reading)
        self.notices, self.courier = Notices(kernel, self.reading, presenter), Courier(webhook_networks)
        self.webhooks = Webhooks(kernel, self.courier)
        self.admin = Admin(kernel)
        self.verifier = Verifier()
        kernel.pollers.append(Poller("metrics", self._measure, _MEASURE_INTERVAL))
        for make in PROCESS_MANAGERS if process_managers else ():
            kernel.add_process_manager(make(self))

    @asynccontextmanager
    async def running(self) -> AsyncIterator["Touchline"]:
        async with self.kernel.running():
            try:
                yield self
            finally:
                await self.verifier.close()

    def stop_waiting(self) -> None:
        """Ends streams, long polls and verifications, which a server would otherwise wait for."""
        self.kernel.waiters.close()
        self.verifier.stop()

    async def exposition(self) -> bytes:
        await self._measure()
        return metrics.exposition()

    async def _measure(self) -> None:
        self.kernel.measure()
        metrics.CACHED_MATCHES.set(len(self.kernel.repository.caches[MATCH.name].slots))
