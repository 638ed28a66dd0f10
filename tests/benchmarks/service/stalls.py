"""How long play is held up: by other people's long work, and after PostgreSQL has crashed."""

import asyncio
import time
from functools import partial

import msgspec

from tests.benchmarks.service.players import create, play
from tests.benchmarks.service.rig import POSTGRES, SQLITE, announce, measure
from tests.support.server import eventually
from tests.support.wire import Wire

_LONG_WORK = {"ruleset": "eleven-a-side", "seats": {"home": {"ai": "coach"}, "away": {"ai": "coach"}}}
_OUTAGE = 10


def stalls(rig):
    announce("a lone client beside matches between AIs")
    with rig.server(SQLITE) as server:
        run = measure(server, partial(_play_beside_long_work, server.port), 1, 5)
    yield "a lone client on SQLite", "median ms", "p99 ms"
    yield "beside one eleven-a-side match between AIs after another", f"{run.median:.1f}", f"{run.p99:.0f}"
    if rig.postgres:
        announce(f"a crash of PostgreSQL, and {_OUTAGE} seconds without it")
        yield ()
        yield "PostgreSQL", "its own recovery, s", "from then to the next command, s"
        yield f"crashed and down for {_OUTAGE} s", *(f"{seconds:.2f}" for seconds in _recovery(rig))


async def _play_beside_long_work(port, wire, latencies, deadline):
    async def keep_the_ais_busy():
        with Wire(port) as other:
            while time.perf_counter() < deadline:
                await create(other, msgspec.json.encode(_LONG_WORK))

    await asyncio.gather(play(wire, latencies, deadline), keep_the_ais_busy())


def _recovery(rig):
    with rig.server(POSTGRES) as server:
        created = server.client.create()
        resign = partial(
            server.client.command, created["match"], created["tokens"]["home"], {"type": "resign"}
        )
        with rig.postgres.down():
            assert resign().status_code == 503
            time.sleep(_OUTAGE)
            started = time.perf_counter()
        back = time.perf_counter()
        eventually(lambda: resign().is_success)
        return back - started, time.perf_counter() - back
