"""A client that writes down all that it is told, to be compared with what another server told it."""

import inspect
from dataclasses import dataclass, replace
from pathlib import Path

from tests.releases.wire import Reply, Request, exchange

PRESENT = "(any value)"


@dataclass
class Step:
    place: str
    request: Request
    reply: Reply


class Transcript:
    def __init__(self, port):
        self.port, self.steps = port, []

    def send(self, request, *, keep=lambda body: body):
        """Gives the whole reply, and writes down the part of its body that `keep` picks."""
        reply = exchange(self.port, request)
        self._write(request, replace(reply, body=keep(reply.body)) if reply.status < 300 else reply)
        return reply

    def get(self, target, token=None, *, headers=None, **noting):
        """The body of a request that must succeed."""
        return self.ok(Request("GET", target, None, token, None, headers or {}), **noting).body

    def post(self, target, body=None, token=None, key=None, *, headers=None, **noting):
        return self.ok(Request("POST", target, body, token, key, headers or {}), **noting).body

    def ok(self, request, **noting):
        reply = self.send(request, **noting)
        assert reply.status < 300, f"{request} got {reply.status}: {reply.body}"
        return reply

    def refuses(self, code, *requests):
        for request in requests:
            reply = self.send(request)
            got = reply.body.get("code") if isinstance(reply.body, dict) else None
            assert got == code, f"{request} got {reply.status}, not {code}: {reply.body!r:.300}"

    def pages(self, target, token=None, *, cursor="cursor", **noting):
        """Follows `next` to the end of a list, whose target has a query, and gives every page."""
        pages = [self.get(target, token, **noting)]
        while (following := pages[-1]["next"]) is not None:
            assert len(pages) < 200, f"{target} never ends."
            pages.append(self.get(f"{target}&{cursor}={following}", token, **noting))
        return pages

    def _write(self, request, reply):
        unsettled = {"allow", "x-request-id", "etag"}
        if reply.headers.get("x-request-id") == request.headers.get("X-Request-ID"):
            unsettled.remove("x-request-id")
        headers = {name: PRESENT if name in unsettled else value for name, value in reply.headers.items()}
        self.steps.append(Step(_place_in_script(), request, replace(reply, headers=headers)))


def without_cursor(page):
    """For `keep`, where a list's cursor is to be followed but not compared."""
    return page | {"next": page["next"] and PRESENT}


def _place_in_script():
    frame = inspect.currentframe()
    while Path(frame.f_code.co_filename).name == Path(__file__).name:
        frame = frame.f_back
    return f"{Path(frame.f_code.co_filename).name}:{frame.f_lineno}"
