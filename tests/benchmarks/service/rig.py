"""Starts servers on a core of their own, and measures them under load. It needs Linux, for /proc."""

import asyncio
import os
import re
import statistics
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

import uvloop

from tests.benchmarks.service.players import together
from tests.support.server import COMMAND, Server

SQLITE, POSTGRES = "SQLite", "PostgreSQL"

_BARE = [sys.executable, str(Path(__file__).with_name("bare.py"))]
_SERVER_CORE, *_OTHER_CORES = sorted(os.sched_getaffinity(0))


def leave_the_servers_core():
    """This process keeps to the other cores, and so does the PostgreSQL that it starts."""
    os.sched_setaffinity(0, _OTHER_CORES or [_SERVER_CORE])


class Rig:
    """Makes servers on empty stores: SQLite, and PostgreSQL too if there is one."""

    def __init__(self, folder, postgres):
        self.folder, self.postgres = folder, postgres
        self.stores = [SQLITE, POSTGRES] if postgres else [SQLITE]

    def server(self, store, command=COMMAND, flags=(), database=None):
        database = database or self.database(store)
        return Server(self.folder, database, *flags, command=pinned(command))

    def database(self, store):
        return (
            self.postgres.whole_database()
            if store == POSTGRES
            else Path(tempfile.mkdtemp(dir=self.folder), "touchline.db")
        )

    def bare_server(self):
        return self.server(None, _BARE, database="none")


def pinned(command):
    return ["taskset", "-c", str(_SERVER_CORE), *command]


def announce(step):
    print(f"… {step}", file=sys.stderr, flush=True)


@dataclass
class Run:
    """Times are in milliseconds. `generator` is the share of a core that the load itself took."""

    rate: float
    median: float
    p99: float
    server_cpu: float
    generator: float

    @classmethod
    def median_of(cls, runs):
        return cls(*map(statistics.median, zip(*(vars(run).values() for run in runs), strict=True)))


def measure(server, client, clients, seconds):
    latencies, started, own, cpu = [], time.perf_counter(), time.process_time(), cpu_seconds(server)
    uvloop.run(together(server.port, clients, lambda wire: client(wire, latencies, started + seconds)))
    elapsed = time.perf_counter() - started
    return Run(
        rate=len(latencies) / elapsed,
        median=statistics.median(latencies) * 1000,
        p99=p99(latencies) * 1000,
        server_cpu=(cpu_seconds(server) - cpu) / len(latencies) * 1000,
        generator=(time.process_time() - own) / elapsed,
    )


def paired_rounds(servers, clients, count, rounds, seconds, headers=("", "")):
    """Each round's CPU milliseconds a request. Both work at once on one core, to meet the same machine."""

    async def cost(server, client, headers, deadline):
        latencies, before = [], cpu_seconds(server)
        await together(server.port, count, lambda wire: client(wire, latencies, deadline), headers)
        return (cpu_seconds(server) - before) / len(latencies) * 1000

    async def both():
        deadline = time.perf_counter() + seconds
        return await asyncio.gather(*map(cost, servers, clients, headers, [deadline] * 2))

    _warm_up, *measured = (uvloop.run(both()) for _ in range(rounds + 1))
    return measured


def side_by_side(*how):
    return map(statistics.median, zip(*paired_rounds(*how), strict=True))


def in_turns(rounds, measures):
    """The median run of each. They take turns, so that a change in the machine's speed falls on them all."""
    runs = [[take() for take in measures.values()] for _ in range(rounds)]
    return dict(zip(measures, map(Run.median_of, zip(*runs, strict=True)), strict=True))


def p99(samples):
    return statistics.quantiles(samples, n=100)[-1]


def cpu_seconds(server):
    """Of its threads. /proc/PID/stat counts only in hundredths."""
    threads = Path(f"/proc/{server.process.pid}/task").glob("*/schedstat")
    return sum(int(thread.read_text().split()[0]) for thread in threads) / 1e9


def peak_megabytes(server):
    status = Path(f"/proc/{server.process.pid}/status").read_text()
    return int(re.search(r"VmHWM:\s+(\d+) kB", status)[1]) * 1024 / 1e6
