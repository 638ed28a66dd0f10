"""Uvicorn's HTTP protocol, with bounds on what a connection can cost before its request has arrived."""

import asyncio
import math
import socket
import time
from typing import Any

import httptools
from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

from touchline.api.http.schemas.problems import PROBLEM_JSON, problem, title_of
from touchline.api.http.transport.budget import Budget

HEAD_LIMIT = 64 * 1024
PATIENCE = 30
"""Seconds for a request's headers, and as many again for its body."""
SLOWEST_BODY = 32 * 1024
"""Bytes of a body that earn it another second, though never more than PATIENCE in hand."""
ORDINARY_HEAD = 8 * 1024
"""Headers up to this size are bounded only by the number of connections."""
ALL_LARGE_HEADS = 16 * 2**20
ALL_BODIES = 64 * 2**20
"""Bytes of the bodies that are still arriving."""
_EACH_HEADER = 128
"""What Python needs to hold a header, besides its text."""
_LINGER = 1
"""Closing at once on a client that is still sending would lose it the refusal."""


class _OneWrite:
    """Sends a reply's head together with its body, which spares each command a system call."""

    def __init__(self, transport: asyncio.Transport) -> None:
        self._send, self.close, self.is_closing = transport.write, transport.close, transport.is_closing
        self._head: bytes | None = None

    def write(self, data: bytes) -> None:
        if self._head is None and data.startswith(b"HTTP/1.1 200"):
            self._head = data
        else:
            self._send((self._head or b"") + data)
            self._head = b""


class BoundedProtocol(HttpToolsProtocol):
    """The server calls `check_deadline` every second, which costs far less than a timer for each request."""

    most_connections: int
    heads: Budget
    bodies: Budget

    @classmethod
    def for_one_server(cls, most_connections: int) -> type["BoundedProtocol"]:
        """A subclass whose connections share their bounds. Uvicorn takes a class, and not a factory."""
        budgets = {"heads": Budget(ALL_LARGE_HEADS), "bodies": Budget(ALL_BODIES)}
        return type(cls.__name__, (cls,), {"most_connections": most_connections, **budgets})

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        # Only uvloop does this itself. Without it each reply waits 40 ms for an acknowledgement.
        transport.get_extra_info("socket").setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self._expires, self._overhead = time.monotonic() + PATIENCE, 0
        self._head_size = self._body_size = 0
        self._arriving = self._refused = False
        if len(self.connections) > self.most_connections:
            detail = f"This server keeps at most {self.most_connections:,} connections. Try again shortly."
            self._refuse(503, "too_many_connections", detail)

    def connection_lost(self, exc: Exception | None) -> None:
        super().connection_lost(exc)
        self._forget()

    def data_received(self, data: bytes) -> None:
        """The parser is never given more than HEAD_LIMIT in a row of anything but a body."""
        if self._refused:
            return
        super().data_received(b"")  # it ends the keep-alive's timer
        if self._expires == math.inf and self.cycle.response_complete:
            self._expires = time.monotonic() + PATIENCE
        while data and not self._refused:
            room = HEAD_LIMIT - self._overhead
            if not room:
                self._refuse(431, "headers_too_large", f"A request's headers may have {HEAD_LIMIT:,} bytes.")
                break
            part, data = data[:room], data[room:]
            self._overhead += len(part)
            try:
                self.parser.feed_data(part)
            except httptools.HttpParserUpgrade as upgrade:
                data = self._without_upgrade() + part[upgrade.args[0] :] + data
            except httptools.HttpParserError:
                self._refuse(400, "bad_request", "This is not an HTTP/1.1 request.")
        self._charge()

    def on_message_begin(self) -> None:
        super().on_message_begin()
        self._expires, self._arriving = time.monotonic() + PATIENCE, True
        self._head_size = 0
        self.heads.release(self)

    def on_headers_complete(self) -> None:
        self._expires, self._overhead = time.monotonic() + PATIENCE, 0
        self._head_size = len(self.url) + sum(len(name) + len(value) for name, value in self.headers)
        if not self.parser.should_upgrade():
            super().on_headers_complete()
            if self.scope["method"] == "POST":  # its body always follows at once
                self.cycle.transport = _OneWrite(self.transport)  # type: ignore[assignment]

    def on_body(self, body: bytes) -> None:
        self._expires = min(self._expires + len(body) / SLOWEST_BODY, time.monotonic() + PATIENCE)
        self._overhead = 0
        if not self.cycle.response_complete:  # or else it is thrown away
            self._body_size += len(body)
        super().on_body(body)

    def on_message_complete(self) -> None:
        if not self.parser.should_upgrade():
            # If it was answered before it had all arrived, its last bytes ended the keep-alive's timer.
            idle = self.timeout_keep_alive if self.cycle.response_complete else math.inf
            self._expires, self._overhead, self._arriving = time.monotonic() + idle, 0, False
            self._body_size = 0
            self.bodies.release(self)
            super().on_message_complete()

    def check_deadline(self, now: float) -> None:
        if now < self._expires:
            return
        if self._arriving and not self._refused:
            self._refuse(408, "request_timeout", f"The request stopped arriving. It has {PATIENCE} seconds.")
            self._forget()
        else:
            self.transport.abort()

    def evict(self) -> None:
        """Ends the connection, because newer ones need its memory."""
        if self._arriving or (self.cycle and not self.cycle.response_complete):
            detail = "The server needed this request's memory. Send it again, faster or with smaller headers."
            self._refuse(503, "overloaded", detail)
        else:
            self.transport.close()
        self._forget()

    def _charge(self) -> None:
        """Headers are held until the next request, and a body is on the budget until it has all arrived."""
        if self._refused:
            self._forget()
            return
        head = self._head_size + self._overhead + _EACH_HEADER * len(self.headers or ())
        if head > ORDINARY_HEAD:
            self.heads.charge(self, head)
        if self._body_size:
            self.bodies.charge(self, self._body_size)

    def _forget(self) -> None:
        """Frees the request at once. Its objects refer to each other, and would wait for the collector."""
        self.parser = self.cycle = self.scope = self.headers = self.url = None  # type: ignore[assignment]
        self._body_size, self._refused = 0, True
        self.heads.release(self)
        self.bodies.release(self)

    def _without_upgrade(self) -> bytes:
        """The parser skips the body of a request with `Upgrade`, so it gets the request again without."""
        kept = [name + b": " + value for name, value in self.headers if name != b"upgrade"]
        if len(kept) == len(self.headers):
            self._refuse(400, "bad_request", "This server is not a proxy.")
        line = b"%s %s HTTP/%s" % (
            self.parser.get_method(),
            self.url,
            self.parser.get_http_version().encode(),
        )
        self.parser = httptools.HttpRequestParser(self)
        return b"\r\n".join([line, *kept, b"", b""])

    def _refuse(self, status: int, code: str, detail: str) -> None:
        cycle: Any = self.cycle
        answered = cycle and cycle.scope is self.scope and cycle.response_started and self._arriving
        if cycle and not cycle.response_complete:
            answered, cycle.disconnected = cycle.response_started, True
            cycle.message_event.set()
        if not answered:
            body = problem(status, code, detail)
            head = f"HTTP/1.1 {status} {title_of(status)}\r\ncontent-type: {PROBLEM_JSON}\r\n"
            head += "retry-after: 1\r\n" if status == 503 else ""
            self.transport.write(
                f"{head}connection: close\r\ncontent-length: {len(body)}\r\n\r\n".encode() + body
            )
        self.transport.write_eof()
        self._expires, self._refused = time.monotonic() + _LINGER, True
