"""Reading one competition, and listing them. Tables are derived on demand."""

from collections.abc import AsyncGenerator, Sequence, Set
from contextlib import suppress
from functools import partial

from touchline.domain.competition.model.events import CompetitionEnvelope
from touchline.domain.competition.model.fixtures import Fixture
from touchline.domain.competition.model.players import PlayerRecord, offenders, scorers
from touchline.domain.competition.model.state import Competition
from touchline.domain.competition.model.table import TableRow
from touchline.domain.competition.model.terms import (
    CompetitionStatus,
)
from touchline.domain.competition.report import RoundReport, round_to_report
from touchline.domain.competition.rules.selection import has_sheet, kept
from touchline.domain.competition.view import (
    BracketRound,
    CompetitionView,
    FixtureView,
    Organiser,
    bracket_of,
    fixture_view,
    masked_events,
    masked_terms,
    table_view,
    view_of,
)
from touchline.domain.games import AnyCommand
from touchline.domain.match.model.commands import Command
from touchline.domain.match.model.secrecy import HIDDEN, Names
from touchline.domain.match.model.sides import Pair
from touchline.service.competitions.projections import COMPETITION_LISTINGS, INVOLVEMENT, LISTING, Listing
from touchline.service.competitions.streams import COMPETITION, find_competition
from touchline.service.competitions.views import CompetitionEvents, CompetitionSummary
from touchline.service.identity.caller import Caller, account_meant
from touchline.service.kernel.core import Kernel
from touchline.service.kernel.tables import conditions
from touchline.service.matches.streams import get_match
from touchline.service.moderation.queries import Masks
from touchline.service.pages import Page, page_of
from touchline.service.refusals import Damaged, Forbidden, beyond_the_log
from touchline.service.reviews.queries import ReviewQueries

_STREAM_PAGE = 200


class CompetitionQueries:
    def __init__(self, kernel: Kernel, masks: Masks, reviews: ReviewQueries) -> None:
        self._reviews = reviews
        self._repository, self._waiters, self._masks = kernel.repository, kernel.waiters, masks

    async def view(
        self, id: str, caller: Caller, after: int | None = None, wait: float = 0
    ) -> CompetitionView:
        """With `after`, it waits for a later version. Even a finished competition may be corrected."""
        if after is None:
            return await self.present(await self._get(id), caller)
        with self._waiters.open(COMPETITION.stream(id)) as waiter:
            competition = await waiter.until(partial(self._get, id), lambda now: now.version > after, wait)
        return await self.present(competition, caller)

    async def present(self, competition: Competition, caller: Caller) -> CompetitionView:
        names = await self._names(competition)
        return view_of(
            competition, await self.organiser(competition.created.organiser, names), caller.account_id, names
        )

    async def organiser(self, id: str, names: Names) -> Organiser:
        return Organiser(id, HIDDEN if names.hidden else await self._masks.name_of(id), names.handle(id))

    async def fixtures(
        self,
        id: str,
        round: int | None,
        entrant: str | None,
        match: str | None,
        set_aside: str | None,
        cursor: str | None,
        limit: int,
    ) -> Page[FixtureView]:
        competition = await self._get(id)
        wanted = [
            fixture
            for fixture in competition.fixtures.values()
            if round in (None, fixture.round)
            and match in (None, fixture.match)
            and set_aside in (None, *fixture.earlier_matches)
            and (entrant is None or fixture.side_of(entrant))
        ]
        page = page_of(wanted, cursor, limit)
        return Page(await self._live(competition, page.items), page.next)

    async def table(self, id: str) -> Page[TableRow]:
        return Page(table_view(*await self._open(id)), None)

    async def report(self, id: str, round: int | None) -> str:
        competition, names = await self._open(id)
        report, openings = RoundReport(competition, round_to_report(competition, round), names), {}
        for match in report.matches:
            with suppress(Damaged):
                openings[match] = await self._reviews.opening(match)
        return report.markdown(openings)

    async def carry_over(self, id: str, caller: Caller, match: str | None) -> Page[AnyCommand]:
        """What the caller last handed in, fitted to a coming match of theirs: by default the next."""
        competition, account = await self._get(id), caller.own_account().id
        if not (own := competition.entrant_of(account)):
            raise Forbidden("not_an_entrant", "Your account has not entered this competition.")
        for fixture in competition.fixtures.values():
            side = fixture.side_of(own.id)
            if side and fixture.match and match in (None, fixture.match) and competition.is_playing(fixture):
                coming = (await get_match(self._repository, fixture.match)).match
                earlier = kept(coming.rules, (), await self.hand_ins(id, account))
                return Page(list(coming.rules.carry_over(coming.game, side, earlier)), None)
        return Page([], None)

    async def hand_ins(self, id: str, account: str | None) -> list[Sequence[Command]]:
        """What an account has handed in for finished matches, from the latest back to its last sheet."""
        competition, found = await self._get(id), list[Sequence[Command]]()
        entrant = competition.entrant_of(account)
        for earlier, side in competition.hand_ins.get(entrant.id, ()) if entrant else ():
            with suppress(Damaged):
                match = (await get_match(self._repository, earlier)).match
                found.append(match.handed_in[side])
                if has_sheet(match.rules, found[-1]):
                    break
        return found

    async def bracket(self, id: str) -> Page[BracketRound]:
        competition = await self._get(id)
        ties = [fixture for fixture in competition.fixtures.values() if fixture.is_tie]
        return Page(bracket_of(await self._live(competition, ties), competition.rounds), None)

    async def scorers(self, id: str, cursor: str | None, limit: int) -> Page[PlayerRecord]:
        return page_of(scorers((await self._get(id)).player_records), cursor, limit)

    async def discipline(self, id: str, cursor: str | None, limit: int) -> Page[PlayerRecord]:
        return page_of(offenders((await self._get(id)).player_records), cursor, limit)

    async def events(self, id: str, after: int, limit: int) -> CompetitionEvents:
        competition = await self._get(id)
        until = min(competition.version, after + limit)
        return CompetitionEvents(
            await self._events(competition, after, until), until if until < competition.version else None
        )

    async def follow(
        self, id: str, after: int, heartbeat: float
    ) -> AsyncGenerator[list[CompetitionEnvelope]] | None:
        """Events as they are committed, and none after each quiet `heartbeat`; or None after the last."""
        competition = await self._get(id)
        if after > competition.version:
            raise beyond_the_log(f"It has {competition.version} events, and you ask to go on after {after}")
        if competition.status.is_over and after == competition.version:
            return None
        self._waiters.capacity.check()

        async def batches(seq: int) -> AsyncGenerator[list[CompetitionEnvelope]]:
            with self._waiters.open(COMPETITION.stream(id)) as waiter:
                while not self._waiters.closing:
                    now = await waiter.until(partial(self._get, id), partial(_has_news, seq), heartbeat)
                    if now.status.is_over and seq == now.version:
                        return
                    before, seq = seq, min(now.version, seq + _STREAM_PAGE)
                    yield await self._events(now, before, seq)

        return batches(after)

    async def _get(self, id: str) -> Competition:
        return await find_competition(self._repository.get, id)

    async def _open(self, id: str) -> tuple[Competition, Names]:
        competition = await self._get(id)
        return competition, await self._names(competition)

    async def _names(self, competition: Competition) -> Names:
        hidden = await self._masks.any_hidden(competition.id)
        return await self._masks.names(competition.accounts, hidden=hidden)

    async def _live(self, competition: Competition, fixtures: list[Fixture]) -> list[FixtureView]:
        names, scores = await self._names(competition), dict[str, Pair[int]]()
        for fixture in fixtures:
            if fixture.match and competition.is_playing(fixture):
                with suppress(Damaged):
                    scores[fixture.id] = (await get_match(self._repository, fixture.match)).match.score
        return [fixture_view(competition, fixture, names, scores.get(fixture.id)) for fixture in fixtures]

    async def _events(self, competition: Competition, after: int, until: int) -> list[CompetitionEnvelope]:
        envelopes = await self._repository.events(COMPETITION, competition.id, after, until)
        return masked_events(envelopes, await self._names(competition))


def _has_news(after: int, competition: Competition) -> bool:
    return competition.version > after or competition.status.is_over


_INVOLVED = f"""id IN (
    SELECT competition FROM {INVOLVEMENT.name} WHERE generation = {LISTING.name}.generation AND manager = ?
)"""


class CompetitionListQueries:
    def __init__(self, kernel: Kernel, masks: Masks, queries: CompetitionQueries) -> None:
        self._listings = kernel.projectors[COMPETITION_LISTINGS.name]
        self._repository, self._masks, self._queries = kernel.repository, masks, queries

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
        manager = await account_meant(who, caller, self._repository.get)
        filters = {
            "listed = ?": None if manager and manager == caller.account_id else 1,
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
        hidden = await self._masks.hidden()
        return Page([await self._summary(each, caller, hidden) for each in found[:limit]], more)

    async def unfinished_of(self, manager: str) -> list[str]:
        """The ids of those that an account organises, has entered or is invited to."""
        unfinished = (CompetitionStatus.OPEN.value, CompetitionStatus.RUNNING.value)
        return await self._listings.ids(LISTING, f"status IN (?, ?) AND {_INVOLVED}", *unfinished, manager)

    async def _summary(self, listing: Listing, caller: Caller, hidden: Set[str]) -> CompetitionSummary:
        entrants, terms = listing.entrants.values(), listing.terms
        winner = listing.entrants[listing.winner] if listing.winner else None
        accounts = (listing.organiser, winner.manager if winner else None)
        names = await self._masks.names(accounts, hidden=listing.id in hidden)
        taken = len(listing.entrants.keys() - set(listing.named))
        return CompetitionSummary(
            id=listing.id,
            name=masked_terms(terms, names).name,
            ruleset=terms.ruleset,
            format=terms.format,
            visibility=terms.visibility,
            seeded=terms.seeded,
            status=listing.status,
            organiser=await self._queries.organiser(listing.organiser, names),
            entered=sum(entrant.is_in for entrant in entrants),
            places_left=terms.places - taken if listing.status is CompetitionStatus.OPEN else 0,
            round=listing.round,
            rounds=listing.rounds,
            winner=listing.winner,
            winner_name=names.of(winner.name, winner.manager) if winner else None,
            your_status=next(
                (e.status for e in entrants if e.manager and e.manager == caller.account_id), None
            ),
            created=listing.created,
        )
