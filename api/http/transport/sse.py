"""Server-sent events, written straight to ASGI so that a slow reader can be dropped."""

import asyncio
import re
from collections.abc import AsyncGenerator, Awaitable, Callable, Sequence
from contextlib import aclosing, suppress
from typing import Any

import msgspec
from litestar.response.base import ASGIResponse
from litestar.types import ASGIApp, Receive, Scope, Send

from touchline.api.http.transport.request import ApiRequest, HungUp, unless_hung_up
from touchline.domain.match.model.events import MatchFinished
from touchline.domain.match.rules.record import Envelope
from touchline.domain.refusals import Malformed, Refusal

EVENT_STREAM = "text/event-stream"

_HEADERS = [
    (b"content-type", f"{EVENT_STREAM}; charset=utf-8".encode()),
    (b"cache-control", b"no-store, no-transform"),
    (b"x-accel-buffering", b"no"),
]
_HELLO = b": connected\n\n"
_HEARTBEAT = b": heartbeat\n\n"
# An EventSource reconnects to any stream that ends. After full time there is nothing to come back for.
_GOODBYE = b"retry: 86400000\n"


Batches = AsyncGenerator[Sequence[Envelope[Any]]]


async def stream_after(
    request: ApiRequest,
    last: str | None,
    after: int,
    follow: Callable[[int, float], Awaitable[Batches | None]],
) -> ASGIApp:
    """`follow` takes a `seq` and the seconds between heartbeats, and gives None if no more can come."""
    if last and not re.fullmatch("[0-9]{1,9}", last):
        raise Malformed("invalid_last_event_id", "Last-Event-ID must be the `seq` of an event.")
    settings = request.app.state["settings"]
    batches = await follow(int(last or after), settings.heartbeat)
    if batches is None:
        return ASGIResponse(status_code=204, headers={"cache-control": "no-store"})
    return EventStream(batches, settings.slow_reader)


class EventStream:
    def __init__(self, batches: Batches, slow_reader: float) -> None:
        self._batches, self._slow_reader = batches, slow_reader

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        await send({"type": "http.response.start", "status": 200, "headers": list(_HEADERS)})
        if scope.get("method") == "HEAD":
            await send({"type": "http.response.body", "body": b"", "more_body": False})
        else:
            with suppress(HungUp):
                await unless_hung_up(receive, self._pour(send))

    async def _pour(self, send: Send) -> None:
        async def write(chunk: bytes) -> None:
            async with asyncio.timeout(self._slow_reader):
                await send({"type": "http.response.body", "body": chunk, "more_body": bool(chunk)})

        # Returning without the last chunk makes the server close the connection.
        with suppress(TimeoutError):
            await write(_HELLO)
            # After a replaced token or a failed store, the client learns why when it reconnects.
            with suppress(Refusal):
                async with aclosing(self._batches) as batches:
                    async for envelopes in batches:
                        await write(b"".join(map(_frame, envelopes)) or _HEARTBEAT)
            await write(b"")


def _frame(envelope: Envelope[Any]) -> bytes:
    last = _GOODBYE if isinstance(envelope.event, MatchFinished) else b""
    return b"id: %d\n%sdata: %s\n\n" % (envelope.seq, last, msgspec.json.encode(envelope))
