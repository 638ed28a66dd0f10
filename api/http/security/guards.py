"""What a route can require of its caller."""

from collections.abc import Callable
from functools import partial
from typing import Any

from litestar import Request
from litestar.handlers import BaseRouteHandler

from touchline.api.http.security.authentication import HOST_KEY_HEADER, Connection, bearer_token, is_host
from touchline.service.identity.authentication import check_may_write
from touchline.service.identity.caller import NOBODY, missing_token
from touchline.service.refusals import Unauthenticated

WRITES = ("POST", "DELETE")


async def needs_token(connection: Connection, _: BaseRouteHandler) -> None:
    if bearer_token(connection) is None:
        raise missing_token()


async def needs_play_scope_to_write(connection: Connection, _: BaseRouteHandler) -> None:
    if connection.scope.get("method") in WRITES:
        check_may_write(connection.scope.get("user", NOBODY).scope)


async def needs_host_key(connection: Connection, _: BaseRouteHandler) -> None:
    """Only if the server has one."""
    _check_host_key(connection)


async def provide_host_key_check(request: Request[Any, Any, Any]) -> Callable[[], None]:
    """For a route that needs the host key in only some cases."""
    return partial(_check_host_key, request)


def lacks_host_key(connection: Connection) -> bool:
    return bool(connection.app.state["settings"].host_key) and not is_host(connection)


def _check_host_key(connection: Connection) -> None:
    if lacks_host_key(connection):
        detail = f"This server needs its host key for that, in the header `{HOST_KEY_HEADER}`."
        if HOST_KEY_HEADER in connection.headers:
            detail = f"The key in `{HOST_KEY_HEADER}` is not this server's host key. Ask the host for it."
        raise Unauthenticated("host_key_needed", detail)
