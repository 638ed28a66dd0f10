"""The request class. It reads strictly, where Litestar's own would take `"1"` for an integer."""

import asyncio
import re
from collections.abc import Awaitable, Coroutine
from functools import cache
from typing import Any, TypeVar

import msgspec
from litestar import Request
from litestar.datastructures import State
from litestar.exceptions import InternalServerException
from litestar.exceptions.http_exceptions import RequestEntityTooLarge
from litestar.handlers import HTTPRouteHandler
from litestar.types import Receive

from touchline.api.http.problems import TooLarge
from touchline.domain.match.model.canonical import canonical
from touchline.domain.match.model.refusals import Malformed
from touchline.service.json_input import read_json
from touchline.service.kernel.idempotency import Retries, Retry
from touchline.service.matches.callers import Caller

T = TypeVar("T")

BODY_LIMIT = 64 * 1024
IDEMPOTENCY_KEY = "^[!-~]{22,128}$"

_MINIMAL = re.compile(r'(^|,)\s*return\s*=\s*("?)minimal\2\s*($|[,;])', re.IGNORECASE)  # RFC 7240


@cache
def _decoder(handler: HTTPRouteHandler) -> msgspec.json.Decoder[Any]:
    """Otherwise msgspec would work through a union's members again for every request."""
    return msgspec.json.Decoder(handler.parsed_data_field.annotation if handler.parsed_data_field else Any)


class HungUp(Malformed):
    def __init__(self) -> None:
        super().__init__("incomplete_body", "The connection closed before the request was answered.")


class ApiRequest(Request[Caller, str, State]):
    """Its `user` is the caller, and its `auth` his token. It reads JSON whatever the Content-Type."""

    _spelling: bytes | None = None
    """The JSON body, such that spacing and the order of keys make no difference."""

    async def body(self) -> bytes:
        try:
            body = await super().body()
        except RequestEntityTooLarge:
            limit = self.route_handler.resolve_request_max_body_size()
            raise TooLarge("too_large", f"This route takes a body of at most {limit:,} bytes.") from None
        except InternalServerException:
            raise HungUp from None
        if not body and self.route_handler.parsed_data_field:
            read_json(body, "The body")  # Litestar would take it for no `data`, and never ask `json`
        return body

    async def json(self) -> Any:
        """The handler's `data`, less any field that it is `ignoring`."""
        document = read_json(await self.body(), "The body")
        if isinstance(document, dict):
            document.pop(self.route_handler.opt.get("ignoring"), None)
        self._spelling = canonical(document)
        try:
            return _decoder(self.route_handler).decode(self._spelling)
        except msgspec.ValidationError as error:
            raise Malformed("invalid_body", f"{error}. /docs shows what this route takes.") from None

    async def retries(self) -> Retries:
        """The request's idempotency key, if it has one. Quotes around it are no part of it."""
        body, sent = self._spelling or await self.body(), self.headers.get("idempotency-key")
        if sent is None:
            return ()
        key = sent[1:-1] if sent.startswith('"') and sent.endswith('"') else sent
        if not (re.fullmatch(IDEMPOTENCY_KEY, sent) or re.fullmatch(IDEMPOTENCY_KEY, key)):
            detail = (
                "An Idempotency-Key is 22 to 128 visible ASCII characters, chosen at random. Use a UUID4."
            )
            raise Malformed("invalid_idempotency_key", detail)
        route = f"{self.scope['path']}?{self.scope['query_string'].decode('latin-1')}"
        return [Retry(key, route, self.auth, body)]

    @property
    def prefers_minimal(self) -> bool:
        return any(map(_MINIMAL.search, self.headers.getall("prefer", ())))

    def polling(self, wait: float, poll: Coroutine[Any, Any, T]) -> Awaitable[T]:
        """A long poll ends when its client hangs up."""
        return unless_hung_up(self.receive, poll) if wait else poll


async def unless_hung_up(receive: Receive, work: Coroutine[Any, Any, T]) -> T:
    async def hang_up() -> None:
        while (await receive())["type"] != "http.disconnect":
            pass

    working, listening = asyncio.create_task(work), asyncio.create_task(hang_up())
    try:
        await asyncio.wait([working, listening], return_when=asyncio.FIRST_COMPLETED)
        if working.done():
            return working.result()
        raise HungUp
    finally:
        working.cancel()
        listening.cancel()
