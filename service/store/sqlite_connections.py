"""Connections to a SQLite file: one that writes, and a pool that reads."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from eventsourcing.persistence import InterfaceError
from eventsourcing.sqlite import SQLiteConnection, SQLiteConnectionPool, SQLiteDatastore

from touchline.service.store.application import MOST_PARAMETERS

# Each commit is flushed to the disk, whatever this build's default is, and on macOS too. Checkpoints are
# ten times rarer than by default, so that a busy match's index page is copied once and not ten times.
_PRAGMAS = """
    PRAGMA journal_mode = WAL;
    PRAGMA synchronous = FULL;
    PRAGMA fullfsync = ON;
    PRAGMA wal_autocheckpoint = 10000;
    PRAGMA journal_size_limit = 67108864;
"""


class _Pool(SQLiteConnectionPool):
    pragmas = _PRAGMAS

    def _create_connection(self) -> SQLiteConnection:
        """The library's connections remember only one prepared statement."""
        try:
            connection = sqlite3.connect(
                self.db_name, uri=True, isolation_level=None, check_same_thread=False
            )
            connection.executescript(self.pragmas)
            connection.setlimit(sqlite3.SQLITE_LIMIT_VARIABLE_NUMBER, MOST_PARAMETERS)
        except sqlite3.Error as error:
            raise InterfaceError(error) from error
        connection.row_factory = sqlite3.Row
        return SQLiteConnection(connection, max_age=None)


class _ReadOnlyPool(_Pool):
    # With `mode=ro` instead, SQLite could not clear its -wal and -shm files away at the end.
    pragmas = "PRAGMA query_only = ON"


class Datastore(SQLiteDatastore):
    """A connection forgets its cached pages when another writes, so it is always the same one that does."""

    def __init__(self, path: Path, *, read_only: bool = False) -> None:
        super().__init__(path.as_uri(), originator_id_type="text")
        pool = _ReadOnlyPool if read_only else _Pool
        self.pool = pool(db_name=path.as_uri())
        self._writer = pool(db_name=path.as_uri(), pool_size=1, max_overflow=0)

    @contextmanager
    def get_connection(self, *, commit: bool) -> Iterator[SQLiteConnection]:
        pool = self._writer if commit else self.pool
        connection = pool.get_connection()
        try:
            yield connection
        finally:
            try:
                connection.rollback()  # a COMMIT that fails may leave its transaction open
            finally:
                pool.put_connection(connection)

    def close(self) -> None:
        self.pool.close()
        self._writer.close()
