"""CPU a command, against release 1. Both servers work at once on one core, so they meet the same machine."""

import asyncio
import statistics
import time

import uvloop

from tests.benchmarks.service.players import play, together
from tests.benchmarks.service.rig import announce, cpu_seconds
from tests.releases.installed import executable

ACTIVE_MATCHES = 64
ROUNDS, SECONDS = 7, 5


def paired(rig):
    yield "CPU ms a command", "release 1", "now", "ratio", "lowest", "highest"
    for store in rig.stores:
        announce(f"release 1 and the current code, on {store}")
        with rig.server(store, [str(executable(1))]) as old, rig.server(store) as new:
            _warm_up, *rounds = (uvloop.run(_round(old, new)) for _ in range(ROUNDS + 1))
        ratios = [now / then for then, now in rounds]
        figures = (*map(statistics.median, (*zip(*rounds, strict=True), ratios)), min(ratios), max(ratios))
        yield store, *(f"{figure:.2f}" for figure in figures)


async def _round(*servers):
    deadline = time.perf_counter() + SECONDS

    async def cost(server):
        latencies, before = [], cpu_seconds(server)
        await together(server.port, ACTIVE_MATCHES, lambda wire: play(wire, latencies, deadline))
        return (cpu_seconds(server) - before) / len(latencies) * 1000

    return await asyncio.gather(*map(cost, servers))
