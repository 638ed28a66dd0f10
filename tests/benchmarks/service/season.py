"""A whole season between AIs: what it costs, what it does to a person's play, and reading its table."""

import asyncio
import statistics
import time
from functools import partial

import msgspec
import uvloop

from tests.benchmarks.service.players import create, play, read, timed
from tests.benchmarks.service.rig import SQLITE, announce, cpu_seconds, in_turns, measure, p99
from tests.support.client import ok
from tests.support.competitions import COACH, ENTER, START, Contest, award, founding
from tests.support.server import eventually
from tests.support.wire import Wire

CLUBS, MATCHES = 20, 380


def season(rig):
    yield (
        "380 matches, CPU s",
        "one by one",
        "as a season",
        "ratio",
        "a person meanwhile, median ms",
        "p99 ms",
    )
    for store in rig.stores:
        announce(f"a season, and its matches one by one, on {store}")
        with rig.server(store) as single, rig.server(store) as league:
            alone, together = _side_by_side(single, league)
            latencies = uvloop.run(_play_during(league, _begin(league, [COACH] * CLUBS)))
        figures = (
            f"{alone:.1f} {together:.1f} {together / alone:.2f} {statistics.median(latencies) * 1000:.1f}"
        )
        yield store, *figures.split(), f"{p99(latencies) * 1000:.0f}"
    yield ()
    yield from _reading_the_table(rig)


def _begin(server, entrants, **terms):
    organiser = server.client.register("Olive")
    view = ok(founding(server.client, organiser, entrants, ruleset="eleven-a-side", legs=2, **terms))
    return Contest(server.client, organiser, view)


def _side_by_side(single, league):
    """Both work at once on one core, so they meet the same machine. The pairings are the same."""
    single.client.create(COACH, COACH, ruleset="eleven-a-side")
    league.client.create(COACH, COACH, ruleset="eleven-a-side")
    contest, before = _begin(league, [COACH] * CLUBS), (cpu_seconds(single), cpu_seconds(league))
    teams = {each["id"]: each["team"] for each in ok(contest.send(START))["entrants"]}
    fixtures = ok(league.client.get(f"{contest.path}/fixtures"))["items"]
    assert len(fixtures) == MATCHES

    async def one_by_one():
        with Wire(single.port) as wire:
            for fixture in fixtures:
                seats = {side: COACH | {"team": teams[fixture[side]]} for side in ("home", "away")}
                await create(wire, msgspec.json.encode({"ruleset": "eleven-a-side", "seats": seats}))
        return cpu_seconds(single) - before[0]

    async def as_a_season():
        await _until_finished(league, contest)
        return cpu_seconds(league) - before[1]

    async def both():
        return await asyncio.gather(one_by_one(), as_a_season())

    return uvloop.run(both())


async def _until_finished(server, contest):
    with Wire(server.port) as wire:
        while msgspec.json.decode(await timed([], wire, "GET", contest.path))["status"] != "finished":
            await asyncio.sleep(0.5)


async def _play_during(server, contest):
    ok(contest.send(START))
    latencies, running = [], asyncio.create_task(_until_finished(server, contest))
    with Wire(server.port) as wire:
        while not running.done():
            await play(wire, latencies, time.perf_counter() + 0.5)
    return latencies


def _reading_the_table(rig):
    """One league is held at its second round by a person who does not play."""
    announce("tables after one round and after all")
    with rig.server(SQLITE) as server:
        early = _begin(server, [COACH] * (CLUBS - 1), places=1)
        late = _begin(server, [COACH] * CLUBS)
        ok(early.send(ENTER))
        ok(early.send(award(ok(early.send(START))["next_fixture"], 1, 0)))
        ok(late.send(START))
        eventually(lambda: ok(server.client.get(late.path))["status"] == "finished", 300)
        paths = {"round 1": f"{early.path}/table", "round 38": f"{late.path}/table"}
        runs = in_turns(
            5,
            {name: partial(measure, server, partial(read, path, None), 1, 1) for name, path in paths.items()},
        )
        server.stop()
        server.start().client.create(COACH, COACH, ruleset="eleven-a-side")
        cold = {name: server.client.get(path).elapsed.total_seconds() for name, path in paths.items()}
    yield "a table of 20, after", "server CPU ms", "first read after a restart, ms"
    for name, run in runs.items():
        yield name, f"{run.server_cpu:.2f}", f"{cold[name] * 1000:.0f}"
