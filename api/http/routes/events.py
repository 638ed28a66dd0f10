"""What happened: a match's events, as a list, a stream or commentary; and the global feed."""

import re
from typing import Annotated

from litestar.types import ASGIApp
from msgspec import Meta, Struct

from touchline.api.http.operations import Call, get
from touchline.api.http.shapes import AnyEnvelope, ChosenSide, Cursor, Limit, Seq, Wait
from touchline.api.http.sse import EVENT_STREAM, EventStream
from touchline.domain.games import AnyEvent
from touchline.domain.match.commentary import Line
from touchline.domain.match.refusals import Malformed
from touchline.service.directory import Feed
from touchline.service.reading import Onlooker

After = Annotated[Seq, Meta(description="Start after the event with this `seq`.")]


class EventsQuery(Struct):
    after: After = 0
    limit: Limit = 1000
    side: ChosenSide = None


class CommentaryQuery(Struct):
    after: After = 0
    side: ChosenSide = None


class StreamQuery(CommentaryQuery):
    ticket: Annotated[str, Meta(description="A seat's ticket, in place of its token.")] | None = None


class FeedQuery(Struct):
    cursor: Cursor | None = None
    after: Annotated[Cursor, Meta(description="Another name for `cursor`.")] | None = None
    limit: Limit = 1000
    wait: Wait = 0


class EventPage(Struct, frozen=True):
    """Part of a match's events. Pass `next` as `after` for the rest; it is null when there is no more yet."""

    items: list[AnyEnvelope]
    next: int | None


class Commentary(Struct, frozen=True):
    """A match in words. All of it comes at once, so `next` is null."""

    items: list[Line]
    next: int | None = None


@get("/v1/matches/{id}/events", errors=(403,))
async def list_events(call: Call, query: EventsQuery) -> EventPage:
    """List a match's events.

    `seq` has no gaps for any viewer: a secret event is there, with its secret fields null until full time.
    """
    onlooker = Onlooker(call.id, call.token, query.side)
    record, envelopes = await call.service.reading.events(onlooker, query.after, query.limit)
    return EventPage(
        envelopes, envelopes[-1].seq if envelopes and envelopes[-1].seq < record.version else None
    )


@get(
    "/v1/matches/{id}/stream",
    errors=(403,),
    media_type=EVENT_STREAM,
    returns=AnyEnvelope,
    headers={"Last-Event-ID": "The `seq` to resume after. It overrides `after`."},
)
async def stream_events(call: Call, query: StreamQuery) -> ASGIApp:
    """Follow a match as server-sent events.

    Each message's `id` is the `seq`, and its `data` an Envelope. A comment comes at once, and then as a
    heartbeat. The stream ends after MatchFinished, or when its token is replaced; after any other end,
    reconnect with `Last-Event-ID`.
    """
    last = call.headers.get("last-event-id") or str(query.after)
    if not re.fullmatch("[0-9]{1,9}", last):
        raise Malformed("invalid_last_event_id", "Last-Event-ID must be the `seq` of an event.")
    reading, onlooker = call.service.reading, Onlooker(call.id, call.token, query.side, query.ticket)
    # A refusal must come now, while there is still a status line to carry it.
    await reading.admit(onlooker)
    call.service.watchers.check_room()
    return EventStream(
        reading.follow(onlooker, int(last), call.settings.heartbeat), call.settings.slow_reader
    )


@get("/v1/matches/{id}/commentary", errors=(403,))
async def get_commentary(call: Call, query: CommentaryQuery) -> Commentary:
    """Tell a match in plain words, with the dice behind each line."""
    lines = await call.service.reading.commentary(Onlooker(call.id, call.token, query.side))
    return Commentary([line for line in lines if line.seq > query.after])


@get("/v1/events")
async def get_feed(call: Call, query: FeedQuery) -> Feed[AnyEvent]:
    """Read every public match's events, in the order in which they were committed.

    Secrets stay null here even after full time. Imported matches, and what a fork copied, are left out.
    """
    return await call.service.directory.feed(int(query.cursor or query.after or 0), query.limit, query.wait)


OPERATIONS = (list_events, stream_events, get_commentary, get_feed)
