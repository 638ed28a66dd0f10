"""The load: clients that each wait for one reply before sending the next request."""

import asyncio
import random
import time
import uuid

import msgspec
from msgspec import Raw, Struct

from tests.support.wire import Wire


class _Decision(Struct):
    actions: list[Raw]


class _View(Struct):
    id: str
    decision: _Decision | None


class _Reply(Struct):
    match: _View
    tokens: dict[str, str] = {}


class Seat:
    def __init__(self, reply):
        self.view, self.token = reply.match, reply.tokens.get("home")


_decode = msgspec.json.Decoder(_Reply).decode


def _new_match(home):
    return msgspec.json.encode({"ruleset": "five-a-side", "seats": {"home": home, "away": {"ai": "galeano"}}})


AGAINST_GALEANO = _new_match({"name": "Ada"})
BETWEEN_AIS = _new_match({"ai": "galeano"})


async def timed(latencies, wire, *request):
    started = time.perf_counter()
    status, body = await wire.request(*request)
    latencies.append(time.perf_counter() - started)
    assert status in (200, 201), body
    return body


async def create(wire, body=AGAINST_GALEANO):
    return Seat(_decode(await timed([], wire, "POST", "/v1/matches", body)))


async def act(wire, seat, latencies, key=None):
    """Sends one of the offered actions, at random."""
    path, action = f"/v1/matches/{seat.view.id}/commands", bytes(random.choice(seat.view.decision.actions))
    seat.view = _decode(await timed(latencies, wire, "POST", path, action, seat.token, key)).match


async def play(wire, latencies, deadline, keyed=False):
    """Match after match against Galeano. Creating one takes its time, but is not counted as a command."""
    while time.perf_counter() < deadline:
        seat = await create(wire)
        while seat.view.decision and time.perf_counter() < deadline:
            await act(wire, seat, latencies, uuid.uuid4() if keyed else None)


class _Batch(Struct):
    items: list[_Reply]


async def play_in_batches(wire, latencies, deadline, size=32):
    """As `play`, for an account with that many matches at a time. Each command counts as a request."""
    token, views = (
        msgspec.json.decode(await timed([], wire, "POST", "/v1/managers", b'{"name":"Ada"}'))["token"],
        [],
    )
    while time.perf_counter() < deadline:
        while len(views) < size:
            views.append(_decode(await timed([], wire, "POST", "/v1/matches", AGAINST_GALEANO, token)).match)
        commands = [{"match": view.id, "command": random.choice(view.decision.actions)} for view in views]
        body = await timed(
            latencies, wire, "POST", "/v1/commands", msgspec.json.encode({"commands": commands}), token
        )
        latencies += latencies[-1:] * (size - 1)
        views = [item.match for item in msgspec.json.decode(body, type=_Batch).items if item.match.decision]


async def post_bare(wire, latencies, deadline):
    command = b'{"type":"draft_player","decision":7,"player":"azeredo"}'
    while time.perf_counter() < deadline:
        await timed(latencies, wire, "POST", "/v1/matches/0123456789abcdef/commands", command, "token")


async def read(path, token, wire, latencies, deadline):
    while time.perf_counter() < deadline:
        await timed(latencies, wire, "GET", path, b"", token)


async def together(port, count, client, headers=""):
    async def connected():
        with Wire(port, headers) as wire:
            await client(wire)

    await asyncio.gather(*(connected() for _ in range(count)))


async def fill(port, count, body):
    """Creates this many matches, and returns their home seats."""
    numbers, seats = iter(range(count)), []

    async def client(wire):
        for _ in numbers:
            seats.append(await create(wire, body))

    await together(port, 32, client)
    return seats
