"""Finding matches: the list, and a manager's turns and challenges."""

from datetime import datetime
from enum import Enum, auto
from operator import attrgetter
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from touchline.domain.match.model.events import MatchCreated, MatchForked, SeatTaken, accounts_in
from touchline.domain.match.model.sides import SIDES
from touchline.domain.match.model.terms import Status, has_vacancy
from touchline.service.accounts.streams import ACCOUNT, id_of
from touchline.service.identity.authentication import Authenticator
from touchline.service.identity.caller import Caller, account_meant
from touchline.service.kernel.core import Kernel
from touchline.service.kernel.features import Background
from touchline.service.kernel.tables import conditions, milliseconds
from touchline.service.listings.projections import LISTING, LISTINGS, Listing
from touchline.service.listings.views import MatchSummary
from touchline.service.matches.challenges import check_nobody_banned
from touchline.service.matches.presenter import Presenter
from touchline.service.matches.streams import MATCH, get_match
from touchline.service.matches.views import View
from touchline.service.moderation.queries import Masks
from touchline.service.pages import Page
from touchline.service.refusals import Damaged, Forbidden
from touchline.service.store.entries import Logged, Unreadable

_SEATING = frozenset(MATCH.topics(MatchCreated, MatchForked, SeatTaken))

Filters = dict[str, Any]


class Awaited(Enum):
    TURN = auto()
    CHALLENGE = auto()


class MatchFilter(Struct, frozen=True):
    status: Status | None = None
    ruleset: str | None = None
    manager: str | None = None
    is_open: bool | None = None
    opponent: str | None = None
    competition: str | None = None
    since: datetime | None = None
    until: datetime | None = None


class ListingQueries(Background):
    def __init__(
        self, kernel: Kernel, authenticator: Authenticator, presenter: Presenter, masks: Masks
    ) -> None:
        self._repository, self._waiters = kernel.repository, kernel.waiters
        self._authenticator, self._presenter, self._listings = (
            authenticator,
            presenter,
            kernel.projectors[LISTINGS.name],
        )
        self._masks = masks

    async def matches(
        self, caller: Caller, wanted: MatchFilter, cursor: str | None, limit: int
    ) -> Page[MatchSummary]:
        """Newest first. A manager's own include the unlisted ones, and those that he only created."""
        manager = await account_meant(wanted.manager, caller, self._repository.get)
        own = manager is not None and manager == caller.account_id
        status = wanted.status or (Status.WAITING if wanted.is_open else None)
        filters: Filters = {
            "listed = ?": None if own else 1,
            "status = ?": status and status.value,
            "is_open = ?": None if wanted.is_open is None else int(wanted.is_open),
            "ruleset = ?": wanted.ruleset,
            "created >= ?": milliseconds(wanted.since),
            "created < ?": milliseconds(wanted.until),
        }
        by_date = bool(wanted.since or wanted.until)  # an import is older than its place in the log
        before = cursor and int(cursor)
        if by_date and before and (last := await self._listings.select(LISTING, "position = ?", before)):
            filters["(created, position) < (?, ?)"], before = _date_order(last[0]), None
        found: dict[int, Listing] = {}
        for narrow, broad in await self._searches(manager, wanted, caller, own=own):
            where, values = _led_by(narrow, filters | broad, {"position < ?": before})
            dated = "created + 0 DESC, " if any(narrow.values()) else "created DESC, "
            clauses = f"{where} ORDER BY {dated if by_date else ''}position DESC LIMIT ?"
            for listing in await self._listings.select(LISTING, clauses, *values, limit + 1):
                found[listing.position] = listing
        page = sorted(found.values(), key=_date_order if by_date else attrgetter("position"), reverse=True)
        more = str(page[limit - 1].position) if len(page) > limit else None
        hidden = await self._masks.hidden()
        shown = (listing for listing in page[:limit] if own or not listing.is_among(hidden))
        return Page([await self._summary(each, hidden=each.is_among(hidden)) for each in shown], more)

    async def _searches(
        self, manager: str | None, wanted: MatchFilter, caller: Caller, *, own: bool
    ) -> list[tuple[Filters, Filters]]:
        """The narrow and the broad filters for each way of being seated. Each way has its own index."""
        within: Filters = {"competition = ?": wanted.competition}
        if (opponent := wanted.opponent) is None:
            columns = ["home_manager", "away_manager", *(["creator"] if own else [])] if manager else []
            return [({f"{column} = ?": manager}, within) for column in columns] or [(within, {})]
        account = caller.own_account().id if opponent == "me" else await id_of(opponent, self._repository.get)
        searches = []
        for side in SIDES:
            own_seat, other = {f"{side}_manager = ?": manager}, side.opponent
            if account:
                searches.append((own_seat | {f"{other}_manager = ?": account}, within))
            else:
                searches.append((own_seat | within, {f"{other}_ai = ?": opponent}))
        return searches

    async def awaiting(
        self, caller: Caller, awaited: Awaited, cursor: int, limit: int, wait: float
    ) -> Page[View]:
        """Matches that wait for the manager to decide or to answer a challenge, oldest first."""
        manager = caller.own_account().id
        with self._waiters.open(ACCOUNT.stream(manager)) as waiter:

            async def read() -> Page[View]:
                await self._authenticator.identify(caller.token)
                page = await self._awaiting(manager, awaited, cursor, limit)
                if wait and not page.items and awaited is Awaited.TURN:
                    seats = (f"{side}_manager = ? AND ended IS NULL" for side in SIDES)
                    unfinished = [
                        id for seat in seats for id in await self._listings.ids(LISTING, seat, manager)
                    ]
                    if waiter.watch(map(MATCH.stream, unfinished)):
                        waiter.news.set()  # one that was not being watched may have moved on since the query
                return page

            return await waiter.until(read, lambda page: page.items or page.next, wait)

    async def _awaiting(self, manager: str, awaited: Awaited, cursor: int, limit: int) -> Page[View]:
        found: dict[int, Listing] = {}
        for side in SIDES:
            holder = {f"COALESCE({side}_manager, '') = ?": manager if awaited is Awaited.TURN else ""}
            where, values = _led_by({f"{side}_awaited = ?": manager}, holder, {"position > ?": cursor})
            for listing in await self._listings.select(
                LISTING, f"{where} ORDER BY position LIMIT ?", *values, limit + 1
            ):
                found[listing.position] = listing
        due = [found[position] for position in sorted(found)]
        views = []
        for listing in due[:limit]:
            try:
                record = await get_match(self._repository, listing.summary.id)
                if awaited is Awaited.CHALLENGE:
                    await check_nobody_banned(self._repository.get, record)
            except (Damaged, Forbidden):
                continue
            if awaited is Awaited.CHALLENGE and not record.match.result and has_vacancy(record.match.seats):
                views.append(await self._presenter.view_from(record, None))
            for side in SIDES:
                if (
                    awaited is Awaited.TURN
                    and listing.awaited(side) == manager
                    and record.match.decisions[side]
                ):
                    views.append(await self._presenter.view_from(record, side))
        return Page(views, str(due[limit - 1].position) if len(due) > limit else None)

    async def _summary(self, listing: Listing, *, hidden: bool) -> MatchSummary:
        seats = listing.summary.seats
        managers = () if listing.summary.imported else (seats.home.manager, seats.away.manager)
        names = await self._masks.names(managers, hidden=hidden)
        return replace(listing.completed(), seats=names.show(seats))

    def notice(self, logged: list[Logged[Any]]) -> None:
        """Wakes whoever waits for the turns of an account that has just got a seat."""
        for item in logged:
            if item.topic in _SEATING and not isinstance(item.event, Unreadable):
                self._waiters.wake(map(ACCOUNT.stream, accounts_in(item.event.event)))


def _led_by(narrow: Filters, broad: Filters, place: Filters) -> tuple[str, list[Any]]:
    """SQLite would as soon take the index of a broad filter. `IS TRUE` hides those from it."""
    if any(narrow.values()):
        broad = {f"({clause}) IS TRUE": value for clause, value in broad.items()}
    return conditions(narrow | broad | place)


def _date_order(listing: Listing) -> tuple[Any, int]:
    return milliseconds(listing.summary.created), listing.position
