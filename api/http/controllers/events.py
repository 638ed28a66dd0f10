"""What happened: a match's events, as a list, a stream or commentary; and the global feed."""

from functools import partial
from typing import Annotated

from litestar import Response, get
from litestar.di import NamedDependency
from litestar.params import FromPath, QueryParameter
from litestar.types import ASGIApp

from touchline.api.http.controllers.base import ApiController, provide
from touchline.api.http.schemas.parameters import (
    CURSOR,
    After,
    ChosenSide,
    CompetitionFilter,
    LastEventId,
    Limit,
    ManagerFilter,
    Wait,
    seq,
)
from touchline.api.http.schemas.problems import invalid_query
from touchline.api.http.transport.request import ApiRequest
from touchline.api.http.transport.sse import EVENT_STREAM, stream_after
from touchline.domain.games import EVENT_TYPES, AnyEvent
from touchline.service.feed.queries import FeedQueries
from touchline.service.feed.search import FeedFilter
from touchline.service.feed.views import Feed
from touchline.service.matches.queries import MatchQueries
from touchline.service.matches.views import AnyEnvelope, Commentary, EventPage

SeatTicket = Annotated[str | None, QueryParameter(description="A seat's ticket, in place of its token.")]
FeedCursor = Annotated[
    str | None,
    QueryParameter(pattern=f"{CURSOR}|^now$", description="The `cursor` of the page before, or `now`."),
]
CursorAlias = Annotated[str | None, QueryParameter(pattern=CURSOR, description="Another name for `cursor`.")]
EventTypes = Annotated[
    str | None, QueryParameter(description="Only these types of event, as in `GoalScored,MatchFinished`.")
]

_TYPES = {kind.__name__: kind for kind in EVENT_TYPES}


def _types_named(lists: list[str]) -> frozenset[type]:
    """Most clients send a list by repeating the parameter."""
    wanted = [name.strip() for names in lists for name in names.split(",")] or _TYPES
    if unknown := [name for name in wanted if name not in _TYPES]:
        raise invalid_query(f"No event is a {unknown[0]!r}. Choose from {', '.join(sorted(_TYPES))}", "types")
    return frozenset(_TYPES[name] for name in wanted)


class EventController(ApiController):
    path = "/v1"
    tags = ("events",)
    dependencies = provide(match_queries=MatchQueries, feed=FeedQueries)

    @get("/matches/{id:str}/events")
    async def list_events(
        self,
        request: ApiRequest,
        match_queries: NamedDependency[MatchQueries],
        id: FromPath[str],
        after: After = 0,
        limit: Limit = 1000,
        side: ChosenSide = None,
    ) -> EventPage:
        """List a match's events.

        `seq` has no gaps for any viewer: a secret event is there, with its secret fields null until full
        time.
        """
        return await match_queries.events(id, request.user, side, after, limit)

    @get("/matches/{id:str}/stream", media_type=EVENT_STREAM, returns=AnyEnvelope, errors=[409])
    async def stream_events(
        self,
        request: ApiRequest,
        match_queries: NamedDependency[MatchQueries],
        id: FromPath[str],
        after: After = 0,
        side: ChosenSide = None,
        ticket: SeatTicket = None,
        last: LastEventId = None,
    ) -> ASGIApp:
        """Follow a match as server-sent events.

        Each message's `id` is the `seq`, and its `data` an Envelope. A comment comes at once, and then as a
        heartbeat. The stream ends after MatchFinished, or when its token is replaced; after any other end,
        reconnect with `Last-Event-ID`. Resuming after MatchFinished gives a 204.
        """
        return await stream_after(
            request, last, after, partial(match_queries.follow, id, request.user, side, ticket)
        )

    @get("/matches/{id:str}/commentary")
    async def get_commentary(
        self,
        request: ApiRequest,
        match_queries: NamedDependency[MatchQueries],
        id: FromPath[str],
        after: After = 0,
        side: ChosenSide = None,
    ) -> Commentary:
        """Tell a match in plain words, with the dice behind each line."""
        return await match_queries.commentary(id, request.user, side, after)

    @get("/matches/{id:str}/briefing", media_type="text/plain", returns=str)
    async def get_briefing(
        self,
        request: ApiRequest,
        match_queries: NamedDependency[MatchQueries],
        id: FromPath[str],
        after: Annotated[
            int | None, seq("Tell the news after this event. By default, since you last acted.")
        ] = None,
        side: ChosenSide = None,
    ) -> Response[str]:
        """Give your seat's situation as short plain text, for a language model.

        It has the score, the news, and your choices, numbered from 1 in the order of `decision.actions`.
        Whatever a manager or a pack's author wrote stands between « and ».
        """
        return Response(await match_queries.briefing(id, request.user, side, after), media_type="text/plain")

    @get("/events", errors=[409])
    async def get_feed(
        self,
        request: ApiRequest,
        feed: NamedDependency[FeedQueries],
        cursor: FeedCursor = None,
        after: CursorAlias = None,
        limit: Limit = 1000,
        wait: Wait = 0,
        types: EventTypes = None,
        manager: ManagerFilter = None,
        competition: CompetitionFilter = None,
    ) -> Feed[AnyEvent]:
        """Read every public match's events, in the order in which they were committed.

        Secrets stay null here even after full time. Imported matches, and what a fork copied, are left out.
        `manager` keeps the matches in which that account has a seat by now, so a reader who is up to date
        meets one that it joins at SeatTaken. An empty page may still have a `next`.
        """
        wanted = FeedFilter(_types_named(request.query_params.getall("types", [])), manager, competition)
        start = None if cursor and cursor.startswith("now") else int(cursor or after or 0)
        return await request.polling(wait, feed.page(request.user, wanted, start, limit, wait))
