"""Finds the events that a filtered feed wants, without reading the rest of the log."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from msgspec import Struct

from touchline.domain.games import EVENT_TYPES
from touchline.service.feed.projections import BLOCK, FEED_INDEX, INDEXED, POSTINGS
from touchline.service.kernel.core import Kernel
from touchline.service.kernel.subscriptions import read_batch
from touchline.service.kernel.tables import conditions
from touchline.service.listings.projections import LISTING, LISTINGS, Listing
from touchline.service.matches.streams import MATCH
from touchline.service.store.application import ROWS
from touchline.service.store.entries import Batch, Logged
from touchline.service.store.sql import marks

_AT_ONCE = 200
"""Rows of the index that one search reads."""
_NEW_MATCHES = 20
"""Matches that one search takes on, besides those that were in play at its start."""


class FeedFilter(Struct, frozen=True):
    """`manager` is the id of an account that has a seat."""

    types: frozenset[type] = frozenset(EVENT_TYPES)
    manager: str | None = None
    competition: str | None = None

    def admits(self, event: object, listing: Listing) -> bool:
        summary = listing.summary
        return (
            type(event) in self.types
            and self.competition in (None, summary.competition)
            and self.manager in (None, summary.seats.home.holder, summary.seats.away.holder)
        )


class FeedIndex:
    def __init__(self, kernel: Kernel) -> None:
        self._log, self._listings = kernel.log, kernel.projectors[LISTINGS.name]
        self._postings = kernel.projectors[FEED_INDEX.name]

    async def search(self, wanted: FeedFilter, after: int, head: int) -> Batch:
        """All that may be wanted from the next part of the log."""
        topics = MATCH.topics(*wanted.types)
        if wanted.manager or wanted.competition:
            return await self._by_match(wanted, topics, after, head)
        if INDEXED.issuperset(topics):
            return await self._by_topic(topics, after, head)
        return await read_batch(self._log, topics, after, head)

    async def _by_topic(self, topics: Sequence[str], after: int, head: int) -> Batch:
        clauses = f"topic IN ({marks(topics)}) AND block BETWEEN ? AND ? ORDER BY block LIMIT {_AT_ONCE}"
        rows = await self._postings.select(POSTINGS, clauses, *topics, (after + 1) // BLOCK, head // BLOCK)
        until = head if len(rows) < _AT_ONCE else rows[-1].block * BLOCK - 1
        found = sorted(position for row in rows for position in row.positions if after < position <= until)
        if len(found) > ROWS:
            found, until = found[:ROWS], found[ROWS - 1]
        return Batch(await self._log.readers.run(lambda: self._log.store.at(found)) if found else [], until)

    async def _by_match(self, wanted: FeedFilter, topics: Sequence[str], after: int, head: int) -> Batch:
        filters = {
            "competition = ?": wanted.competition,
            "(home_manager = ? OR away_manager = ?)": wanted.manager,
        }
        whose, values = conditions({"listed = ?": 1, **filters})
        later = f"{whose} AND position > ? ORDER BY position LIMIT {_NEW_MATCHES + 1}"
        coming = await self._listings.select(LISTING, later, *values, after)
        until = min(head, coming[-1].position - 1) if len(coming) > _NEW_MATCHES else head
        live = f"{whose} AND position <= ? AND (ended IS NULL OR ended > ?)"
        streams = [MATCH.stream(id) for id in await self._listings.ids(LISTING, live, *values, until, after)]
        found = list[Logged[Any]]()
        for start in range(0, len(streams), _AT_ONCE):
            scan = partial(
                self._log.store.scan_streams, streams[start : start + _AT_ONCE], after, until, topics
            )
            batch = await self._log.readers.run(scan)
            found, until = found + batch.items, batch.until
        return Batch(
            sorted((item for item in found if item.position <= until), key=lambda item: item.position), until
        )
