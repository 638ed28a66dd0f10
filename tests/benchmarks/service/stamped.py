"""`touchline`, noting each commit in a file: when it was durable, and when its events had been decided."""

import time
from pathlib import Path

from touchline.api.cli.main import main
from touchline.domain.match.rules.record import Envelope
from touchline.service.store.application import Store

STAMPS = "commits.txt"


def commit_times(folder):
    """By the time of an event."""
    lines = (map(float, line.split()) for line in (folder / STAMPS).read_text().splitlines())
    return {decided: committed for committed, *decisions in lines for decided in decisions}


def _stamping(append, file):
    def stamped(store, entries):
        logged, now = append(store, entries), time.time()
        decided = {entry.event.time for entry in entries if isinstance(entry.event, Envelope)}
        print(now, *(moment.timestamp() for moment in decided), file=file, flush=True)
        return logged

    return stamped


if __name__ == "__main__":
    with Path(STAMPS).open("w") as file:
        Store.append = _stamping(Store.append, file)
        main()
