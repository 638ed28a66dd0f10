"""Reads requests strictly, and says what is wrong with those that it cannot."""

import re
from collections.abc import Callable
from functools import cache
from typing import Any, TypeVar

import msgspec
from litestar import Request

from touchline.api.http.problems import TooLarge
from touchline.domain.match.canonical import canonical
from touchline.domain.match.refusals import Malformed
from touchline.service.json_input import read_json
from touchline.service.refusals import Unauthenticated

T = TypeVar("T")
AnyRequest = Request[Any, Any, Any]

BODY_LIMIT = 64 * 1024
IDEMPOTENCY_KEY = "^[!-~]{22,128}$"

# Otherwise msgspec would work through a union's members again for every request.
_decoder: Callable[[Any], msgspec.json.Decoder[Any]] = cache(msgspec.json.Decoder)


async def read_body(request: AnyRequest, limit: int) -> bytes:
    """Refuses a body that is declared too large without reading it."""
    too_large = TooLarge("too_large", f"This route takes a body of at most {limit:,} bytes.")
    if int(request.headers.get("content-length", 0)) > limit:
        raise too_large
    body = bytearray()
    while True:
        message: Any = await request.receive()
        if message["type"] != "http.request":
            raise Malformed("incomplete_body", "The connection closed before the body was complete.")
        body += message.get("body", b"")
        if len(body) > limit:
            raise too_large
        if not message.get("more_body"):
            return bytes(body)


def parse_json(body: bytes, kind: type[T], ignoring: str | None = None) -> tuple[T, bytes]:
    """The body, and a spelling of it in which spacing and the order of keys make no difference."""
    document = read_json(body, "The body")
    if isinstance(document, dict):
        document.pop(ignoring, None)
    spelling = canonical(document)
    try:
        return _decoder(kind).decode(spelling), spelling
    except msgspec.ValidationError as error:
        raise Malformed("invalid_body", f"{error}. /docs shows what this route takes.") from None


def parse_query(request: AnyRequest, kind: type[T]) -> T:
    if not request.scope["query_string"]:
        return kind()
    try:
        given = dict(request.query_params.items())
        query = msgspec.convert(given, kind, strict=False)
    except (msgspec.ValidationError, UnicodeError) as error:
        raise Malformed("invalid_query", f"In the query: {str(error).replace('$.', '')}.") from None
    # Lax conversion reads the text `null` as None, which would hide a client's mistake.
    for name, text in given.items():
        if text.lower() == "null" and getattr(query, name, text) is None:
            raise Malformed("invalid_query", f"In the query: `{name}` cannot be null. Leave it out.")
    return query


def bearer_token(request: AnyRequest) -> str | None:
    header = request.headers.get("authorization")
    if header is None:
        return None
    scheme, _, token = header.strip().partition(" ")
    if scheme.lower() != "bearer" or not token.strip():
        raise Unauthenticated("bad_token", "The Authorization header must read `Bearer <token>`.")
    return token.strip()


def idempotency_key(request: AnyRequest) -> str | None:
    key = request.headers.get("idempotency-key")
    if key is not None and not re.fullmatch(IDEMPOTENCY_KEY, key):
        detail = "An Idempotency-Key is 22 to 128 visible ASCII characters, chosen at random. Use a UUID4."
        raise Malformed("invalid_idempotency_key", detail)
    return key
