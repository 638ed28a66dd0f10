"""The global feed. Its latest items are read once, for all who wait."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator, Set
from itertools import islice
from typing import Any

from msgspec.structs import replace

from touchline.domain.match.model.events import SeatTaken, accounts_in
from touchline.domain.match.model.secrecy import SPECTATOR, Viewer, redact
from touchline.service.feed.search import FeedFilter, FeedIndex
from touchline.service.feed.views import Feed, FeedItem
from touchline.service.identity.caller import Caller, account_meant
from touchline.service.kernel.core import Kernel
from touchline.service.kernel.damage import set_aside
from touchline.service.kernel.features import Background
from touchline.service.listings.projections import LISTING, LISTINGS, Listing
from touchline.service.moderation.queries import Masks
from touchline.service.refusals import beyond_the_log
from touchline.service.store.entries import Unreadable
from touchline.service.store.poller import Poller

_NEWS = "feed"
_EVERYTHING = FeedFilter()
_TAIL = 5_000
_SCANS = 10
"""A page gives up looking for public events after this many scans, and says where to go on."""
_INTERVAL = 60


_Found = tuple[FeedItem[Any], Listing]


class FeedQueries(Background):
    """Keeps a tail of every item after the position `_start`, up to `_end`. It grows only on demand."""

    def __init__(self, kernel: Kernel, index: FeedIndex, masks: Masks) -> None:
        self._index, self._waiters, self._follower = index, kernel.waiters, kernel.follower
        self._listings = kernel.projectors[LISTINGS.name]
        self._repository, self._masks = kernel.repository, masks
        self._tail: list[_Found] = []
        self._start = self._end = kernel.follower.position
        self._poller = Poller("feed", self._extend, _INTERVAL)
        self.pollers = [self._poller]

    async def page(
        self, caller: Caller, wanted: FeedFilter, start: int | None, limit: int, wait: float
    ) -> Feed[Any]:
        """With no `start`, it begins now. The filter's manager may be a handle, or `me`."""
        cursor = self._follower.position if start is None else start
        wanted = replace(wanted, manager=await account_meant(wanted.manager, caller, self._repository.get))
        if cursor > self._follower.position:
            await self._follower.poller.complete()
            if cursor > self._follower.position:
                raise beyond_the_log(f"The log ends at {self._follower.position}, before the cursor {cursor}")

        async def read() -> Feed[Any]:
            nonlocal cursor
            feed = await self._page(wanted, cursor, limit)
            cursor = int(feed.cursor)
            return replace(feed, items=[await self._masked(item) for item in feed.items])

        with self._waiters.open(_NEWS) as waiter:
            return await waiter.until(read, lambda feed: feed.items or feed.next, wait)

    async def _page(self, wanted: FeedFilter, cursor: int, limit: int) -> Feed[Any]:
        await self._poller.complete()
        items, hidden = list[FeedItem[Any]](), await self._masks.hidden()
        for _ in range(_SCANS):
            if cursor >= self._start:
                first = bisect_right(self._tail, cursor, key=lambda found: int(found[0].cursor))
                items += islice(_admitted(wanted, hidden, self._tail[first:]), limit + 1)
                cursor = max(cursor, self._end)
                break
            if len(items) <= limit:
                found, cursor = await self._scan(wanted, cursor, self._start)
                items += _admitted(wanted, hidden, found)
        if len(items) > limit:
            return Feed(items[:limit], items[limit - 1].cursor, items[limit - 1].cursor)
        return Feed(items, str(cursor) if cursor < self._end else None, str(cursor))

    async def _masked(self, item: FeedItem[Any]) -> FeedItem[Any]:
        """Not before it is sent, since the host may rename an account whose matches are in the tail."""
        if not (managers := accounts_in(item.event)):
            return item
        return replace(item, event=redact(item.event, Viewer(names=await self._masks.names(managers))))

    def notice(self, logged: object) -> None:
        if _NEWS in self._waiters.by_stream:
            self._poller.nudge()

    async def _extend(self) -> None:
        await self._follower.pass_own_commits()
        head = self._follower.position
        if self._end >= head or _NEWS not in self._waiters.by_stream:
            return
        found, reached = await self._scan(_EVERYTHING, self._end, head)
        self._tail, self._end = _reseated(self._tail, found) + found, head
        if reached < head:  # too far behind to be worth keeping
            self._tail, self._start = [], head
        elif len(self._tail) > _TAIL:
            self._tail, self._start = self._tail[-_TAIL:], int(self._tail[-_TAIL - 1][0].cursor)
        if found or reached < head:
            self._waiters.wake([_NEWS])

    async def _scan(self, wanted: FeedFilter, after: int, head: int) -> tuple[list[_Found], int]:
        """The public events in the next part of the log, and where that part ends."""
        batch = await self._index.search(wanted, after, head)
        listings = await self._listings.find(LISTING, {item.id for item in batch.items})
        items = []
        for item in batch.items:
            envelope = item.event
            if isinstance(envelope, Unreadable):
                set_aside(item.stream, envelope.reason)
            elif item.id in listings and listings[item.id].public:
                event = redact(envelope.event, SPECTATOR)
                shown = FeedItem(
                    str(item.position), item.id, envelope.seq, envelope.time, event, envelope.receipt
                )
                items.append((shown, listings[item.id]))
        return items, batch.until


def _reseated(earlier: list[_Found], news: list[_Found]) -> list[_Found]:
    """A match's earlier events belong to whoever has since taken a seat in it, as they do in the index."""
    joined = {item.match: listing for item, listing in news if isinstance(item.event, SeatTaken)}
    return [(item, joined.get(item.match, listing)) for item, listing in earlier] if joined else earlier


def _admitted(wanted: FeedFilter, hidden: Set[str], found: Iterable[_Found]) -> Iterator[FeedItem[Any]]:
    for item, listing in found:
        if wanted.admits(item.event, listing) and not listing.is_among(hidden):
            yield item
