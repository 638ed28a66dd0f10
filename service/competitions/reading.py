"""Reading one competition. Its tables are derived on demand, and kept while it stays the same."""

from collections.abc import AsyncGenerator, AsyncIterator
from contextlib import suppress
from functools import partial

from msgspec import Struct

from touchline.domain.competition.audit.export import statement_of, write_header
from touchline.domain.competition.model.events import CompetitionEnvelope
from touchline.domain.competition.model.fixtures import Fixture
from touchline.domain.competition.model.players import PlayerRecord, offenders, scorers
from touchline.domain.competition.model.state import Competition
from touchline.domain.competition.model.table import TableRow
from touchline.domain.competition.view import (
    BracketRound,
    CompetitionView,
    FixtureView,
    Organiser,
    bracket_of,
    fixture_view,
    masked_events,
    table_view,
    view_of,
)
from touchline.domain.match.model.secrecy import HIDDEN, Names
from touchline.domain.match.model.sides import Pair
from touchline.service.audit.archive import AccessCheck, Archive
from touchline.service.competitions.stream import COMPETITION, find_competition, secret_of
from touchline.service.kernel.core import Kernel
from touchline.service.matches.callers import Caller
from touchline.service.matches.presenter import Presenter
from touchline.service.matches.reading import beyond_the_log
from touchline.service.matches.stream import get_match
from touchline.service.packs.use_cases import Packs
from touchline.service.pages import Page, page_of
from touchline.service.refusals import Damaged
from touchline.service.signing.notary import Notary

_STREAM_PAGE = 200


class CompetitionEvents(Struct, frozen=True):
    """Part of a competition's events. Pass `next` as `after` for the rest; it is null at the end."""

    items: list[CompetitionEnvelope]
    next: int | None


class CompetitionReading:
    def __init__(
        self,
        kernel: Kernel,
        presenter: Presenter,
        packs: Packs,
        archive: Archive,
        notary: Notary,
        check_access: AccessCheck[Competition],
    ) -> None:
        self._repository, self._waiters = kernel.repository, kernel.waiters
        self._presenter, self._packs, self._archive, self._notary = presenter, packs, archive, notary
        self._check_access = check_access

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
            competition, await self.organiser(competition.created.organiser, names), caller.manager, names
        )

    async def organiser(self, id: str, names: Names) -> Organiser:
        return Organiser(id, HIDDEN if names.hidden else await self._presenter.name_of(id), names.handle(id))

    async def fixtures(
        self,
        id: str,
        round: int | None,
        entrant: str | None,
        match: str | None,
        cursor: str | None,
        limit: int,
    ) -> Page[FixtureView]:
        competition = await self._get(id)
        wanted = [
            fixture
            for fixture in competition.fixtures.values()
            if round in (None, fixture.round)
            and match in (None, fixture.match)
            and (entrant is None or fixture.side_of(entrant))
        ]
        page = page_of(wanted, cursor, limit)
        return Page(await self._live(competition, page.items), page.next)

    async def table(self, id: str) -> Page[TableRow]:
        return Page(table_view(*await self._open(id)), None)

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
        self._waiters.admission.check()

        async def batches(seq: int) -> AsyncGenerator[list[CompetitionEnvelope]]:
            with self._waiters.open(COMPETITION.stream(id)) as waiter:
                while not self._waiters.closing:
                    now = await waiter.until(partial(self._get, id), partial(_has_news, seq), heartbeat)
                    if now.status.is_over and seq == now.version:
                        return
                    before, seq = seq, min(now.version, seq + _STREAM_PAGE)
                    yield await self._events(now, before, seq)

        return batches(after)

    async def export(self, id: str, caller: Caller) -> AsyncIterator[bytes]:
        """Any refusal comes before it begins. It then holds one match at a time."""
        competition = await self._get(id)
        await self._check_access(competition, caller)
        pack = await self._packs.get(competition.terms.pack)
        statement = statement_of(competition, await secret_of(self._repository.get, id))
        header = write_header(competition, statement.secret, pack, await self._notary.sign(statement))
        rows = await self._repository.documents(COMPETITION, id)

        async def parts() -> AsyncIterator[bytes]:
            yield header + b"\n".join([*rows[: competition.version], b""])
            for match in competition.finished_matches:
                yield await self._archive.unmasked_export(match)

        return parts()

    async def _get(self, id: str) -> Competition:
        return await find_competition(self._repository.get, id)

    async def _open(self, id: str) -> tuple[Competition, Names]:
        competition = await self._get(id)
        return competition, await self._names(competition)

    async def _names(self, competition: Competition) -> Names:
        hidden = await self._presenter.any_hidden(competition.id)
        return await self._presenter.names(competition.accounts, hidden=hidden)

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
