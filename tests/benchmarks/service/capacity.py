"""The store beside release 2's: bytes a match, cold loads, one PostgreSQL log's limit, and the upgrade."""

import os
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from types import SimpleNamespace

import msgspec
import psycopg
import uvloop

from tests.benchmarks.service import probe
from tests.benchmarks.service.players import act, create, fill, together
from tests.benchmarks.service.rig import POSTGRES, announce, peak_megabytes, pinned
from tests.releases.installed import CURRENT, executable
from touchline.domain.games import CURRENT as GAMES

MATCHES = {"five-a-side": 400, "eleven-a-side": 80}
UPGRADED = (300, 3_000)


def _releases():
    return executable(2), CURRENT


def sizes(rig):
    """With its indexes and projections. The person takes a legal action at random."""
    yield (
        "a finished match",
        "release 2, KB",
        "now, KB",
        "ratio",
        "cold load, release 2, ms",
        "now, ms",
        "ratio",
    )
    for store in rig.stores:
        for game, count in MATCHES.items():
            for who, play in (("between AIs", _between_ais), ("with a person", _with_a_person)):
                announce(f"storing {count} matches of {game} {who}, on {store}")
                filled = [_filled(rig, release, store, play, game, count) for release in _releases()]
                with ThreadPoolExecutor(2) as threads:
                    loads = list(threads.map(_probe, _releases(), ["load"] * 2, [each[0] for each in filled]))
                yield f"{game} {who}, {store}", *_pair([each[1] for each in filled]), *_pair(loads)


def one_log(rig):
    """The database is the limit once it has a whole core, so its own CPU says how far one log can go."""
    yield (
        "writers, commands a commit",
        "release 2, a second",
        "now",
        "ratio",
        "a database's CPU second",
        "now",
        "ratio",
    )
    for writers, batch in ((1, 1), (4, 1), (4, 16), (4, 64)) if rig.postgres else ():
        announce(f"{writers} appending {batch} at a time")
        rates, limits = [], []
        for release in _releases():
            with rig.server(POSTGRES, [str(release)]) as server:
                created = server.client.create(seed="capacity")
                server.client.play_until(created["match"], created["tokens"]["home"])
            before = _cpu_seconds(rig.postgres)
            done = _probe(release, "append", server.database, writers, batch)
            rates.append(done / probe.SECONDS)
            limits.append(done / (_cpu_seconds(rig.postgres) - before))
        yield f"{writers}, {batch}", *_pair(rates, ",.0f"), *_pair(limits, ",.0f")


def upgrade(rig):
    yield (
        "upgrading five-a-side matches",
        *(f"{count:,}: {what}" for count in UPGRADED for what in ("s", "MB")),
        "ratio",
    )
    for store in rig.stores:
        figures = []
        for count in UPGRADED:
            announce(f"upgrading {count:,} matches on {store}")
            database, _ = _filled(rig, executable(2), store, _between_ais, "five-a-side", count)
            started = time.perf_counter()
            process = subprocess.Popen(
                pinned([CURRENT, "upgrade", "--database", database]), stdout=subprocess.DEVNULL
            )
            peak = _peak_megabytes(process)
            figures += time.perf_counter() - started, peak
        yield store, *(f"{figure:.1f}" for figure in (*figures, figures[2] / figures[0]))


def _peak_megabytes(process):
    """Until it ends. The kernel's own count for a child would start from this process's."""
    peak = 0
    while process.poll() is None:
        with suppress(OSError, TypeError):  # it has just ended
            peak = peak_megabytes(SimpleNamespace(process=process))
        time.sleep(0.05)
    assert process.returncode == 0
    return peak


def _pair(figures, form=".1f"):
    then, now = figures
    return format(then, form), format(now, form), f"{now / then:.2f}"


def _probe(release, job, database, *numbers):
    command = [release.with_name("python"), "-I", probe.__file__, job, database, *map(str, numbers)]
    return float(subprocess.run(pinned(command), check=True, stdout=subprocess.PIPE).stdout)


def _filled(rig, release, store, play, game, count):
    """A store, and the KB that each match after the first added to it."""
    database, sizes = rig.database(store), []
    for matches in (1, count):
        with rig.server(store, [str(release)], database=database) as server:
            uvloop.run(play(server.port, matches, game))
            server.client.get("/health/ready")
        sizes.append(_size(store, database))
    return database, (sizes[1] - sizes[0]) / count / 1000


def _terms(game, home=None):
    ai = {"ai": GAMES[game].stand_in}
    return msgspec.json.encode({"ruleset": game, "seats": {"home": home or ai, "away": ai}})


def _between_ais(port, count, game):
    return fill(port, count, _terms(game))


async def _with_a_person(port, count, game):
    numbers = iter(range(count))

    async def client(wire):
        for _ in numbers:
            seat = await create(wire, _terms(game, {"name": "Ada"}))
            while seat.view.decision:
                await act(wire, seat, [])

    await together(port, 32, client)


def _size(store, database):
    if store != POSTGRES:
        return database.stat().st_size
    with psycopg.connect(database) as connection:
        return connection.execute("SELECT pg_database_size(current_database())").fetchone()[0]


def _cpu_seconds(postgres):
    """Of all its processes, living or ended."""
    main = postgres.process.pid
    time.sleep(0.5)  # for those that are ending
    processes = [main, *Path(f"/proc/{main}/task/{main}/children").read_text().split()]
    ticks = (Path(f"/proc/{each}/stat").read_text().rpartition(")")[2].split()[11:15] for each in processes)
    return sum(int(tick) for each in ticks for tick in each) / os.sysconf("SC_CLK_TCK")
