"""What happens around every call of the API, besides authentication."""

from typing import Any

from litestar.connection import ASGIConnection
from litestar.types import ASGIApp, Receive, Send

from touchline.api.http.security.authentication import Connection
from touchline.api.http.security.cross_site import check_same_site
from touchline.api.http.security.guards import WRITES
from touchline.api.http.transport.request import ApiRequest, refuse_nulls
from touchline.service.kernel.idempotency import REQUEST_KEY


def admission(app: ASGIApp) -> ASGIApp:
    """Applies the rate limit and the cross-site check. It then waits to hear of other servers' commits."""

    async def admit(scope: Any, receive: Receive, send: Send) -> None:
        if scope["method"] != "OPTIONS":
            connection: Connection = ASGIConnection(scope)
            state = connection.app.state
            if rate_limit := state["rate_limit"]:
                rate_limit.admit(connection.client.host if connection.client else "")
            if scope["method"] in WRITES:
                check_same_site(connection)
            if scope["query_string"]:
                refuse_nulls(connection)
            await state["service"].follower.catch_up()
        await app(scope, receive, send)

    return admit


def idempotency(app: ASGIApp) -> ASGIApp:
    """Hands a POST's Idempotency-Key to the kernel, which commits it with the command."""

    async def with_key(scope: Any, receive: Receive, send: Send) -> None:
        key = await ApiRequest(scope, receive).idempotency_key() if scope["method"] == "POST" else None
        before = REQUEST_KEY.set(key)
        try:
            await app(scope, receive, send)
        finally:
            REQUEST_KEY.reset(before)

    return with_key
