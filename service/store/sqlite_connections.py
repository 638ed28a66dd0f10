"""Connections to a SQLite file: one that writes, and a pool that reads."""

import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from eventsourcing.persistence import InterfaceError
from eventsourcing.sqlite import SQLiteConnection, SQLiteConnectionPool, SQLiteDatastore

from touchline.service.store.sql import MOST_PARAMETERS
from touchline.service.store.sqlite_file import beside

WAL_LIMIT = 40 * 2**20
"""Ten times SQLite's default, so that a busy match's index page is copied once and not ten times."""

# Each commit is flushed to the disk, whatever this build's default is, and on macOS too. A build that wipes
# what is deleted would write the whole of a dropped table into the `-wal`.
_WRITING = f"""
    PRAGMA journal_mode = WAL;
    PRAGMA synchronous = FULL;
    PRAGMA fullfsync = ON;
    PRAGMA secure_delete = FAST;
    PRAGMA wal_autocheckpoint = 0;
    PRAGMA journal_size_limit = {WAL_LIMIT};
"""
# With `mode=ro` instead, SQLite could not clear its -wal and -shm files away at the end.
_READING = "PRAGMA query_only = ON"


class _Pool(SQLiteConnectionPool):
    def __init__(self, connect: Callable[[], sqlite3.Connection], size: int, overflow: int) -> None:
        super().__init__(db_name="", pool_size=size, max_overflow=overflow)
        self._connect = connect

    def _create_connection(self) -> SQLiteConnection:
        """The library's connections remember only one prepared statement."""
        return SQLiteConnection(self._connect(), max_age=None)


class Datastore(SQLiteDatastore):
    """A connection forgets its cached pages when another writes, so it is always the same one that does."""

    def __init__(self, path: Path, check: Callable[[], None], *, read_only: bool) -> None:
        """`check` raises if the file has been replaced. Nothing is written, or acknowledged, without it."""
        super().__init__(path.as_uri(), originator_id_type="text")
        self._uri, self._wal, self._check = path.as_uri(), beside(path, "-wal"), check
        self._pragmas = _READING if read_only else _WRITING
        self.pool, self._writer = _Pool(self.connect, 5, 10), _Pool(self.connect, 1, 0)

    def connect(self) -> sqlite3.Connection:
        self._check()
        try:
            connection = sqlite3.connect(self._uri, uri=True, isolation_level=None, check_same_thread=False)
            connection.executescript(self._pragmas)
            connection.setlimit(sqlite3.SQLITE_LIMIT_VARIABLE_NUMBER, MOST_PARAMETERS)
        except sqlite3.Error as error:
            raise InterfaceError(error) from error
        connection.row_factory = sqlite3.Row
        return connection

    @contextmanager
    def get_connection(self, *, commit: bool) -> Iterator[SQLiteConnection]:
        pool = self._writer if commit else self.pool
        connection = pool.get_connection()
        try:
            if commit:
                self._check()
            yield connection
            if commit:
                self._check()
                if self._wal_is_long():
                    self._checkpoint(connection)
        finally:
            try:
                connection.rollback()  # a COMMIT that fails may leave its transaction open
            finally:
                pool.put_connection(connection)

    def checkpoint(self) -> None:
        with self.get_connection(commit=True) as writer:
            self._checkpoint(writer)

    def checkpoint_moved_file(self) -> None:
        """Makes the file whole wherever it now is. SQLite does not, when it closes one that has moved."""
        with suppress(sqlite3.Error, InterfaceError), closing(self._writer.get_connection()) as writer:
            writer.cursor().execute("PRAGMA wal_checkpoint(FULL)")

    def close(self) -> None:
        self.pool.close()
        self._writer.close()

    def _wal_is_long(self) -> bool:
        try:
            return self._wal.stat().st_size > WAL_LIMIT
        except OSError:
            return False

    def _checkpoint(self, writer: SQLiteConnection) -> None:
        """Copies the `-wal` into the file, while no connection of any process can write.

        Up to version 3.51.2, a commit that starts the `-wal` afresh just as a checkpoint begins can lose
        pages (https://sqlite.org/wal.html#walresetbug). SQLite's automatic checkpoints take no such lock, and
        its stricter ones go on without it when it is busy. One that fails is repeated after the next commit.
        """
        with suppress(sqlite3.Error, InterfaceError), closing(self.connect()) as other:
            writer.cursor().execute("BEGIN IMMEDIATE")
            other.execute("PRAGMA wal_checkpoint(PASSIVE)")
