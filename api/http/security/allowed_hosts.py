"""Refuses a request that was addressed to a name that is not this server's.

Any web page can point its own name at 127.0.0.1, and is then of the same origin as a server there.
That is DNS rebinding, and only the Host header gives it away.
"""

import ipaddress
import re
from collections.abc import Awaitable, Iterable
from functools import lru_cache

from litestar.enums import ScopeType
from litestar.response.base import ASGIResponse
from litestar.types import ASGIApp, Receive, Scope, Send

from touchline.api.http.schemas.problems import PROBLEM_JSON, problem

ANY_HOST = "*"

_HOST = re.compile(r"(?:\[(?P<address>[0-9a-f:.]+)\]|(?P<name>[a-z0-9_.-]+?)\.?)(?::[0-9]*)?")


class AllowedHosts:
    """Loopback's names always pass. So does a request with no Host, which no browser sends."""

    def __init__(self, app: ASGIApp, names: Iterable[str]) -> None:
        self._app, self._names = app, frozenset(names)
        self._allows = lru_cache(64)(self._is_allowed)

    def __call__(self, scope: Scope, receive: Receive, send: Send) -> Awaitable[None]:
        if scope["type"] == ScopeType.HTTP and ANY_HOST not in self._names:
            for header, value in scope["headers"]:
                if header == b"host" and not self._allows(value):
                    return _refusal(value.decode("latin-1"))(scope, receive, send)
        return self._app(scope, receive, send)

    def _is_allowed(self, host: bytes) -> bool:
        name = name_in(host.decode("latin-1"))
        return name is not None and (name in self._names or is_loopback(name))


def name_in(host: str) -> str | None:
    """The name or address in a Host header, in lower case and without its port, brackets or final dot."""
    found = _HOST.fullmatch(host.lower())
    return (found["address"] or found["name"]) if found else None


def is_loopback(name: str) -> bool:
    """RFC 6761 keeps every name under `localhost` for loopback."""
    try:
        return ipaddress.ip_address(name).is_loopback
    except ValueError:
        return name.rpartition(".")[2] == "localhost"


def _refusal(host: str) -> ASGIResponse:
    detail = f"This server does not answer to the name {host[:255]!r}. To allow it, give --allowed-hosts."
    body = problem(400, "host_not_allowed", detail)
    return ASGIResponse(body=body, status_code=400, media_type=PROBLEM_JSON)
