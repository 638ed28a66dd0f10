"""What a request must pass before it is read. Litestar runs `admit`, any other guards, and `identify`."""

import hmac
from typing import Any

from litestar import Request
from litestar.connection import ASGIConnection
from litestar.handlers import BaseRouteHandler
from msgspec.structs import replace

from touchline.domain.match.model.refusals import Malformed
from touchline.service.accounts.use_cases import check_may_write
from touchline.service.refusals import Forbidden, Unauthenticated
from touchline.service.tokens import missing_token

HOST_KEY_HEADER = "X-Host-Key"

Connection = ASGIConnection[Any, Any, Any, Any]

_WRITES = ("POST", "DELETE")
_FORM_TYPES = ("", "text/plain", "multipart/form-data", "application/x-www-form-urlencoded")


async def admit(connection: Connection, _: BaseRouteHandler) -> None:
    """Applies the rate limit, keeps other sites' pages from writing, and sets `auth` to the token."""
    scope: Any = connection.scope
    scope["auth"] = None if scope["method"] == "OPTIONS" else _admit(connection)


def _admit(connection: Connection) -> str | None:
    if rate_limit := connection.app.state["rate_limit"]:
        rate_limit.admit(connection.client.host if connection.client else "")
    if (
        "origin" in connection.headers
        and connection.scope.get("method") in _WRITES
        and _is_cross_site(connection)
    ):
        detail = "A page of another site may not write here, unless the host lists it in --cors-origins."
        raise Forbidden("cross_site_write", detail)
    return _bearer(connection)


async def needs_token(connection: Connection, _: BaseRouteHandler) -> None:
    if connection.auth is None:
        raise missing_token()


async def needs_host_key(connection: Connection, _: BaseRouteHandler) -> None:
    check_host_key(connection)


def check_host_key(connection: Connection) -> None:
    """Only if the server has one."""
    if connection.app.state["settings"].host_key and not _is_host(connection):
        detail = f"This server needs its host key for that, in the header `{HOST_KEY_HEADER}`."
        raise Unauthenticated("host_key_needed", detail)


async def identify(request: Request[Any, Any, Any]) -> None:
    """Sets the request's `user`. A route `renewing` a token checks it itself: a retry has the old one."""
    service = request.app.state["service"]
    await service.kernel.follower.catch_up()
    if "renewing" not in (opt := request.route_handler.opt):
        caller = await service.callers.identify(request.auth)
        request.scope["user"] = replace(caller, host=True) if _is_host(request) else caller
        if request.method in _WRITES and "only_reads" not in opt:
            check_may_write(caller.scope)
    if request.scope["query_string"]:
        _refuse_nulls(request)


def _refuse_nulls(request: Request[Any, Any, Any]) -> None:
    """Unless a parameter is text, Litestar reads `null` as leaving it out, and so would drop a filter."""
    declared = request.route_handler.parsed_fn_signature.parameters
    for name, text in request.query_params.items():
        field = declared.get(name) if text.lower() == "null" else None
        if field and field.is_optional and str not in field.args:
            raise Malformed("invalid_query", f"In the query: `{name}` cannot be null. Leave it out.")


def _bearer(connection: Connection) -> str | None:
    header = connection.headers.get("authorization")
    if header is None:
        return None
    scheme, _, token = header.strip().partition(" ")
    if scheme.lower() != "bearer" or not token.strip():
        raise Unauthenticated("bad_token", "The Authorization header must read `Bearer <token>`.")
    return token.strip()


def _is_host(connection: Connection) -> bool:
    if not (key := connection.app.state["settings"].host_key):
        return False
    return hmac.compare_digest(connection.headers.get(HOST_KEY_HEADER, "").encode("latin-1"), key.encode())


def _is_cross_site(connection: Connection) -> bool:
    """Browsers say so themselves, but only to HTTPS and loopback. Elsewhere the Origin must be the Host.

    A proxy may hide the Host. There, a request that another site could not send without CORS's leave will do.
    """
    headers, cors = connection.headers, connection.app.cors_config
    if cors and cors.is_origin_allowed(headers["origin"]):
        return False
    if site := headers.get("sec-fetch-site"):
        return site not in ("same-origin", "none")
    if headers["origin"].partition("://")[2] == headers.get("host"):
        return False
    media_type = headers.get("content-type", "").partition(";")[0].strip().lower()
    needed_leave = media_type not in _FORM_TYPES or "authorization" in headers or "idempotency-key" in headers
    return not (needed_leave and "x-forwarded-for" in headers)
