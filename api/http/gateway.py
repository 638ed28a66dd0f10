"""What every request passes on its way to its handler: the guards, then strict parsing."""

import hmac
from functools import partial
from typing import Any

import msgspec
from litestar import Request
from litestar.handlers import HTTPRouteHandler
from litestar.types import ASGIApp, Receive, Scope, Send

from touchline.api.http import parsing
from touchline.api.http.operations import JSON, Access, Call, Operation
from touchline.api.http.parsing import AnyRequest
from touchline.api.http.rate_limit import RateLimit
from touchline.api.http.settings import HttpSettings
from touchline.service.access.callers import NOBODY, Caller, missing_token
from touchline.service.access.retries import Retry
from touchline.service.application import Touchline
from touchline.service.refusals import Unauthenticated

HOST_KEY_HEADER = "X-Host-Key"

# Answers depend on the token and hold secrets, so no cache may keep them.
_HEADERS = (
    (b"content-type", JSON.encode()),
    (b"cache-control", b"no-store"),
    (b"x-content-type-options", b"nosniff"),
)
_encode = msgspec.json.Encoder().encode


class Gateway:
    def __init__(self, service: Touchline, settings: HttpSettings) -> None:
        self._service, self._settings = service, settings
        self._rate_limit = RateLimit(settings.rate_limit) if settings.rate_limit else None

    def route(self, operation: Operation) -> HTTPRouteHandler:
        body_type, query_type = operation.annotation("body"), operation.annotation("query")

        async def handle(request: Request[Any, Any, Any]) -> ASGIApp:
            token, caller = await self._guard(request, operation.access)
            arguments = {"query": parsing.parse_query(request, query_type)} if query_type else {}
            retry = None
            if operation.method == "POST":
                body = await parsing.read_body(request, operation.body_limit)
                if body_type is bytes:
                    arguments["body"] = body
                elif body_type:
                    arguments["body"], body = parsing.parse_json(body, body_type, operation.ignoring)
                retry = _retry(request, token, body)
            call = Call(
                self._service, self._settings, request.path_params, request.headers, token, caller, retry
            )
            answer = await operation.handler(call, **arguments)
            return answer if callable(answer) else partial(_send_json, operation.status, _encode(answer))

        path = operation.path.replace("}", ":str}")
        # Many monitors ask with HEAD.
        methods: Any = [operation.method, "HEAD"] if operation.access is Access.OPEN else operation.method
        return HTTPRouteHandler(path, http_method=methods, name=operation.id)(handle)

    async def _guard(self, request: AnyRequest, access: Access) -> tuple[str | None, Caller]:
        if access is Access.OPEN:
            return None, NOBODY
        if self._rate_limit:
            self._rate_limit.admit(request.client.host if request.client else "")
        token = parsing.bearer_token(request)
        is_host = self._is_host_key(token)
        token = None if is_host else token
        if access is Access.CREATOR and not is_host:
            self._check_host_key(request.headers.get(HOST_KEY_HEADER))
        if access in (Access.TOKEN, Access.OLD_TOKEN) and token is None:
            raise missing_token()
        await self._service.follower.catch_up()
        return token, NOBODY if access is Access.OLD_TOKEN else await self._service.callers.identify(token)

    def _check_host_key(self, offered: str | None) -> None:
        if self._settings.host_key and not self._is_host_key(offered):
            detail = f"This server needs its host key for that, in the header `{HOST_KEY_HEADER}`."
            raise Unauthenticated("host_key_needed", detail)

    def _is_host_key(self, offered: str | None) -> bool:
        key = self._settings.host_key
        return bool(key and offered and hmac.compare_digest(offered.encode("latin-1"), key.encode()))


async def _send_json(status: int, body: bytes, scope: Scope, receive: Receive, send: Send) -> None:
    headers = [*_HEADERS, (b"content-length", b"%d" % len(body))]
    await send({"type": "http.response.start", "status": status, "headers": headers})
    await send({"type": "http.response.body", "body": body, "more_body": False})


def _retry(request: AnyRequest, token: str | None, body: bytes) -> Retry | None:
    key = parsing.idempotency_key(request)
    route = f"{request.scope['path']}?{request.scope['query_string'].decode('latin-1')}"
    return Retry(key, route, token, body) if key else None
