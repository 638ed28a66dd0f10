"""Gives every request an id, a line in the log and a place in the metrics."""

import random
import re
import time
from collections.abc import Awaitable
from functools import cache
from http import HTTPMethod
from typing import Any

from litestar.enums import ScopeType
from litestar.types import ASGIApp, Receive, Scope, Send
from prometheus_client import Counter, Histogram

from touchline.api.http.settings import HttpSettings
from touchline.api.http.transport import logs
from touchline.service.ids import is_well_formed_id
from touchline.service.metrics import SECONDS

_METHODS = frozenset(HTTPMethod)
_HEADER = b"x-request-id"
_ACCEPTABLE_ID = re.compile(rb"[A-Za-z0-9._-]{1,64}")

_REQUESTS = Counter("touchline_requests", "Requests answered.", ("method", "route", "status"))
_SECONDS = Histogram(
    "touchline_request_seconds", "Time until the reply begins.", ("method", "route"), buckets=SECONDS
)


class RequestRecorder:
    """It notes a request's route and never its URL, which may hold a ticket or a misplaced token."""

    def __init__(self, app: ASGIApp, settings: HttpSettings) -> None:
        self._app, self._settings = app, settings

    def __call__(self, scope: Scope, receive: Receive, send: Send) -> Awaitable[None]:
        if scope["type"] != ScopeType.HTTP:
            return self._app(scope, receive, send)
        started, request_id = time.perf_counter(), _request_id(scope)
        logs.REQUEST_ID.set(request_id)

        def observe(message: Any) -> Awaitable[None]:
            if message["type"] == "http.response.start":
                message["headers"] = [*message["headers"], (_HEADER, request_id.encode())]
                self._note(scope, message["status"], time.perf_counter() - started)
            return send(message)

        return self._app(scope, receive, observe)

    def _note(self, scope: Any, status: int, seconds: float) -> None:
        method = scope["method"] if scope["method"] in _METHODS else "OTHER"
        route = scope.get("path_template") or "unknown"
        count, duration = _series(method, route, status)
        count.inc()
        duration.observe(seconds)
        if self._settings.access_log:
            match = scope.get("path_params", {}).get("id", "")
            logs.write(
                self._settings.log_format,
                "info",
                f"{method} {route}",
                status=status,
                ms=round(seconds * 1000, 1),
                client=scope["client"] and scope["client"][0],
                match=match if is_well_formed_id(match) else None,
            )


@cache
def _series(method: str, route: str, status: int) -> tuple[Counter, Histogram]:
    return _REQUESTS.labels(method, route, status), _SECONDS.labels(method, route)


def _request_id(scope: Scope) -> str:
    """A proxy's id is kept, so that its log and ours can be read together."""
    for name, value in scope["headers"]:
        if name == _HEADER and _ACCEPTABLE_ID.fullmatch(value):
            return value.decode()
    return random.randbytes(8).hex()
