"""A consistent copy of a SQLite store, taken while its server goes on writing."""

import os
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

from touchline.service.refusals import UnusableStore
from touchline.service.store.application import HALF_COPIED, check_format


def back_up(store: Path, copy: Path) -> int:
    """Returns how many entries the copy's log holds. The copy appears whole, or not at all."""
    if not store.is_file():
        raise UnusableStore(f"There is no store at {store}. Name it with --database.")
    if os.path.lexists(copy):
        raise UnusableStore(f"{copy} already exists. A backup never overwrites anything.")
    try:
        with tempfile.TemporaryDirectory(dir=copy.parent, prefix=f".{copy.name}.") as folder:
            draft = Path(folder, copy.name)
            draft.touch(0o600)  # it holds the seeds of matches in play
            entries = _copy(store, draft)
            draft.rename(copy)
    except (sqlite3.Error, OSError) as error:
        reason = error.strerror if isinstance(error, OSError) else error
        raise UnusableStore(f"Cannot back {store} up to {copy}: {reason}.") from None
    return entries


def _copy(store: Path, draft: Path) -> int:
    """In one step it is one read transaction, which a write neither waits for nor restarts."""
    with closing(sqlite3.connect(store)) as source, closing(sqlite3.connect(draft)) as target:
        source.backup(target)
        [(entries,)] = target.execute("SELECT COUNT(*) FROM stored_events")
        [(version,)] = target.execute("SELECT MAX(version) FROM touchline_format")
    if version == HALF_COPIED:
        check_format(version)
    return int(entries)
