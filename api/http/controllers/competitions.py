"""Leagues, cups and groups."""

from collections.abc import Callable
from typing import Annotated

from litestar import Response, get, post
from litestar.di import NamedDependency, Provide
from litestar.params import FromPath, FromQuery, JSONBody, QueryParameter
from litestar.response import Stream
from litestar.types import ASGIApp

from touchline.api.http.controllers.base import ApiController, provide
from touchline.api.http.schemas.competition_bodies import NewCompetition
from touchline.api.http.schemas.parameters import (
    After,
    Cursor,
    LastEventId,
    Limit,
    ManagerFilter,
    RuleSetId,
    Wait,
    seq,
)
from touchline.api.http.security.guards import needs_host_key, needs_token, provide_host_key_check
from touchline.api.http.transport.downloads import DOWNLOAD, download_as
from touchline.api.http.transport.request import ApiRequest
from touchline.api.http.transport.sse import EVENT_STREAM, stream_after
from touchline.domain.competition.model.commands import CompetitionCommand
from touchline.domain.competition.model.events import CompetitionEnvelope
from touchline.domain.competition.model.players import PlayerRecord
from touchline.domain.competition.model.table import TableRow
from touchline.domain.competition.model.terms import CompetitionStatus
from touchline.domain.competition.view import BracketRound, CompetitionView, FixtureView
from touchline.domain.games import AnyCommand
from touchline.service.audit.queries import AuditQueries
from touchline.service.competitions.commands import CompetitionCommands
from touchline.service.competitions.queries import CompetitionListQueries, CompetitionQueries
from touchline.service.competitions.views import CompetitionEvents, CompetitionSummary
from touchline.service.pages import Page

_MARKDOWN = "text/markdown"
_NEW_COMPETITIONS = {
    "A cup of two AIs and whoever enters": {
        "name": "Friday Cup",
        "ruleset": "five-a-side",
        "format": "cup",
        "entrants": [{"ai": "galeano"}, {"ai": "mourne"}],
        "places": 6,
        "clock": {"seconds": 60},
    },
    "A league by mail, with a week for each round": {
        "name": "Winter League",
        "ruleset": "eleven-a-side",
        "format": "league",
        "legs": 2,
        "entrants": [{"ai": "coach", "name": "Fennick", "team": "fennick"}],
        "places": 5,
        "tiebreaks": ["head_to_head", "goal_difference"],
        "schedule": {"first": "2100-01-02T15:00:00Z", "every_seconds": 604800, "zone": "Europe/London"},
        "play": "by_mail",
    },
}
_COMMANDS = {
    "Enter": {"type": "enter"},
    "Make the draw, and start": {"type": "start"},
    "Set a score": {"type": "award", "fixture": "f1", "score": {"home": 3, "away": 0}, "reason": "No show"},
    "Play a fixture again": {"type": "replay", "fixture": "f1", "reason": "Power cut"},
    "Move a round": {"type": "reschedule", "round": 3, "kick_off": "2100-01-17T15:00:00Z"},
    "Open the next season": {"type": "next_season", "name": "Summer League"},
    "Add an AI before the start": {"type": "add_entrant", "ai": "random"},
    "Remove an entrant": {"type": "withdraw", "entrant": "e2"},
    "Cancel": {"type": "cancel"},
}

Queries = NamedDependency[CompetitionQueries]


class CompetitionController(ApiController):
    path = "/v1/competitions"
    tags = ("competitions",)
    dependencies = provide(
        competitions=CompetitionCommands,
        lists=CompetitionListQueries,
        audit_queries=AuditQueries,
        queries=CompetitionQueries,
    )

    @post(guards=[needs_token, needs_host_key], examples=_NEW_COMPETITIONS)
    async def create_competition(
        self,
        request: ApiRequest,
        competitions: NamedDependency[CompetitionCommands],
        data: JSONBody[NewCompetition],
    ) -> CompetitionView:
        """Create a competition, with an account's token. That account is its organiser.

        It is `open` until the organiser sends `start`. An account that is named must send `enter` before
        then, even the organiser's own.
        """
        return await competitions.create(
            data.ruleset,
            data.pack,
            data.terms(),
            data.schedule,
            data.named(),
            data.secret(),
            request.user,
        )

    @get()
    async def list_competitions(
        self,
        request: ApiRequest,
        lists: NamedDependency[CompetitionListQueries],
        status: FromQuery[CompetitionStatus | None] = None,
        ruleset: RuleSetId = None,
        manager: ManagerFilter = None,
        cursor: Cursor = None,
        limit: Limit = 50,
    ) -> Page[CompetitionSummary]:
        """List public competitions, newest first.

        `manager` gives those that an account organises, has entered or is invited to. The account itself sees
        its unlisted ones too.
        """
        return await lists.competitions(request.user, status, ruleset, manager, cursor, limit)

    @get("/{id:str}")
    async def get_competition(
        self,
        request: ApiRequest,
        queries: Queries,
        id: FromPath[str],
        after: Annotated[int | None, seq("Wait until the competition's version is beyond this.")] = None,
        wait: Wait = 0,
    ) -> CompetitionView:
        """Show a competition: now, or once it has moved on.

        An entrant's token adds their next fixture, with its match, deadline and suspended players.
        """
        return await request.polling(wait, queries.view(id, request.user, after, wait))

    @post(
        "/{id:str}/commands",
        status_code=200,
        guards=[needs_token],
        errors=[409],
        examples=_COMMANDS,
        dependencies={"check_host_key": Provide(provide_host_key_check)},
    )
    async def send_competition_command(
        self,
        request: ApiRequest,
        competitions: NamedDependency[CompetitionCommands],
        check_host_key: NamedDependency[Callable[[], None]],
        id: FromPath[str],
        data: JSONBody[CompetitionCommand],
    ) -> CompetitionView:
        """Enter, add entropy or withdraw; or, as the organiser, run the competition.

        A round's matches are made a moment after it starts, and appear in each manager's turns. An award,
        a replay, a withdrawal or a cancellation ends any unfinished match that it sets aside. `next_season`
        creates a competition, and so needs the host key on a server that has one.
        """
        return await competitions.command(id, request.user, data, check_host_key)

    @get("/{id:str}/fixtures")
    async def list_fixtures(
        self,
        queries: Queries,
        id: FromPath[str],
        round: Annotated[int | None, seq("Only those of this round.")] = None,
        entrant: Annotated[str | None, QueryParameter(description="Only this entrant's.")] = None,
        match: Annotated[str | None, QueryParameter(description="Only the one that has this match.")] = None,
        set_aside: Annotated[
            str | None,
            QueryParameter(
                pattern="^[0-9a-f]{32}$",
                description="Only the one that had this match, before it was made again.",
            ),
        ] = None,
        cursor: Cursor = None,
        limit: Limit = 1000,
    ) -> Page[FixtureView]:
        """List the fixtures by round, from the draw on. No competition has more than 1,000."""
        return await queries.fixtures(id, round, entrant, match, set_aside, cursor, limit)

    @get("/{id:str}/table")
    async def get_table(self, queries: Queries, id: FromPath[str]) -> Page[TableRow]:
        """Show a league's table, or each group's in turn, best first. A cup has none."""
        return await queries.table(id)

    @get("/{id:str}/report", media_type=_MARKDOWN, returns=str, errors=[409, 422])
    async def get_round_report(
        self,
        queries: Queries,
        id: FromPath[str],
        round: Annotated[int | None, seq("A complete round. By default it is the latest.")] = None,
    ) -> Response[str]:
        """Write a round's report in Markdown, to paste into a forum or a chat.

        It has the results and scorers, the table, who did not hand in, who is out next round, and the next
        kick-off. No name in it can mention or link anybody.
        """
        return Response(await queries.report(id, round), media_type=_MARKDOWN)

    @get("/{id:str}/carry-over", guards=[needs_token])
    async def list_carry_over(
        self,
        request: ApiRequest,
        queries: Queries,
        id: FromPath[str],
        match: Annotated[
            str | None, QueryParameter(description="One of yours. By default, the next.")
        ] = None,
    ) -> Page[AnyCommand]:
        """List the sheet and the plan that you last handed in, as commands for a coming match.

        Absent players are replaced. By mail, this is what you play with if you hand in nothing.
        """
        return await queries.carry_over(id, request.user, match)

    @get("/{id:str}/bracket")
    async def get_bracket(self, queries: Queries, id: FromPath[str]) -> Page[BracketRound]:
        """Show the knock-out rounds, the final last. A league has none."""
        return await queries.bracket(id)

    @get("/{id:str}/scorers")
    async def list_scorers(
        self, queries: Queries, id: FromPath[str], cursor: Cursor = None, limit: Limit = 1000
    ) -> Page[PlayerRecord]:
        """List the players who have scored, most goals first."""
        return await queries.scorers(id, cursor, limit)

    @get("/{id:str}/discipline")
    async def list_discipline(
        self, queries: Queries, id: FromPath[str], cursor: Cursor = None, limit: Limit = 1000
    ) -> Page[PlayerRecord]:
        """List the players who have had a card, the worst first."""
        return await queries.discipline(id, cursor, limit)

    @get("/{id:str}/events")
    async def list_competition_events(
        self, queries: Queries, id: FromPath[str], after: After = 0, limit: Limit = 1000
    ) -> CompetitionEvents:
        """List a competition's own events. Each of its matches has its own."""
        return await queries.events(id, after, limit)

    @get("/{id:str}/stream", media_type=EVENT_STREAM, returns=CompetitionEnvelope, errors=[409])
    async def stream_competition_events(
        self,
        request: ApiRequest,
        queries: Queries,
        id: FromPath[str],
        after: After = 0,
        last: LastEventId = None,
    ) -> ASGIApp:
        """Follow a competition as server-sent events, just as a match is followed.

        It ends once the competition is over, and resuming there gives a 204 until that is corrected.
        """
        return await stream_after(request, last, after, lambda *how: queries.follow(id, *how))

    @get("/{id:str}/export", **DOWNLOAD)
    async def export_competition(
        self, request: ApiRequest, audit_queries: NamedDependency[AuditQueries], id: FromPath[str]
    ) -> Stream:
        """Export a competition as it stands, with all its finished matches, for `touchline verify`.

        It is JSON Lines: a header with the table, the competition's events, and then each match's own export.
        """
        return Stream(await audit_queries.export_competition(id, request.user), **download_as(request, id))
