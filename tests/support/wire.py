"""An HTTP client for loopback, light enough that the server is what a load test measures."""

import asyncio
import re

import msgspec

_LENGTH = re.compile(rb"content-length: (\d+)")


class Wire:
    """One keep-alive connection. It raises OSError or EOFError if the server goes, and then reconnects."""

    def __init__(self, port, headers=""):
        self._port, self._headers, self._writer = port, headers, None

    async def request(self, method, path, body=b"", token=None, key=None):
        """The status and the body of the reply."""
        try:
            head = await self._begin(method, path, body, token, key)
            return int(head[9:12]), await self._reader.readexactly(int(_LENGTH.search(head)[1]))
        except BaseException:
            self.close()
            raise

    async def open_stream(self, path):
        return int((await self._begin("GET", path, b"", None, None))[9:12])

    async def envelopes(self):
        """The events of the open stream, a list for each write of the server's."""
        while size := int(await self._reader.readuntil(), 16):
            lines = (await self._reader.readexactly(size + 2)).splitlines()
            if found := [msgspec.json.decode(line[6:]) for line in lines if line.startswith(b"data: ")]:
                yield found

    def close(self):
        if self._writer:
            self._writer.close()
        self._writer = None

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.close()

    async def _begin(self, method, path, body, token, key):
        if self._writer is None:
            self._reader, self._writer = await asyncio.open_connection("127.0.0.1", self._port)
        head = f"{method} {path} HTTP/1.1\r\nHost: 127.0.0.1\r\nContent-Type: application/json\r\n"
        head += self._headers
        head += f"Authorization: Bearer {token}\r\n" if token else ""
        head += f"Idempotency-Key: {key}\r\n" if key else ""
        self._writer.write(f"{head}Content-Length: {len(body)}\r\n\r\n".encode() + body)
        return await self._reader.readuntil(b"\r\n\r\n")
