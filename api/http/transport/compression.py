"""Large answers are compressed for a client that accepts it. Streams never are."""

import re
from collections.abc import Awaitable
from typing import Any

from litestar.config.compression import CompressionConfig
from litestar.middleware.compression import CompressionMiddleware
from litestar.types import ASGIApp, Receive, Send

from touchline.api.http.transport.sse import EVENT_STREAM

LARGE = 16 * 1024
"""Bytes. The usual answer to a command is smaller, and compressing it would cost more than it saved."""

_VARY = (b"vary", b"Accept, Accept-Encoding, Authorization, Origin, Prefer, X-Host-Key")
"""All the headers that an answer can depend on. Few may be cached, so no route needs a list of its own."""
_GZIP = re.compile(rb"(?:^|,)\s*(?:x-)?gzip\s*(?:;\s*q=([\d.]+)\s*)?(?:,|$)", re.IGNORECASE)


class Compression:
    """Litestar's own sets up a compressor for every answer, compresses streams, and ignores `q=0`."""

    def __init__(self, app: ASGIApp) -> None:
        config = CompressionConfig("gzip", minimum_size=LARGE, gzip_compress_level=3)
        self._app, self._gzip = app, CompressionMiddleware(app, config)

    def __call__(self, scope: Any, receive: Receive, send: Send) -> Awaitable[None]:
        onward = send

        def choose(message: Any) -> Awaitable[None]:
            nonlocal onward
            if message["type"] == "http.response.start":
                message["headers"] = [*(each for each in message["headers"] if each[0] != b"vary"), _VARY]
                if _is_large(message) and _accepts_gzip(scope):
                    onward = self._gzip.create_compression_send_wrapper(send, "gzip", scope)
            return onward(message)

        return self._app(scope, receive, choose)


def _is_large(start: Any) -> bool:
    """A download that is sent as it is made has no length."""
    headers = dict(start["headers"])
    if b"content-length" in headers:
        return int(headers[b"content-length"]) >= LARGE
    return not headers.get(b"content-type", EVENT_STREAM.encode()).startswith(EVENT_STREAM.encode())


def _accepts_gzip(scope: Any) -> bool:
    found = _GZIP.search(b",".join(value for name, value in scope["headers"] if name == b"accept-encoding"))
    return found is not None and bool((found[1] or b"1").strip(b"0."))
