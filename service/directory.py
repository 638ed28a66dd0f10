"""Reads across matches: the list, a manager's turns, the standings and the global feed."""

import time
from datetime import datetime
from functools import partial
from typing import Any, Generic, TypeVar

from msgspec import Struct

from touchline.domain.games import EVENT_TYPES
from touchline.domain.match.events import Event
from touchline.domain.match.secrecy import SPECTATOR, Viewer, redact
from touchline.domain.match.sides import SIDES, Side
from touchline.domain.match.terms import Status
from touchline.domain.match.view import MatchView, view_of
from touchline.service.access.accounts import Accounts
from touchline.service.projections import listings, standings
from touchline.service.projections.listings import Listing, MatchSummary
from touchline.service.projections.projector import Projector
from touchline.service.projections.standings import Standing
from touchline.service.repository import Repository
from touchline.service.store.database import Sql
from touchline.service.store.entries import owner_of
from touchline.service.store.log import Log
from touchline.service.store.mapper import topics_of
from touchline.service.watchers import EVERYTHING, Watchers

T = TypeVar("T")
E = TypeVar("E", bound=Event)

_FEED_TOPICS = topics_of(EVENT_TYPES, copies=False)
_FEED_SCAN = 1_000
_FEED_SCANS = 20
"""A page gives up looking for public events after this many scans, and says where to go on."""


class Page(Struct, Generic[T], frozen=True):
    """Part of a list. Pass `next` as `cursor` for the rest; it is null at the end."""

    items: list[T]
    next: str | None


class FeedItem(Struct, Generic[E], frozen=True):
    """An event of a public match, as a spectator saw it during play, and its place in the global feed."""

    cursor: str
    match: str
    seq: int
    time: datetime
    event: E
    receipt: str


class Feed(Struct, Generic[E], frozen=True):
    """Part of the global feed. Go on from `cursor`, now if `next` is set and later if it is null."""

    items: list[FeedItem[E]]
    next: str | None
    cursor: str


class MatchFilter(Struct, frozen=True):
    status: Status | None = None
    ruleset: str | None = None
    manager: str | None = None
    with_unlisted: bool = False


class Directory:
    def __init__(
        self, log: Log, projector: Projector, repository: Repository, accounts: Accounts, watchers: Watchers
    ) -> None:
        self._log, self._projector, self._repository = log, projector, repository
        self._accounts, self._watchers = accounts, watchers

    async def matches(self, wanted: MatchFilter, cursor: int | None, limit: int) -> Page[MatchSummary]:
        """Newest first."""
        conditions: dict[str, list[Any]] = {"1 = 1" if wanted.with_unlisted else "listed = 1": []}
        if wanted.status:
            conditions["status = ?"] = [wanted.status.value]
        if wanted.ruleset:
            conditions["ruleset = ?"] = [wanted.ruleset]
        if wanted.manager:
            conditions["(home_manager = ? OR away_manager = ?)"] = [wanted.manager] * 2
        if cursor is not None:
            conditions["position < ?"] = [cursor]
        clauses = f"{' AND '.join(conditions)} ORDER BY position DESC LIMIT ?"
        parameters = [*(value for values in conditions.values() for value in values), limit + 1]
        found = await self._projector.query(lambda sql: listings.select(sql, clauses, parameters))
        more = str(found[limit - 1].position) if len(found) > limit else None
        return Page([listing.summary for listing in found[:limit]], more)

    async def standings(self, ruleset: str | None, cursor: int, limit: int) -> Page[Standing]:
        found = await self._projector.query(lambda sql: standings.table(sql, ruleset, cursor, limit + 1))
        return Page(found[:limit], str(cursor + limit) if len(found) > limit else None)

    async def turns(self, token: str, cursor: int, limit: int, wait: float) -> Page[MatchView[Any, Any]]:
        """The view from each seat where the manager must decide, oldest match first. Waits for one."""
        deadline = time.monotonic() + wait
        with self._watchers.watch() as watch:
            while True:
                manager = (await self._accounts.authenticate(token)).id
                unfinished = await self._unfinished(manager, cursor)
                page = await self._turns_in(unfinished, manager, limit)
                if page.items or page.next:
                    return page
                # A match that was not being watched may have moved on since the query.
                unwatched = wait > 0 and watch.extend(
                    [manager, *(listing.summary.id for listing in unfinished)]
                )
                if not unwatched and not await watch.wait(deadline - time.monotonic()):
                    return page

    async def feed(self, cursor: int, limit: int, wait: float) -> Feed[Any]:
        deadline = time.monotonic() + wait
        with self._watchers.watch(EVERYTHING) as watch:
            while True:
                feed = await self._feed_page(cursor, limit)
                if feed.items or feed.next or not await watch.wait(deadline - time.monotonic()):
                    return feed
                cursor = int(feed.cursor)

    async def _unfinished(self, manager: str, after: int) -> list[Listing]:
        seated = " OR ".join(f"({side}_manager = ? AND status IN ('waiting', 'playing'))" for side in SIDES)
        clauses = f"({seated}) AND position > ? ORDER BY position"
        return await self._projector.query(
            lambda sql: listings.select(sql, clauses, [manager, manager, after])
        )

    async def _turns_in(self, matches: list[Listing], manager: str, limit: int) -> Page[MatchView[Any, Any]]:
        def sides(listing: Listing) -> list[Side]:
            return [s for s in SIDES if listing.turns[s] and listing.summary.seats[s].manager == manager]

        due = [listing for listing in matches if sides(listing)]
        views = []
        for listing in due[:limit]:
            record = (await self._repository.get(listing.summary.id)).record
            views += [
                view_of(record, Viewer(side)) for side in sides(listing) if record.match.decisions[side]
            ]
        return Page(views, str(due[limit - 1].position) if len(due) > limit else None)

    async def _feed_page(self, cursor: int, limit: int) -> Feed[Any]:
        """Stops where the projections have reached, because they say which matches are public."""
        await self._projector.catch_up()
        head = self._projector.position
        items: list[FeedItem[Any]] = []
        for _ in range(_FEED_SCANS):
            if cursor >= head or len(items) > limit:
                break
            found, cursor = await self._projector.read(partial(self._scan, cursor, head))
            items += found
        if len(items) > limit:
            return Feed(items[:limit], items[limit - 1].cursor, items[limit - 1].cursor)
        return Feed(items, str(cursor) if cursor < head else None, str(cursor))

    def _scan(self, after: int, head: int, sql: Sql) -> tuple[list[FeedItem[Any]], int]:
        """Blocks. The public events in the next stretch of the log, and where that stretch ends."""
        logged = self._log.scan(after, _FEED_SCAN, _FEED_TOPICS, stop=head)
        matches = listings.load(sql, {owner_of(item.entry.originator_id) for item in logged})
        items = []
        for item in logged:
            match, envelope = owner_of(item.entry.originator_id), item.entry.payload
            if match in matches and matches[match].listed:
                event = redact(envelope.event, SPECTATOR)
                items.append(
                    FeedItem(str(item.position), match, envelope.seq, envelope.time, event, envelope.receipt)
                )
        return items, logged[-1].position if len(logged) == _FEED_SCAN else head
