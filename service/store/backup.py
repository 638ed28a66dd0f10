"""A consistent copy of a SQLite store, taken while its server goes on writing."""

import os
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from touchline.service.refusals import UnusableStore
from touchline.service.store import sqlite_file
from touchline.service.store.formats import FORMAT, FORMATS, HALF_COPIED, check_known


def back_up(store: Path, copy: Path) -> None:
    """The copy appears whole, or not at all. Raises UnusableStore."""
    if not store.is_file():
        raise UnusableStore(f"There is no store at {store}. Name it with --database.")
    if os.path.lexists(copy):
        raise UnusableStore(f"{copy} already exists. A backup never overwrites anything.")
    with explaining(f"Cannot back {store} up to {copy}"), snapshot(store, copy) as draft:
        draft.rename(copy)


@contextmanager
def snapshot(store: Path, near: Path) -> Iterator[Path]:
    """A temporary copy of a store of any format, in one file on the same disk as `near`."""
    with tempfile.TemporaryDirectory(dir=near.parent, prefix=f".{near.name}.") as folder:
        sqlite_file.create_private(draft := Path(folder, near.name))
        sqlite_file.adopt_backup(store.resolve(), writing=False)
        with closing(sqlite3.connect(store)) as source, closing(sqlite3.connect(draft)) as target:
            source.backup(target)  # in one read transaction, which a write neither waits for nor restarts
            if not target.execute("SELECT 1 FROM sqlite_master WHERE name = ?", (FORMATS,)).fetchall():
                raise sqlite3.DatabaseError("it holds no Touchline store")
            [(found,)] = target.execute(f"SELECT MAX(version) FROM {FORMATS}")
            # An earlier release would write to a backup and leave the stamp on it.
            stamp = sqlite_file.BACKUP if found >= FORMAT else 0
            target.executescript(f"PRAGMA journal_mode = DELETE; PRAGMA user_version = {stamp}")
        if found == HALF_COPIED:
            check_known(found)
        yield draft


@contextmanager
def explaining(what: str) -> Iterator[None]:
    """Turns a failure of SQLite or of the file system into UnusableStore."""
    try:
        yield
    except (sqlite3.Error, OSError) as error:
        raise UnusableStore(f"{what}: {error.strerror if isinstance(error, OSError) else error}.") from None
