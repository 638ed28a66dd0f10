"""What a host must plan for: bytes a match, and the rate at which one PostgreSQL log is the limit."""

import time
from concurrent.futures import ThreadPoolExecutor
from itertools import groupby

import msgspec
import psycopg
import uvloop
from eventsourcing.persistence import StoredEvent

from tests.benchmarks.service.players import fill
from tests.benchmarks.service.rig import POSTGRES, announce
from tests.support.service import opened
from touchline.domain.games import CURRENT
from touchline.service.tokens import new_id

MATCHES = {"five-a-side": 600, "eleven-a-side": 150}
SECONDS = 4


def capacity(rig):
    yield "KB a match, with its indexes and projections", *rig.stores
    for game, count in MATCHES.items():
        announce(f"storing {count} matches of {game}")
        yield game, *(f"{_bytes_a_match(rig, store, game, count) / 1000:.0f}" for store in rig.stores)
    if rig.postgres:
        announce("appending with no rules")
        yield ()
        yield "appending to one log: writers", "commands a commit", "commands/s"
        commands = _rows_of_commands(rig)
        for writers, batch in ((1, 1), (4, 1), (1, 16), (4, 16), (4, 64)):
            yield str(writers), str(batch), f"{_appended(rig, commands, writers, batch):,.0f}"


def _bytes_a_match(rig, store, game, count):
    ai, database, sizes = {"ai": CURRENT[game].stand_in}, rig.database(store), []
    body = msgspec.json.encode({"ruleset": game, "seats": {"home": ai, "away": ai}})
    for matches in (1, count):
        with rig.server(store, database=database) as server:
            uvloop.run(fill(server.port, matches, body))
            server.client.get("/health/ready")
        sizes.append(_size(store, database))
    return (sizes[1] - sizes[0]) / count


def _size(store, database):
    if store != POSTGRES:
        return database.stat().st_size
    with psycopg.connect(database) as connection:
        return connection.execute("SELECT pg_database_size(current_database())").fetchone()[0]


def _rows_of_commands(rig):
    """Those of a real match against Galeano, a list for each command."""
    with rig.server(POSTGRES) as server:
        created = server.client.create(seed="capacity")
        server.client.play_until(created["match"], created["tokens"]["home"])
    with opened(server.database) as store:
        rows = store.recorder.select_events(f"match:{created['match']['id']}")
    return [list(same) for _, same in groupby(rows, lambda row: msgspec.json.decode(row.state)["time"])]


def _appended(rig, commands, writers, batch):
    """Each writer stands for a process. A commit has one command of each of so many matches."""
    database, deadline = rig.database(POSTGRES), time.perf_counter() + SECONDS

    def write(_):
        done = 0
        with opened(database) as store:
            started = time.perf_counter()
            while time.perf_counter() < deadline:
                streams = [f"match:{new_id()}" for _ in range(batch)]
                for rows in commands:
                    store.recorder.insert_events(
                        [
                            StoredEvent(stream, row.originator_version, row.topic, row.state)
                            for stream in streams
                            for row in rows
                        ]
                    )
                    done += batch
            return done / (time.perf_counter() - started)

    with ThreadPoolExecutor(writers) as threads:
        return sum(threads.map(write, range(writers)))
