"""Whether commands, lists and start-up slow down as finished matches pile up in SQLite."""

import statistics
import time
from contextlib import ExitStack
from functools import partial

import uvloop

from tests.benchmarks.service.players import BETWEEN_AIS, fill, list_matches, play
from tests.benchmarks.service.rig import SQLITE, announce, in_turns, measure
from tests.benchmarks.service.throughput import ACTIVE_MATCHES

SIZES = (1_000, 10_000)


def growth(rig):
    with ExitStack() as stack:
        servers = {size: stack.enter_context(rig.server(SQLITE)) for size in SIZES}
        for size, server in servers.items():
            announce(f"storing {size:,} finished matches")
            uvloop.run(fill(server.port, size, BETWEEN_AIS))
        announce("start-up, lists and commands at both sizes")
        starts = [{size: _restart(server) for size, server in servers.items()} for _ in range(5)]
        lists = in_turns(3, {size: partial(measure, servers[size], list_matches, 1, 1) for size in SIZES})
        commands = in_turns(
            3, {size: partial(measure, servers[size], play, ACTIVE_MATCHES, 3) for size in SIZES}
        )
    yield "finished matches stored", "commands/s", "list of 50, median ms", "start to ready, s"
    for size in SIZES:
        start = statistics.median(seconds[size] for seconds in starts)
        yield f"{size:,}", f"{commands[size].rate:,.0f}", f"{lists[size].median:.2f}", f"{start:.2f}"


def _restart(server):
    server.stop()
    started = time.perf_counter()
    assert server.start().client.get("/health/ready").status_code == 200
    return time.perf_counter() - started
