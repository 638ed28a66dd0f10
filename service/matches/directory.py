"""Finding matches: the list, and a manager's turns."""

from typing import Any

from touchline.domain.match.events import MatchCreated, MatchForked, SeatTaken
from touchline.domain.match.secrecy import Viewer
from touchline.domain.match.sides import SIDES
from touchline.domain.match.terms import Status
from touchline.domain.match.view import view_of
from touchline.service.accounts.use_cases import ACCOUNT
from touchline.service.kernel.core import Kernel
from touchline.service.matches.answers import View
from touchline.service.matches.callers import Caller, Callers
from touchline.service.matches.listings import LISTING, LISTINGS, MatchSummary
from touchline.service.matches.stream import MATCH, get_match
from touchline.service.pages import Page
from touchline.service.refusals import Damaged
from touchline.service.store.entries import Logged, Unreadable

_SEATING = frozenset(MATCH.topics(MatchCreated, MatchForked, SeatTaken))
_UNFINISHED = " OR ".join(f"({side}_manager = ? AND status IN ('waiting', 'playing'))" for side in SIDES)


class Directory:
    def __init__(self, kernel: Kernel, callers: Callers) -> None:
        self._repository, self._waiters, self._callers = kernel.repository, kernel.waiters, callers
        self._listings = kernel.projectors[LISTINGS.name]
        kernel.follower.listeners.append(self._wake_the_newly_seated)

    async def matches(
        self,
        caller: Caller,
        status: Status | None,
        ruleset: str | None,
        manager: str | None,
        cursor: str | None,
        limit: int,
    ) -> Page[MatchSummary]:
        """Newest first. A manager who asks for his own gets the unlisted ones too."""
        manager = caller.own_account().id if manager == "me" else manager
        filters = {
            "listed = ?": None if manager and manager == caller.manager else 1,
            "status = ?": status and status.value,
            "ruleset = ?": ruleset,
            "(home_manager = ? OR away_manager = ?)": manager,
            "position < ?": cursor and int(cursor),
        }
        given = {clause: value for clause, value in filters.items() if value is not None}
        values = [value for clause, value in given.items() for _ in range(clause.count("?"))]
        clauses = f"{' AND '.join(given)} ORDER BY position DESC LIMIT ?"
        found = await self._listings.select(LISTING, clauses, *values, limit + 1)
        more = str(found[limit - 1].position) if len(found) > limit else None
        return Page([listing.summary for listing in found[:limit]], more)

    async def turns(self, caller: Caller, cursor: int, limit: int, wait: float) -> Page[View]:
        """The view from each seat where the manager must decide, oldest match first. Waits for one."""
        manager = caller.own_account().id
        with self._waiters.open(ACCOUNT.stream(manager)) as waiter:

            async def read() -> Page[View]:
                await self._callers.identify(caller.token)
                page = await self._turns(manager, cursor, limit)
                if wait and not page.items:
                    unfinished = await self._listings.ids(LISTING, f"({_UNFINISHED})", manager, manager)
                    if waiter.watch(map(MATCH.stream, unfinished)):
                        waiter.news.set()  # one that was not being watched may have moved on since the query
                return page

            return await waiter.until(read, lambda page: page.items or page.next, wait)

    async def _turns(self, manager: str, cursor: int, limit: int) -> Page[View]:
        clauses = "(home_awaited = ? OR away_awaited = ?) AND position > ? ORDER BY position LIMIT ?"
        due = await self._listings.select(LISTING, clauses, manager, manager, cursor, limit + 1)
        views = []
        for listing in due[:limit]:
            try:
                record = await get_match(self._repository, listing.summary.id)
            except Damaged:
                continue
            sides = [s for s in SIDES if listing.awaited(s) == manager and record.match.decisions[s]]
            views += [view_of(record, Viewer(side)) for side in sides]
        return Page(views, str(due[limit - 1].position) if len(due) > limit else None)

    def _wake_the_newly_seated(self, logged: list[Logged[Any]]) -> None:
        """Whoever waits for an account's turns learns of its new match this way."""
        for item in logged:
            if item.topic in _SEATING and not isinstance(item.event, Unreadable):
                event = item.event.event
                seated = [event] if isinstance(event, SeatTaken) else [event.seats.home, event.seats.away]
                self._waiters.wake(ACCOUNT.stream(seat.manager) for seat in seated if seat.manager)
