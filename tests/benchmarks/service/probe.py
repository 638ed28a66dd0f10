"""Run by this release's Python or by release 2's, on a store of its own. It prints one number.

probe.py load DATABASE                   CPU milliseconds to load a match that is not in memory
probe.py append DATABASE WRITERS BATCH   commands that were appended, with no rules, in SECONDS
"""

import json
import sys
import time
import uuid
from concurrent.futures import ThreadPoolExecutor
from itertools import groupby

from eventsourcing.persistence import StoredEvent

from touchline.service.application import Touchline

try:
    from touchline.service.matches.streams import MATCH
except ModuleNotFoundError:  # release 2
    from touchline.service.matches.stream import MATCH

SECONDS = 4


def streams(store):
    with store.reading() as sql:
        log = store.recorder.events_table_name
        return [
            name for (name,) in sql.rows(f"SELECT DISTINCT originator_id FROM {log}") if name[:6] == "match:"
        ]


def load(kernel):
    ids, started = [stream[6:] for stream in streams(kernel.log.store)], time.process_time()
    for id in ids * 3:
        kernel.repository.replay(MATCH, id)
    return (time.process_time() - started) / (3 * len(ids)) * 1000


def append(kernel, writers, batch):
    """Each writer stands for a process. A commit has one command of each of so many matches."""
    store = kernel.log.store
    rows, deadline = store.recorder.select_events(streams(store)[0]), time.perf_counter() + SECONDS
    if hasattr(store, "insert"):
        insert, commands = store.insert, [[row] for row in rows]
    else:
        by_time = groupby(rows, lambda row: json.loads(row.state)["time"])
        insert, commands = store.recorder.insert_events, [list(same) for _, same in by_time]

    def write(_):
        done = 0
        while True:
            names = [f"match:{uuid.uuid4().hex}" for _ in range(batch)]
            for rows in commands:
                if time.perf_counter() > deadline:
                    return done
                insert([StoredEvent(n, r.originator_version, r.topic, r.state) for n in names for r in rows])
                done += batch

    with ThreadPoolExecutor(writers) as threads:
        return sum(threads.map(write, range(writers)))


if __name__ == "__main__":
    job, database, *numbers = sys.argv[1:]
    service = Touchline(database)
    print({"load": load, "append": append}[job](getattr(service, "kernel", service), *map(int, numbers)))
