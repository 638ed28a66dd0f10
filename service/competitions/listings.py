"""The lists of competitions, and the projection behind them."""

from collections.abc import Set
from datetime import datetime

from msgspec import Struct
from msgspec.structs import replace

from touchline.domain.competition.model import events
from touchline.domain.competition.model.events import CompetitionEnvelope
from touchline.domain.competition.model.roster import ROSTER_EVENTS, Roster, roster_after
from touchline.domain.competition.model.terms import (
    CompetitionFormat,
    CompetitionStatus,
    CompetitionTerms,
    EntrantStatus,
)
from touchline.domain.competition.view import Organiser, masked_terms
from touchline.domain.match.model.terms import Visibility
from touchline.service.competitions.reading import CompetitionReading
from touchline.service.competitions.stream import COMPETITION
from touchline.service.kernel.core import Kernel
from touchline.service.kernel.projections import Projection
from touchline.service.kernel.tables import Rows, Table, conditions
from touchline.service.matches.callers import Caller, Callers
from touchline.service.matches.presenter import Presenter
from touchline.service.matches.rulings import HOST, Act, HostActed
from touchline.service.pages import Page
from touchline.service.store.entries import Logged


class CompetitionSummary(Struct, frozen=True):
    """A competition in a list, with how many have `entered`. `your_status` is the caller's as an entrant.

    If it is `seeded`, the organiser chose the seed, and so can know the draw and the dice.
    """

    id: str
    name: str
    ruleset: str
    format: CompetitionFormat
    visibility: Visibility
    seeded: bool
    status: CompetitionStatus
    organiser: Organiser
    entered: int
    places_left: int
    round: int
    rounds: int
    winner: str | None
    winner_name: str | None
    your_status: EntrantStatus | None
    created: datetime


class Listing(Struct, frozen=True):
    id: str
    position: int
    created: datetime
    organiser: str
    terms: CompetitionTerms
    entrants: Roster
    named: tuple[str, ...]
    status: CompetitionStatus = CompetitionStatus.OPEN
    round: int = 0
    rounds: int = 0
    winner: str | None = None
    hidden: bool = False

    @property
    def accounts(self) -> set[str]:
        return {self.organiser, *filter(None, (entrant.manager for entrant in self.entrants.values()))}


class Involvement(Struct, frozen=True):
    """An account organises a competition, has entered it or is invited to it."""

    manager: str
    competition: str


LISTING = Table(
    "competitions",
    Listing,
    {
        "position BIGINT NOT NULL": lambda row: row.position,
        "ruleset TEXT NOT NULL": lambda row: row.terms.ruleset,
        "status TEXT NOT NULL": lambda row: row.status.value,
        "listed INTEGER NOT NULL": lambda row: int(
            row.terms.visibility is Visibility.PUBLIC and not row.hidden
        ),
    },
    ["(position)", "(status, position)", "(ruleset, position)"],
)
INVOLVEMENT = Table(
    "involvements",
    Involvement,
    {
        "manager TEXT NOT NULL": lambda row: row.manager,
        "competition TEXT NOT NULL": lambda row: row.competition,
    },
    ["(manager, competition)"],
)


def _apply(logged: Logged[CompetitionEnvelope | HostActed], rows: Rows) -> None:
    if isinstance(act := logged.event, HostActed):
        if act.act in (Act.HIDE, Act.UNHIDE) and (listing := rows.get(LISTING, act.subject)):
            rows.put(LISTING, act.subject, replace(listing, hidden=act.act is Act.HIDE))
        return
    id, before = logged.id, rows.get(LISTING, logged.id)
    if isinstance(event := act.event, events.CompetitionCreated):
        entrants = roster_after({}, event, CompetitionStatus.OPEN)
        after = Listing(
            id, logged.position, act.time, event.organiser, event.terms, entrants, tuple(entrants)
        )
    elif before:
        after = _follow(before, event)
    else:
        return
    rows.put(LISTING, id, after)
    for manager in after.accounts ^ (before.accounts if before else set()):
        rows.put(
            INVOLVEMENT, f"{manager}/{id}", Involvement(manager, id) if manager in after.accounts else None
        )


def _follow(listing: Listing, event: events.CompetitionEvent) -> Listing:
    listing = replace(listing, entrants=roster_after(listing.entrants, event, listing.status))
    match event:
        case events.DrawMade(fixtures=fixtures):
            return replace(listing, status=CompetitionStatus.RUNNING, rounds=fixtures[-1].round)
        case events.RoundStarted(round):
            return replace(listing, round=round)
        case events.ReplayOrdered():
            return replace(listing, status=CompetitionStatus.RUNNING, winner=None)
        case events.CompetitionFinished(winner):
            return replace(listing, status=CompetitionStatus.FINISHED, winner=winner)
        case events.CompetitionCancelled():
            return replace(listing, status=CompetitionStatus.CANCELLED)
    return listing


_PROGRESS = (
    events.RoundStarted,
    events.ReplayOrdered,
    events.CompetitionFinished,
    events.CompetitionCancelled,
)
COMPETITION_LISTINGS = Projection(
    name="competitions",
    version=2,
    topics=COMPETITION.topics(*ROSTER_EVENTS, *_PROGRESS) + HOST.topics(HostActed),
    tables=[LISTING, INVOLVEMENT],
    apply=_apply,
)

_INVOLVED = f"""id IN (
    SELECT competition FROM {INVOLVEMENT.name} WHERE generation = {LISTING.name}.generation AND manager = ?
)"""


class CompetitionDirectory:
    def __init__(
        self, kernel: Kernel, callers: Callers, presenter: Presenter, reading: CompetitionReading
    ) -> None:
        self._listings = kernel.projectors[COMPETITION_LISTINGS.name]
        self._callers, self._presenter, self._reading = callers, presenter, reading

    async def competitions(
        self,
        caller: Caller,
        status: CompetitionStatus | None,
        ruleset: str | None,
        who: str | None,
        cursor: str | None,
        limit: int,
    ) -> Page[CompetitionSummary]:
        """Newest first. A manager's own include the unlisted ones."""
        manager = await self._callers.account_meant(who, caller)
        filters = {
            "listed = ?": None if manager and manager == caller.manager else 1,
            "status = ?": status and status.value,
            "ruleset = ?": ruleset,
            _INVOLVED: manager,
            "position < ?": cursor and int(cursor),
        }
        where, values = conditions(filters)
        found = await self._listings.select(
            LISTING, f"{where} ORDER BY position DESC LIMIT ?", *values, limit + 1
        )
        more = str(found[limit - 1].position) if len(found) > limit else None
        hidden = await self._presenter.hidden()
        return Page([await self._summary(each, caller, hidden) for each in found[:limit]], more)

    async def unfinished_of(self, manager: str) -> list[str]:
        """The ids of those that an account organises, has entered or is invited to."""
        unfinished = (CompetitionStatus.OPEN.value, CompetitionStatus.RUNNING.value)
        return await self._listings.ids(LISTING, f"status IN (?, ?) AND {_INVOLVED}", *unfinished, manager)

    async def _summary(self, listing: Listing, caller: Caller, hidden: Set[str]) -> CompetitionSummary:
        entrants, terms = listing.entrants.values(), listing.terms
        winner = listing.entrants[listing.winner] if listing.winner else None
        accounts = (listing.organiser, winner.manager if winner else None)
        names = await self._presenter.names(accounts, hidden=listing.id in hidden)
        taken = len(listing.entrants.keys() - set(listing.named))
        return CompetitionSummary(
            id=listing.id,
            name=masked_terms(terms, names).name,
            ruleset=terms.ruleset,
            format=terms.format,
            visibility=terms.visibility,
            seeded=terms.seeded,
            status=listing.status,
            organiser=await self._reading.organiser(listing.organiser, names),
            entered=sum(entrant.is_in for entrant in entrants),
            places_left=terms.places - taken if listing.status is CompetitionStatus.OPEN else 0,
            round=listing.round,
            rounds=listing.rounds,
            winner=listing.winner,
            winner_name=names.of(winner.name, winner.manager) if winner else None,
            your_status=next((e.status for e in entrants if e.manager and e.manager == caller.manager), None),
            created=listing.created,
        )
