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

from touchline.api.http.schemas.problems import TooLarge
from touchline.api.http.security.authentication import Connection, bearer_token
from touchline.domain.choices import advice_on
from touchline.domain.match.model.canonical import canonical
from touchline.domain.refusals import Malformed
from touchline.service.identity.caller import Caller
from touchline.service.json_input import read_json
from touchline.service.kernel.idempotency import IdempotencyKey

T = TypeVar("T")

BODY_LIMIT = 64 * 1024
IDEMPOTENCY_KEY = "^[!-~]{22,128}$"

_RETURN = re.compile(r'(?:^|,)\s*return\s*=\s*"?(\w+)', re.IGNORECASE)


@cache
def _decoder(handler: HTTPRouteHandler) -> msgspec.json.Decoder[Any]:
    """Otherwise msgspec would work through a union's members again for every request."""
    return msgspec.json.Decoder(handler.parsed_data_field.annotation if handler.parsed_data_field else Any)


class HungUp(Malformed):
    def __init__(self) -> None:
        super().__init__("incomplete_body", "The connection closed before the request was answered.")


class ApiRequest(Request[Caller, str, State]):
    """Its `user` is the caller. It reads JSON whatever the Content-Type."""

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
        """The handler's `data`."""
        try:
            return _decoder(self.route_handler).decode(await self._canonical_json())
        except msgspec.ValidationError as error:
            raise invalid_body(error, _decoder(self.route_handler).type) from None

    async def _canonical_json(self) -> bytes:
        """The body without any field that the handler is `ignoring`, and with its spacing and order fixed."""
        if (text := self.scope["state"].get("canonical_json")) is None:
            document = read_json(await self.body(), "The body")
            if isinstance(document, dict):
                document.pop(self.route_handler.opt.get("ignoring"), None)
            text = self.scope["state"]["canonical_json"] = canonical(document)
        return text

    async def idempotency_key(self) -> IdempotencyKey | None:
        """Reads the header, with or without quotes around its value. It is bound to the body."""
        if not (self.route_handler.parsed_data_field or "takes" in self.route_handler.opt):
            await self.body()  # no handler will, and one that is too large must still be refused
        if (sent := self.headers.get("idempotency-key")) is None:
            return None
        key = sent[1:-1] if sent.startswith('"') and sent.endswith('"') else sent
        if not (re.fullmatch(IDEMPOTENCY_KEY, sent) or re.fullmatch(IDEMPOTENCY_KEY, key)):
            detail = (
                "An Idempotency-Key is 22 to 128 visible ASCII characters, chosen at random. Use a UUID4."
            )
            raise Malformed("invalid_idempotency_key", detail)
        route = f"{self.scope['path']}?{self.scope['query_string'].decode('latin-1')}"
        body = await (self._canonical_json() if self.route_handler.parsed_data_field else self.body())
        return IdempotencyKey(key, route, bearer_token(self), body)

    def count_as(self, requests: int) -> None:
        """Charges the rate limit for a batch. It has been charged for one request already."""
        if rate_limit := self.app.state["rate_limit"]:
            rate_limit.charge(self.client.host if self.client else "", requests - 1)

    @property
    def token(self) -> str:
        """For a route that needs a token, but leaves it to its command to check."""
        return bearer_token(self) or ""

    @property
    def prefers_minimal(self) -> bool:
        """If `return` is given more than once, the first counts (RFC 7240)."""
        first = _RETURN.search(",".join(self.headers.getall("prefer", ())))
        return first is not None and first[1].lower() == "minimal"

    def polling(self, wait: float, poll: Coroutine[Any, Any, T]) -> Awaitable[T]:
        """A long poll ends when its client hangs up."""
        return unless_hung_up(self.receive, poll) if wait else poll


def invalid_body(error: msgspec.ValidationError, kind: Any) -> Malformed:
    return Malformed(
        "invalid_body", f"{error}.{advice_on(error, kind) or ' /docs shows what this route takes.'}"
    )


def refuse_nulls(request: Connection) -> None:
    """Refuses `null` in a query, which Litestar would read as leaving a filter out."""
    declared = request.route_handler.parsed_fn_signature.parameters
    for name, text in request.query_params.items():
        field = declared.get(name) if text.lower() == "null" else None
        if field and field.is_optional and str not in field.args:
            raise Malformed("invalid_query", f"In the query: `{name}` cannot be null. Leave it out.")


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
