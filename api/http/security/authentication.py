"""Finds out who is calling, before any guard or handler runs."""

import hmac
from typing import Any

from litestar.connection import ASGIConnection
from litestar.middleware import AbstractAuthenticationMiddleware, AuthenticationResult
from msgspec.structs import replace

from touchline.service.identity.authentication import Authenticator
from touchline.service.refusals import Unauthenticated

HOST_KEY_HEADER = "X-Host-Key"

Connection = ASGIConnection[Any, Any, Any, Any]


class TokenAuthentication(AbstractAuthenticationMiddleware):
    """Sets `user` to the Caller. A token is optional unless a guard needs it, but a bad one is refused."""

    async def authenticate_request(self, connection: Connection) -> AuthenticationResult:
        token = bearer_token(connection)
        caller = await connection.app.state["service"][Authenticator].identify(token)
        return AuthenticationResult(replace(caller, host=True) if is_host(connection) else caller, token)


def bearer_token(connection: Connection) -> str | None:
    header = connection.headers.get("authorization")
    if header is None:
        return None
    scheme, _, token = header.strip().partition(" ")
    if scheme.lower() != "bearer" or not token.strip():
        raise Unauthenticated("bad_token", "The Authorization header must read `Bearer <token>`.")
    return token.strip()


def is_host(connection: Connection) -> bool:
    if not (key := connection.app.state["settings"].host_key):
        return False
    return hmac.compare_digest(connection.headers.get(HOST_KEY_HEADER, "").encode("latin-1"), key.encode())
