"""Many matches by mail that kick off in the same second, beside a person who plays on."""

import statistics
import time
from datetime import UTC, datetime, timedelta

import uvloop

from tests.benchmarks.service.players import play
from tests.benchmarks.service.rig import SQLITE, announce, p99
from tests.support.client import ADA, GRACE, ok
from tests.support.wire import Wire

MATCHES = 500
_TIME_TO_CREATE = timedelta(seconds=10)
_LONGEST = 600


def kick_offs(rig):
    announce(f"{MATCHES} matches that kick off at once")
    with rig.server(SQLITE) as server:
        kick_off = datetime.now(UTC) + _TIME_TO_CREATE
        terms = {"ruleset": "eleven-a-side", "play": "by_mail", "kick_off": kick_off.isoformat()}
        for _ in range(MATCHES):
            server.client.create(ADA, GRACE, **terms)
        time.sleep((kick_off - datetime.now(UTC)).total_seconds())

        def listed(**query):
            return ok(server.client.get("/v1/matches", params={"ruleset": "eleven-a-side", **query}))["items"]

        latencies, started = [], time.perf_counter()
        while listed(status="waiting", limit=1) and time.perf_counter() < started + _LONGEST:
            uvloop.run(_play_for_a_second(server.port, latencies))
        elapsed = time.perf_counter() - started
        finished = sum(
            match["result"]["reason"] == "full_time" for match in listed(status="finished", limit=1000)
        )
    yield (
        "matches by mail at one kick-off",
        "finished",
        "seconds",
        "a person's median command meanwhile, ms",
        "p99 ms",
    )
    figures = (statistics.median(latencies) * 1000, p99(latencies) * 1000)
    yield str(MATCHES), str(finished), f"{elapsed:.0f}", *(f"{figure:.1f}" for figure in figures)


async def _play_for_a_second(port, latencies):
    with Wire(port) as wire:
        await play(wire, latencies, time.perf_counter() + 1)
