"""Creating, finding and playing matches."""

from datetime import UTC, datetime
from typing import Annotated, Any

from litestar import get, post
from litestar.di import NamedDependency
from litestar.params import FromPath, FromQuery, JSONBody, QueryParameter

from touchline.api.http.controllers.base import ApiController, JsonAnswer, UncopiedRoute, provide
from touchline.api.http.schemas.bodies import NewMatch
from touchline.api.http.schemas.parameters import (
    ChosenSide,
    CompetitionFilter,
    Cursor,
    Limit,
    ManagerFilter,
    RuleSetId,
    Wait,
    seq,
)
from touchline.api.http.schemas.problems import invalid_query
from touchline.api.http.security.guards import needs_host_key, needs_token
from touchline.api.http.transport.request import ApiRequest
from touchline.domain.games import AnyCommand
from touchline.domain.match.model.terms import Status
from touchline.domain.refusals import Malformed
from touchline.service.listings.queries import ListingQueries, MatchFilter
from touchline.service.listings.views import MatchSummary
from touchline.service.matches.commands import MatchCommands
from touchline.service.matches.queries import MatchQueries
from touchline.service.matches.views import Created, MinimalPlayed, Played, View
from touchline.service.pages import Page

_NEW_MATCHES = {
    "Against Lorenzo Galeano": {
        "ruleset": "five-a-side",
        "seats": {"home": {"name": "Ada"}, "away": {"ai": "galeano"}},
    },
    "Eleven-a-side against a friend, with a clock": {
        "ruleset": "eleven-a-side",
        "seats": {"home": {"name": "Ada"}, "away": {"invite": True}},
        "clock": {"seconds": 60, "on_timeout": "autoplay"},
    },
    "Played by mail at a set time": {
        "ruleset": "eleven-a-side",
        "seats": {"home": {"name": "Ada"}, "away": {"invite": True}},
        "kick_off": "2100-01-02T15:00:00Z",
        "play": "by_mail",
    },
    "A cup tie with a day for each decision": {
        "ruleset": "eleven-a-side",
        "seats": {"home": {"name": "Ada"}, "away": {"invite": True}},
        "clock": {"seconds": 86400, "hand_over_after": 2},
        "options": {"tiebreak": "extra_time"},
    },
    "The match of the example answer": {
        "ruleset": "five-a-side",
        "seats": {"home": {"name": "Ada"}, "away": {"ai": "galeano"}},
        "seed": "example",
    },
}
_COMMANDS = {
    "Let the AI play the match out": {"type": "delegate"},
    "Watch from the bench, with a pause at key moments": {"type": "delegate", "pause": "key_moments"},
    "Play on from a pause": {"type": "continue"},
    "Eleven-a-side: attack if behind after an hour": {
        "type": "set_plan",
        "orders": [
            {
                "when": {"minute": 60, "score": "behind"},
                "do": {"type": "change_formation", "formation": "4-3-3"},
            }
        ],
    },
    "Eleven-a-side: withdraw the orders that are waiting": {"type": "cancel_orders"},
    "A kicking order, for the example's match with `tiebreak` at `penalties`": {
        "type": "name_kickers",
        "players": ["vukolev", "tettey-roe", "pieniarz", "thorlacken"],
    },
    "Give up": {"type": "resign"},
    "The first pick in the match of the example answer": {
        "type": "draft_player",
        "decision": 1,
        "player": "nwadiora",
    },
}

Opponent = Annotated[
    str | None,
    QueryParameter(
        pattern="^[A-Za-z0-9_.-]{1,64}$",
        description="An account or an AI in a seat, facing `manager` if given.",
    ),
]


def _time(description: str) -> Any:
    return QueryParameter(description=f"{description} A date, or a time in RFC 3339; by default in UTC.")


def _parsed(text: str | None, name: str) -> datetime | None:
    try:
        time = None if text is None else datetime.fromisoformat(text.upper())
    except ValueError:
        raise invalid_query(
            "Expected 2030-06-01 or 2030-06-01T15:00:00Z, with any `+` written as %2B", name
        ) from None
    return time.replace(tzinfo=time.tzinfo or UTC) if time else None


class MatchController(ApiController):
    path = "/v1/matches"
    tags = ("matches",)
    dependencies = provide(matches=MatchCommands, listings=ListingQueries, match_queries=MatchQueries)

    @post(guards=[needs_host_key], examples=_NEW_MATCHES)
    async def create_match(
        self, request: ApiRequest, matches: NamedDependency[MatchCommands], data: JSONBody[NewMatch]
    ) -> Created:
        """Create a match.

        AI seats act before the reply, so a match between two AIs comes back finished, unless it has a
        `kick_off` to wait for.
        With a manager's token, each named seat belongs to that account.
        """
        setup = data.setup(request.user)
        return await matches.create(data.ruleset, data.pack, setup, data.options, request.user)

    @get()
    async def list_matches(
        self,
        request: ApiRequest,
        listings: NamedDependency[ListingQueries],
        status: FromQuery[Status | None] = None,
        ruleset: RuleSetId = None,
        manager: ManagerFilter = None,
        cursor: Cursor = None,
        limit: Limit = 50,
        open: Annotated[
            bool | None, QueryParameter(description="Whether anybody could take a seat in it.")
        ] = None,
        opponent: Opponent = None,
        competition: CompetitionFilter = None,
        since: Annotated[str | None, _time("Only those created at this time or later.")] = None,
        until: Annotated[str | None, _time("Only those created before this time.")] = None,
    ) -> Page[MatchSummary]:
        """List public matches, newest first.

        If you filter by your own account, you also see your unlisted matches, and those you only created.
        """
        period = _parsed(since, "since"), _parsed(until, "until")
        wanted = MatchFilter(status, ruleset, manager, open, opponent, competition, *period)
        return await listings.matches(request.user, wanted, cursor, limit)

    @get("/{id:str}")
    async def get_match(
        self,
        request: ApiRequest,
        match_queries: NamedDependency[MatchQueries],
        id: FromPath[str],
        at: Annotated[int | None, seq("Show the match as it was after this event.")] = None,
        after: Annotated[int | None, seq("Wait until the match's version is beyond this.")] = None,
        wait: Wait = 0,
        side: ChosenSide = None,
    ) -> View:
        """Show a match: now, at an earlier event, or once it has moved on.

        A seat's token gives that seat's view, and no token a spectator's. During play, `at` shows only what
        the viewer knew then. `after` with `wait` is a long poll, which gives the view when the time is up
        too.
        """
        if after is None:
            return await match_queries.view(id, request.user, side, at)
        if at is not None:
            raise Malformed("invalid_query", "Give `at` or `after`, not both.")
        return await request.polling(wait, match_queries.view_after(id, request.user, side, after, wait))

    @UncopiedRoute(
        "/{id:str}/commands",
        http_method="POST",
        status_code=200,
        guards=[needs_token],
        errors=[409],
        ignoring="hint",
        examples=_COMMANDS,
        returns=Played,
        minimal=MinimalPlayed,
    )
    async def send_command(
        self,
        request: ApiRequest,
        matches: NamedDependency[MatchCommands],
        id: FromPath[str],
        data: JSONBody[AnyCommand],
        side: ChosenSide = None,
    ) -> Played | JsonAnswer:
        """Send a command for your seat.

        Any of `match.decision.actions` can be sent as it stands. The match then runs on until a person must
        decide. The reply comes only once the events are durable, and a refused command changes nothing.
        """
        if request.prefers_minimal:
            played = await matches.minimal_command(id, request.user, side, data)
            return JsonAnswer(played, 200, minimal=True)
        return await matches.command(id, request.user, side, data)
