"""Memory, and the delay of streams, with many unfinished matches and many spectators."""

import asyncio
import statistics
import time
from collections import deque
from datetime import datetime

import uvloop

from tests.benchmarks.service.players import AGAINST_GALEANO, act, fill, together
from tests.benchmarks.service.rig import announce, p99, peak_megabytes
from tests.support.wire import Wire

MATCHES, STREAMS, PLAYERS, COMMANDS = 10_000, 2_000, 64, 10_000


def crowd(rig):
    yield "10,000 matches, 2,000 streams", "peak MB", "commands/s", "to stream: median ms", "p99 ms"
    for name in rig.stores:
        announce(f"{MATCHES:,} unfinished matches and {STREAMS:,} streams on {name}")
        with rig.server(name) as server:
            rate, delays = uvloop.run(_play_to_a_crowd(server.port))
            median, worst = statistics.median(delays) * 1000, p99(delays) * 1000
            yield name, f"{peak_megabytes(server):.0f}", f"{rate:,.0f}", f"{median:.0f}", f"{worst:.0f}"


async def _play_to_a_crowd(port):
    """Each command is in a match that has a stream, and the players go as fast as the server lets them."""
    seats = deque((await fill(port, MATCHES, AGAINST_GALEANO))[:STREAMS])
    delays, commands = [], iter(range(COMMANDS))
    spectators = [await _spectate(port, seat, delays) for seat in seats]

    async def player(wire):
        for _ in commands:
            seat = seats.popleft()
            await act(wire, seat, [])
            seats.append(seat)

    started = time.perf_counter()
    await together(port, PLAYERS, player)
    rate = COMMANDS / (time.perf_counter() - started)
    await asyncio.sleep(1)
    for spectator in spectators:
        spectator.cancel()
    assert len(delays) == COMMANDS, "a stream missed a command"
    return rate, delays


async def _spectate(port, seat, delays):
    """An event's `time` is when it was decided, just before its commit, so each delay is an upper bound."""
    wire = Wire(port)
    assert await wire.open_stream(f"/v1/matches/{seat.view.id}/stream") == 200
    batches = wire.envelopes()
    await anext(batches)

    async def watch():
        with wire:
            async for envelopes in batches:
                for decided in {envelope["time"] for envelope in envelopes}:
                    delays.append(time.time() - datetime.fromisoformat(decided).timestamp())

    return asyncio.create_task(watch())
