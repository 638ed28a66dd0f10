"""One request and its reply. It uses `http.client`, which sends what a careful client would refuse to."""

import json
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass, field
from http.client import HTTPConnection
from typing import Any

_LISTS = (
    "vary",
    *(f"access-control-{name}" for name in ("allow-headers", "allow-methods", "expose-headers")),
)
_FRAMING = ("date", "connection", "content-length", "transfer-encoding")


@dataclass(frozen=True)
class Request:
    """A `body` of bytes goes as it is, an iterator of them in chunks, and anything else as JSON."""

    method: str
    target: str
    body: Any = None
    token: str | None = None
    key: str | None = None
    headers: dict = field(default_factory=dict)

    def __str__(self):
        body = "" if self.body is None else f" {self.body!r:.120}"
        return f"{self.method} {self.target}{body}{f' {self.headers}' if self.headers else ''}"


@dataclass
class Reply:
    status: int
    headers: dict
    body: Any
    content: bytes = b""


def exchange(port, request):
    with opened(port, request) as response:
        content = response.read()
        body = _parsed(response.getheader("content-type", ""), content)
        return Reply(response.status, headers_of(response), body, content)


@contextmanager
def opened(port, request):
    body, headers = request.body, {}
    if body is not None and not isinstance(body, bytes | Iterator):
        body, headers = json.dumps(body).encode(), {"Content-Type": "application/json"}
    if request.token:
        headers["Authorization"] = f"Bearer {request.token}"
    if request.key:
        headers["Idempotency-Key"] = request.key
    with closing(HTTPConnection("127.0.0.1", port, timeout=30)) as connection:
        connection.request(request.method, request.target, body, headers | request.headers)
        with connection.getresponse() as response:
            yield response


def headers_of(response):
    """A header that lists things becomes a mapping, since its order means nothing."""
    headers = {name.lower(): response.getheader(name) for name in response.headers}
    return {
        name: {item.strip().lower(): "listed" for item in value.split(",")} if name in _LISTS else value
        for name, value in headers.items()
        if name not in _FRAMING
    }


def messages(lines):
    """Server-sent events, as mappings of their fields."""
    message = {}
    for line in lines:
        name, _, value = line.decode().rstrip("\n").partition(": ")
        if name or value:
            message[name or "comment"] = json.loads(value) if name == "data" else value
        elif message:
            yield message
            message = {}


def _parsed(content_type, content):
    match content_type.partition(";")[0]:
        case "application/json" | "application/problem+json" if content:
            return json.loads(content)
        case "text/event-stream":
            return list(messages(content.splitlines()))
        case "application/x-ndjson" | "text/plain" if content.startswith(b"{"):
            return [json.loads(line) for line in content.splitlines()]
    return content.decode()
