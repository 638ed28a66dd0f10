"""`touchline`, noting each commit in a file: when it was durable, and when its events had been decided."""

import time
from pathlib import Path

from touchline.api.cli.main import main
from touchline.domain.match.record import Envelope
from touchline.service.store.log import Log

STAMPS = "commits.txt"


def commit_times(folder):
    """By the time of an event."""
    lines = (map(float, line.split()) for line in (folder / STAMPS).read_text().splitlines())
    return {decided: committed for committed, *decisions in lines for decided in decisions}


def _stamping(append, file):
    def stamped(log, entries):
        logged, now = append(log, entries), time.time()
        decided = {entry.payload.time for entry in entries if isinstance(entry.payload, Envelope)}
        print(now, *(moment.timestamp() for moment in decided), file=file, flush=True)
        return logged

    return stamped


if __name__ == "__main__":
    with Path(STAMPS).open("w") as file:
        Log.append = _stamping(Log.append, file)
        main()
