"""What the controllers share."""

from collections import defaultdict
from functools import cache
from typing import Any, Self

import msgspec
from litestar import Controller, Response, route
from litestar.di import Provide
from litestar.handlers import BaseRouteHandler, HTTPRouteHandler
from litestar.params import SkipValidation
from litestar.response.base import ASGIResponse
from litestar.types import ASGIApp, Receive, Scope, Send

from touchline.api.http.middleware import admission, idempotency
from touchline.api.http.security.authentication import TokenAuthentication
from touchline.api.http.security.guards import needs_play_scope_to_write

# Answers depend on the token and hold secrets, so no cache may keep them.
_HEADERS = {"cache-control": "no-store", "x-content-type-options": "nosniff"}
_JSON_HEADERS = [
    (b"content-type", b"application/json"),
    *((k.encode(), v.encode()) for k, v in _HEADERS.items()),
]
_encode = msgspec.json.Encoder().encode


class JsonAnswer(Response[Any]):
    """What a handler returns as data. Litestar's own class makes a command 3% dearer."""

    def __init__(self, content: Any, status_code: int, *, minimal: bool = False, **_: Any) -> None:
        self.content, self.status_code, self._minimal = _encode(content), status_code, minimal

    def to_asgi_response(self, *_: Any, **__: Any) -> Any:
        return ASGIResponse(status_code=204) if self.status_code == 204 else self._send

    async def _send(self, scope: Scope, receive: Receive, send: Send) -> None:
        headers = [*_JSON_HEADERS, (b"content-length", b"%d" % len(self.content))]
        if self._minimal:
            headers.append((b"preference-applied", b"return=minimal"))
        await send({"type": "http.response.start", "status": self.status_code or 200, "headers": headers})
        await send({"type": "http.response.body", "body": self.content, "more_body": False})


class UncopiedRoute(HTTPRouteHandler):
    """For each request Litestar copies the handler for its guard, and merges its exception handlers.

    That is 4% of a command, and neither ever changes.
    """

    def __copy__(self) -> Self:
        return self

    resolve_exception_handlers = cache(HTTPRouteHandler.resolve_exception_handlers)


class OpenController(Controller):
    """Answers HEAD wherever it answers GET, and OPTIONS everywhere."""

    response_headers = _HEADERS

    def get_route_handlers(self) -> list[BaseRouteHandler]:
        handlers, allowed = super().get_route_handlers(), defaultdict[str, set[str]](set)
        for handler in handlers:
            if isinstance(handler, HTTPRouteHandler):
                if "GET" in handler.http_methods:
                    handler.http_methods = {"GET", "HEAD"}
                for path in handler.paths:
                    allowed[path] |= {*handler.http_methods, "OPTIONS"}
        return [*(_options(path, methods) for path, methods in allowed.items()), *handlers]


def _options(path: str, methods: set[str]) -> HTTPRouteHandler:
    """Litestar's own lists only the methods of the path's first handler."""

    @route(path, http_method="OPTIONS")
    async def list_methods() -> ASGIApp:
        return ASGIResponse(status_code=204, headers={"allow": ", ".join(sorted(methods))})

    return list_methods


class ApiController(OpenController):
    middleware = (admission, TokenAuthentication, idempotency)
    guards: Any = (needs_play_scope_to_write,)
    response_class = JsonAnswer


def provide(**kinds: type) -> dict[str, Provide]:
    """A controller's named dependencies, each on one of the service's classes of commands or queries."""

    def provider_of(kind: type) -> Provide:
        def provider(scope: SkipValidation[Scope]) -> Any:
            return scope["litestar_app"].state["service"][kind]

        return Provide(provider, sync_to_thread=False)

    return {name: provider_of(kind) for name, kind in kinds.items()}
