"""What happened: a match's events, as a list, a stream or commentary; and the global feed."""

from functools import partial
from typing import Annotated

from litestar import get
from litestar.di import NamedDependency
from litestar.params import FromPath, QueryParameter
from litestar.types import ASGIApp

from touchline.api.http.controllers.base import ApiController
from touchline.api.http.parameters import CURSOR, After, ChosenSide, Cursor, LastEventId, Limit, Wait
from touchline.api.http.request import ApiRequest
from touchline.api.http.sse import EVENT_STREAM, stream_after
from touchline.domain.games import AnyEvent
from touchline.service.matches.answers import AnyEnvelope, Commentary, EventPage
from touchline.service.matches.feed import Feed, GlobalFeed
from touchline.service.matches.reading import Reading

SeatTicket = Annotated[str | None, QueryParameter(description="A seat's ticket, in place of its token.")]
CursorAlias = Annotated[str | None, QueryParameter(pattern=CURSOR, description="Another name for `cursor`.")]


class EventController(ApiController):
    path = "/v1"
    tags = ("events",)

    @get("/matches/{id:str}/events")
    async def list_events(
        self,
        request: ApiRequest,
        reading: NamedDependency[Reading],
        id: FromPath[str],
        after: After = 0,
        limit: Limit = 1000,
        side: ChosenSide = None,
    ) -> EventPage:
        """List a match's events.

        `seq` has no gaps for any viewer: a secret event is there, with its secret fields null until full
        time.
        """
        return await reading.events(id, request.user, side, after, limit)

    @get("/matches/{id:str}/stream", media_type=EVENT_STREAM, returns=AnyEnvelope, errors=[409])
    async def stream_events(
        self,
        request: ApiRequest,
        reading: NamedDependency[Reading],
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
            request, last, after, partial(reading.follow, id, request.user, side, ticket)
        )

    @get("/matches/{id:str}/commentary")
    async def get_commentary(
        self,
        request: ApiRequest,
        reading: NamedDependency[Reading],
        id: FromPath[str],
        after: After = 0,
        side: ChosenSide = None,
    ) -> Commentary:
        """Tell a match in plain words, with the dice behind each line."""
        return await reading.commentary(id, request.user, side, after)

    @get("/events", errors=[409])
    async def get_feed(
        self,
        request: ApiRequest,
        feed: NamedDependency[GlobalFeed],
        cursor: Cursor = None,
        after: CursorAlias = None,
        limit: Limit = 1000,
        wait: Wait = 0,
    ) -> Feed[AnyEvent]:
        """Read every public match's events, in the order in which they were committed.

        Secrets stay null here even after full time. Imported matches, and what a fork copied, are left out.
        """
        return await request.polling(wait, feed.page(int(cursor or after or 0), limit, wait))
