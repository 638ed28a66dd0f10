"""A SQLite store as files: who may read them, who serves them, and whether they are still the same ones.

The latest commits are in the `-wal` file beside the store, and SQLite cannot tell whether that belongs to it.
So the store's own header carries a stamp, its `user_version`, which is new for each server and each backup.
"""

import logging
import os
import secrets
import sqlite3
import stat
import time
from contextlib import closing, suppress
from datetime import UTC, datetime
from pathlib import Path

from touchline.service.refusals import StoreInUse, UnusableStore

BACKUP = -1
"""The stamp of a backup that nothing has written to, and that therefore has no `-wal` of its own."""
_SETTLED = 1
"""Seconds without a change, after which whatever replaced the file is taken to have finished."""

logger = logging.getLogger(__name__)


def beside(path: Path, suffix: str) -> Path:
    return path.with_name(path.name + suffix)


def create_private(path: Path) -> None:
    """A store holds keys, secrets and seeds. SQLite gives the `-wal` and `-shm` files the same mode."""
    with suppress(OSError):  # it exists, or SQLite will say why it cannot
        path.touch(0o600, exist_ok=False)


def make_private(path: Path) -> None:
    for file in (beside(path, suffix) for suffix in ("", "-wal", "-shm", ".lock")):
        try:
            if (mode := stat.S_IMODE(file.stat().st_mode)) & 0o077 and file.is_file():
                file.chmod(mode & 0o700)
        except FileNotFoundError:
            pass
        except OSError as error:
            logger.warning("Others can read %s, and that could not be changed: %s", file, error.strerror)


def claim(path: Path) -> sqlite3.Connection:
    """Shuts other servers out, by SQLite's lock on a file beside the store, which dies with the process."""
    create_private(lock := beside(path, ".lock"))
    try:
        held = sqlite3.connect(lock, timeout=1, isolation_level=None, check_same_thread=False)
        held.executescript("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE")
    except sqlite3.Error as error:
        if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
            raise UnusableStore(f"Cannot use {path} as a SQLite database: {error}.") from None
        detail = "A SQLite file has one server at a time; use PostgreSQL for several."
        raise StoreInUse(f"Another Touchline server is using {path}. {detail}") from None
    return held


def is_claimed(path: Path) -> bool:
    try:
        if beside(path, ".lock").exists():
            claim(path).close()
    except UnusableStore as error:
        return isinstance(error, StoreInUse)
    return False


def stamp_of(path: Path) -> int | None:
    """The stamp in the file itself, whatever its `-wal` says. None if it is no database.

    Closing a plain `open` of the file would release every lock that this process has on it.
    """
    with suppress(sqlite3.Error, OSError), closing(sqlite3.connect(_alone(path), uri=True)) as file:
        file.execute("PRAGMA writable_schema = ON")  # or a file in mid-checkpoint is refused as too short
        return int(file.execute("PRAGMA user_version").fetchone()[0]) if path.stat().st_size else None
    return None


def _alone(path: Path) -> str:
    return f"{path.as_uri()}?mode=ro&immutable=1"


def adopt_backup(path: Path, *, writing: bool) -> None:
    """Keeps an earlier store's `-wal` from being applied to a backup that was put in that store's place."""
    has_wal = beside(path, "-wal").exists()  # first, since a backup's stamp goes before its own `-wal` comes
    if stamp_of(path) == BACKUP:
        if has_wal:
            set_wal_aside(path)
        if writing:
            with suppress(sqlite3.Error), closing(sqlite3.connect(path)) as file:
                file.execute("PRAGMA user_version = 0")


def aside(path: Path) -> Path:
    """A new name for a store that another is taking the place of."""
    return beside(path, datetime.now(UTC).strftime(".replaced-%Y%m%d-%H%M%S-%f"))


def set_wal_aside(path: Path) -> None:
    with suppress(FileNotFoundError):
        kept = beside(path, "-wal").rename(beside(aside(path), "-wal"))
        logger.warning("The `-wal` file beside %s was another store's. It is now %s.", path, kept.name)
    beside(path, "-shm").unlink(missing_ok=True)


class Watch:
    """Notices that another file was moved into a served store's place, or copied over it."""

    def __init__(self, path: Path) -> None:
        """The store must be open. The caller writes the new `stamp`, and checkpoints it into the file."""
        self._path, self._seen, self._changed = path, _facts(path), time.monotonic()
        self._inode, self._wal = self._seen[0], _facts(beside(path, "-wal"))[0]
        self.stamp = 1 + secrets.randbelow(2**31 - 1)
        self._stamps, self._same = {stamp_of(path), self.stamp}, True

    @property
    def moved(self) -> bool:
        return self._seen[0] != self._inode

    def is_same(self) -> bool:
        if (now := _facts(self._path)) != self._seen:
            self._seen, self._changed = now, time.monotonic()
            stamp = stamp_of(self._path)
            self._same = not self.moved and stamp in self._stamps
            if stamp == self.stamp:
                self._stamps = {stamp}
        return self._same

    def has_settled(self) -> bool:
        self.is_same()
        return time.monotonic() - self._changed >= _SETTLED and stamp_of(self._path) is not None

    def wal_is_stale(self) -> bool:
        return not self.is_same() and _facts(beside(self._path, "-wal"))[0] == self._wal


def _facts(path: Path) -> tuple[int | None, ...]:
    try:
        found = os.stat(path)  # noqa: PTH116 - it runs at every commit
    except OSError:
        return (None,)
    return found.st_ino, found.st_size, found.st_mtime_ns
