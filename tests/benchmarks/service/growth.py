"""Whether anything slows down, or needs more memory, as finished matches pile up in SQLite."""

import os
import statistics
import subprocess
import tempfile
import time
from contextlib import ExitStack
from functools import partial
from pathlib import Path

from tests.benchmarks.service.players import play, read
from tests.benchmarks.service.rig import SQLITE, announce, pinned, side_by_side
from tests.benchmarks.service.stores import stores
from tests.benchmarks.service.throughput import ACTIVE_MATCHES
from tests.support.client import ok
from tests.support.server import COMMAND, run_cli

READS = """
    matches matches?status=finished&ruleset=five-a-side matches?status=finished&ruleset=eleven-a-side
    matches?status=playing&ruleset=five-a-side matches?open=true matches?manager=me&status=playing
    matches?manager=regular matches?manager=regular&opponent=galeano
    matches?manager=regular&status=finished&since=2001-01-01 matches?opponent=galeano
    matches?opponent=mourne matches?competition={competition}&status=finished matches?since=2001-01-01
    matches?since=9000-01-01 matches?until={early} matches?ruleset=eleven-a-side&since=2001-01-01
    events?types=GoalScored&limit=100
    events?types=OffsideCalled events?manager=regular&limit=100
    events?competition={competition}&types=GoalScored managers/me/turns?wait=0.001 managers/me/challenges
    managers?q=player managers?q=nobody managers/regular managers/regular/ratings standings
    standings?ruleset=five-a-side competitions competitions?status=running competitions?manager=me
    competitions/{competition}/table
"""


def growth(rig):
    """The stores take half an hour to fill, and 13 GB. They are kept if BENCH_STORES names a folder."""
    files = stores(os.environ.get("BENCH_STORES", rig.folder), (10_000, 100_000), 10_000, 500)
    yield "server CPU ms, with so many matches stored", *(f"{size:,}" for size in files), "ratio"
    with ExitStack() as stack:
        servers = [stack.enter_context(rig.server(SQLITE, database=file)) for file in files.values()]
        announce("start-up, reads and commands at both sizes")
        starts = zip(*([_restart(server) for server in servers] for _ in range(5)), strict=True)
        yield _row("start to ready, by the clock", map(statistics.median, starts))
        token = [
            run_cli("admin", "reset-token", "regular", "--database", file).stdout.strip()
            for file in files.values()
        ]
        oldest = ok(servers[0].client.get("/v1/competitions?limit=1000"))["items"][-1]
        known = {
            "competition": oldest["id"],
            "early": ok(servers[0].client.get("/v1/competitions"))["items"][0]["created"],
        }
        for route in READS.split():
            clients = [partial(read, f"/v1/{route.format(**known)}", each) for each in token]
            yield _row(f"`{route}`", side_by_side(servers, clients, 1, 3, 0.7))
        yield _row("a command", side_by_side(servers, [play, play], ACTIVE_MATCHES, 5, 3))


def _row(name, pair):
    small, large = pair
    return name, f"{small:,.2f}", f"{large:,.2f}", f"{large / small:.2f}"


def _restart(server):
    server.stop()
    started = time.perf_counter()
    assert server.start().client.get("/health/ready").status_code == 200
    return (time.perf_counter() - started) * 1000


def upkeep(rig):
    """The commands that go through a whole store."""
    files = stores(rig.folder, (500, 5_000), 100, 10)
    yield (
        "CPU s, and peak MB",
        *(f"{size:,} matches" for size in files),
        "ratio",
        *(f"MB at {size:,}" for size in files),
    )
    for name, arguments in {
        "rebuild": lambda file: ["rebuild", "--database", file],
        "check": lambda file: ["check", "--jobs", "1", "--database", file],
        "copy": lambda file: ["copy", file, Path(tempfile.mkdtemp(dir=rig.folder), "copy.db")],
        "export --all": lambda file: ["export", "--all", "--database", file],
        "export --all --table events": lambda file: [
            "export",
            "--all",
            "--table",
            "events",
            "--database",
            file,
        ],
    }.items():
        announce(name)
        seconds, megabytes = zip(*(_cost(arguments(file)) for file in files.values()), strict=True)
        yield *_row(f"`{name}`", seconds), *(f"{each:.0f}" for each in megabytes)


def _cost(arguments):
    """By GNU time, since a child of this process would start with this one's peak of memory."""
    command = pinned(["time", "--format", "%U %S %M", *COMMAND, *map(str, arguments)])
    done = subprocess.run(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True, check=True)
    user, system, kilobytes = map(float, done.stderr.split()[-3:])
    return user + system, kilobytes * 1024 / 1e6
