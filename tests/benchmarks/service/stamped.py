"""`touchline`, noting each commit in a file: when it was durable, and when its events had been decided."""

import time
from pathlib import Path

from touchline.api.cli.main import main
from touchline.domain.match.rules.record import Envelope
from touchline.service.store.committer import Committer

STAMPS = "commits.txt"


def commit_times(folder):
    """By the time of an event."""
    lines = (map(float, line.split()) for line in (folder / STAMPS).read_text().splitlines())
    return {decided: committed for committed, *decisions in lines for decided in decisions}


def _stamping(commit, file):
    def stamped(committer, batch):
        (logged, conflicts), now = commit(committer, batch), time.time()
        decided = {item.event.time for item in logged if isinstance(item.event, Envelope)}
        print(now, *(moment.timestamp() for moment in decided), file=file, flush=True)
        return logged, conflicts

    return stamped


if __name__ == "__main__":
    with Path(STAMPS).open("w") as file:
        Committer._store = _stamping(Committer._store, file)
        main()
