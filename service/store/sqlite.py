"""SQLite, through eventsourcing's recorder: one file, and one server at a time."""

import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from eventsourcing.persistence import PersistenceError, StoredEvent, Tracking
from eventsourcing.sqlite import SQLiteCursor, SQLiteProcessRecorder

from touchline.service.refusals import StoreInUse, UnusableStore
from touchline.service.store.format import prepare
from touchline.service.store.sqlite_connections import Datastore

_ROWS_AT_ONCE = 64


class _Recorder(SQLiteProcessRecorder):
    def _insert_events(self, c: SQLiteCursor, stored_events: Sequence[StoredEvent], **_: Any) -> list[int]:
        """Many rows to a statement, because each statement gives up the GIL and must wait to get it back."""
        positions: list[int] = []
        for start in range(0, len(stored_events), _ROWS_AT_ONCE):
            rows = stored_events[start : start + _ROWS_AT_ONCE]
            # OR ROLLBACK spares SQLite a journal for undoing just the one statement.
            c.execute(
                f"INSERT OR ROLLBACK INTO stored_events VALUES {', '.join(['(?, ?, ?, ?)'] * len(rows))}",
                [value for r in rows for value in (r.originator_id, r.originator_version, r.topic, r.state)],
            )
            positions += range(c.lastrowid - len(rows) + 1, c.lastrowid + 1)
        return positions


class _Sql:
    def __init__(self, cursor: SQLiteCursor, recorder: SQLiteProcessRecorder) -> None:
        self._cursor, self._recorder = cursor, recorder

    def rows(self, statement: str, parameters: Sequence[Any] = ()) -> list[tuple[Any, ...]]:
        self._cursor.execute(statement, parameters)
        return [tuple(row) for row in self._cursor.fetchall()]

    def run(self, statement: str, *parameters: Sequence[Any]) -> None:
        for values in parameters or [()]:
            self._cursor.execute(statement, values)

    def position(self, projection: str) -> int:
        return self._recorder._max_tracking_id(projection, self._cursor) or 0

    def track(self, projection: str, position: int) -> None:
        self._recorder._insert_tracking(self._cursor, Tracking(projection, position))

    def untrack(self, projection: str) -> None:
        self.run("DELETE FROM tracking WHERE application_name = ?", (projection,))


class SqliteDatabase:
    shared = False

    def __init__(self, path: Path, *, serving: bool) -> None:
        """A server's cache takes no account of other servers, so `serving` shuts them out."""
        path = path.expanduser().resolve()
        self._claim: sqlite3.Connection | None = None
        self._datastore = Datastore(path)
        self.recorder = _Recorder(self._datastore)
        try:
            if serving:
                self._claim = _claim(path)
            prepare(self._transaction, self.recorder.create_table)
        except (PersistenceError, sqlite3.Error) as error:
            self.close()
            raise UnusableStore(f"Cannot use {path} as a SQLite database: {error}.") from None
        except UnusableStore:
            self.close()
            raise

    @contextmanager
    def reading(self) -> Iterator[_Sql]:
        with self._datastore.transaction(commit=False) as cursor:
            yield _Sql(cursor, self.recorder)

    @contextmanager
    def writing(self) -> Iterator[_Sql]:
        with self._transaction() as sql:
            # The library begins without the write lock, and a transaction that has read cannot wait for it.
            sql.run("DELETE FROM tracking WHERE 0")
            yield sql

    def close(self) -> None:
        self._datastore.close()
        if self._claim:
            self._claim.close()

    @contextmanager
    def _transaction(self) -> Iterator[_Sql]:
        with self._datastore.transaction(commit=True) as cursor:
            yield _Sql(cursor, self.recorder)


def _claim(path: Path) -> sqlite3.Connection:
    """Holds SQLite's own lock on a file beside the store. It is portable, and it dies with the process."""
    claim = sqlite3.connect(f"{path}.lock", timeout=1, isolation_level=None, check_same_thread=False)
    try:
        claim.execute("PRAGMA journal_mode = OFF")
        claim.execute("BEGIN EXCLUSIVE")
    except sqlite3.OperationalError as error:
        claim.close()
        if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
            raise
        detail = "A SQLite file has one server at a time; use PostgreSQL for several."
        raise StoreInUse(f"Another Touchline server is using {path}. {detail}") from None
    return claim
