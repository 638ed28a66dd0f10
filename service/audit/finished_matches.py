"""Finding a store's finished matches, unlisted and hidden ones too, a batch at a time."""

from collections.abc import AsyncIterator

from msgspec.structs import replace

from touchline.domain.match.model.events import MatchFinished
from touchline.domain.match.model.sides import SIDES
from touchline.service.accounts.streams import id_of
from touchline.service.kernel.core import Kernel
from touchline.service.kernel.subscriptions import read_batch
from touchline.service.listings.projections import LISTING, LISTINGS, Listing
from touchline.service.listings.queries import MatchFilter
from touchline.service.matches.streams import MATCH, with_copies


class FinishedMatches:
    """It reads the log, and asks the list only to filter: a damaged match is silently missing from that."""

    def __init__(self, kernel: Kernel, wanted: MatchFilter) -> None:
        self._kernel, self._wanted, self._listings = kernel, wanted, kernel.projectors[LISTINGS.name]

    async def ids(self) -> AsyncIterator[str]:
        """In the order in which they ended."""
        kernel, wanted = self._kernel, self._wanted
        position, head = 0, kernel.follower.position
        if filtered := wanted != MatchFilter():
            await self._listings.advancing.complete()  # however long that takes, in a store just copied
        if wanted.manager:
            wanted = replace(
                wanted, manager=await id_of(wanted.manager, kernel.repository.get) or wanted.manager
            )
        while position < head:
            batch = await read_batch(kernel.log, with_copies(MATCH.topics(MatchFinished)), position, head)
            ids = [item.id for item in batch.items]
            listings = await self._listings.find(LISTING, ids) if filtered else {}
            for id in ids:
                if id not in listings or _fits(listings[id], wanted):
                    yield id
            position = batch.until


def _fits(listing: Listing, wanted: MatchFilter) -> bool:
    match = listing.summary
    return (
        wanted.ruleset in (None, match.ruleset)
        and wanted.competition in (None, match.competition)
        and wanted.manager in (None, *map(listing.holder, SIDES))
        and (wanted.since is None or wanted.since <= match.created)
        and (wanted.until is None or match.created < wanted.until)
    )
