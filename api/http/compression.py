"""Large answers are compressed for a client that accepts it. Streams never are."""

import re
from typing import Any

from litestar.config.compression import CompressionConfig
from litestar.datastructures import Headers
from litestar.middleware.compression import CompressionMiddleware
from litestar.types import Scope, Send

from touchline.api.http.sse import EVENT_STREAM

LARGE = 16 * 1024
"""Bytes. The usual answer to a command is smaller, and compressing it would cost more than it saved."""

_REFUSED = re.compile(r"gzip\s*;\s*q=0(\.0*)?\s*(,|$)")


class _OnlyIfLarge(CompressionMiddleware):
    """Litestar's own sets up a compressor for every answer, compresses streams, and ignores `q=0`."""

    def create_compression_send_wrapper(self, send: Send, compression_encoding: str, scope: Scope) -> Send:
        onward, compressing = send, super().create_compression_send_wrapper

        async def choose(message: Any) -> None:
            nonlocal onward
            if message["type"] == "http.response.start" and _is_large(dict(message["headers"]), scope):
                onward = compressing(send, compression_encoding, scope)
            await onward(message)

        return choose


def _is_large(headers: dict[bytes, bytes], scope: Any) -> bool:
    """A download that is sent as it is made has no length."""
    if b"content-length" in headers:
        large = int(headers[b"content-length"]) >= LARGE
    else:
        large = not headers.get(b"content-type", EVENT_STREAM.encode()).startswith(EVENT_STREAM.encode())
    return (
        large
        and scope["method"] != "HEAD"
        and not _REFUSED.search(Headers.from_scope(scope)["accept-encoding"])
    )


COMPRESSION = CompressionConfig(
    "gzip", minimum_size=LARGE, gzip_compress_level=3, middleware_class=_OnlyIfLarge
)
