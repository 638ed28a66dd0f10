"""Memory, and the delay of streams, with many unfinished matches and many spectators."""

import asyncio
import random
import statistics
import sys
import time
from collections import deque
from datetime import datetime

import uvloop

from tests.benchmarks.service import stamped
from tests.benchmarks.service.players import AGAINST_GALEANO, act, fill, together
from tests.benchmarks.service.rig import announce, p99, peak_megabytes
from tests.support.wire import Wire

MATCHES, STREAMS, PLAYERS, COMMANDS = 10_000, 2_000, 64, 3_000
PACES = {"paced": 0.4, "flat out": 0}
"""The longest that a player pauses between commands, in seconds."""


def crowd(rig):
    heading = f"{MATCHES:,} matches, {STREAMS:,} streams"
    yield (
        heading,
        "commands/s",
        "commit to stream: median ms",
        "p99 ms",
        "from the decision: p99 ms",
        "peak MB",
    )
    for store in rig.stores:
        announce(f"{heading} on {store}")
        with rig.server(store, [sys.executable, stamped.__file__]) as server:
            for pace, *figures in uvloop.run(_gather_a_crowd(server)):
                yield f"{store}, {pace}", *(f"{figure:,.0f}" for figure in figures)


async def _gather_a_crowd(server):
    seats = deque((await fill(server.port, MATCHES, AGAINST_GALEANO))[:STREAMS])
    arrivals, rows = [], []
    spectators = [await _spectate(server.port, seat, arrivals) for seat in seats]
    for pace, pause in PACES.items():
        arrivals.clear()
        rate = await _play(server.port, seats, pause)
        await asyncio.sleep(1)
        assert len(arrivals) == COMMANDS, "a stream missed a command"
        committed = stamped.commit_times(server.folder)
        delays = [(arrived - committed[decided]) * 1000 for decided, arrived in arrivals]
        in_all = [(arrived - decided) * 1000 for decided, arrived in arrivals]
        rows.append((pace, rate, statistics.median(delays), p99(delays), p99(in_all), peak_megabytes(server)))
    for spectator in spectators:
        spectator.cancel()
    return rows


async def _play(port, seats, pause):
    """Commands a second. Each is in a match that has a stream."""
    commands, started = iter(range(COMMANDS)), time.perf_counter()

    async def player(wire):
        for _ in commands:
            await asyncio.sleep(random.uniform(0, pause))
            seat = seats.popleft()
            await act(wire, seat, [])
            seats.append(seat)

    await together(port, PLAYERS, player)
    return COMMANDS / (time.perf_counter() - started)


async def _spectate(port, seat, arrivals):
    """Notes when each command was decided, which is its events' `time`, and when they arrived."""
    wire = Wire(port)
    assert await wire.open_stream(f"/v1/matches/{seat.view.id}/stream") == 200
    batches = wire.envelopes()
    await anext(batches)

    async def watch():
        with wire:
            async for envelopes in batches:
                for decided in {envelope["time"] for envelope in envelopes}:
                    arrivals.append((datetime.fromisoformat(decided).timestamp(), time.time()))

    return asyncio.create_task(watch())
