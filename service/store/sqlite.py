"""SQLite, through eventsourcing's recorder: one file, and one server at a time."""

import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from eventsourcing.persistence import Mapper, StoredEvent
from eventsourcing.sqlite import SQLiteCursor, SQLiteProcessRecorder

from touchline.service.refusals import StoreInUse, UnusableStore
from touchline.service.store.application import Access, RawRow, Sql, Store
from touchline.service.store.sqlite_connections import Datastore

_ROWS_AT_ONCE = 64


class _Recorder(SQLiteProcessRecorder):
    def insert_events(self, stored_events: Sequence[StoredEvent], **_: Any) -> list[int]:
        """Many rows to a statement, because each statement gives up the GIL and must wait to get it back."""
        positions: list[int] = []
        with self.datastore.transaction(commit=True) as cursor:
            for start in range(0, len(stored_events), _ROWS_AT_ONCE):
                rows = stored_events[start : start + _ROWS_AT_ONCE]
                # OR ROLLBACK spares SQLite a journal for undoing just the one statement.
                cursor.execute(
                    f"INSERT OR ROLLBACK INTO stored_events VALUES {', '.join(['(?, ?, ?, ?)'] * len(rows))}",
                    [v for r in rows for v in (r.originator_id, r.originator_version, r.topic, r.state)],
                )
                positions += range(cursor.lastrowid - len(rows) + 1, cursor.lastrowid + 1)
        return positions


class _Sql(Sql):
    tracking = "tracking"

    def __init__(self, cursor: SQLiteCursor) -> None:
        self._cursor = cursor

    def rows(self, statement: str, parameters: Sequence[Any] = ()) -> list[tuple[Any, ...]]:
        self._cursor.execute(statement, parameters)
        return [tuple(row) for row in self._cursor.fetchall()]

    def run(self, statement: str, *parameters: Sequence[Any]) -> None:
        for values in parameters or [()]:
            self._cursor.execute(statement, values)

    def has_table(self, name: str) -> bool:
        return bool(self.rows("SELECT 1 FROM sqlite_master WHERE name = ?", (name,)))


class SqliteStore(Store):
    shared = False
    table = "stored_events"
    position = "rowid"
    # Damage may have left text where bytes belong, and not always text that can be decoded.
    raw_columns = "rowid, originator_id, originator_version, topic, CAST(state AS BLOB)"
    recorder: _Recorder

    def __init__(self, path: Path, mapper: Mapper[str], access: Access, *, serving: bool) -> None:
        """A server's cache takes no account of other servers, so `serving` shuts them out."""
        path = path.expanduser().resolve()
        if access is Access.READ and not path.exists():
            raise UnusableStore(f"There is no store at {path}.")
        self._claim = _claim(path) if serving else None
        if access is Access.FILL and not path.exists():
            path.touch(0o600)  # it will hold the seeds of matches in play
        self._datastore = Datastore(path, read_only=access is Access.READ)
        super().__init__(mapper, f"{path} as a SQLite database", access)

    def construct_recorder(self) -> _Recorder:
        return _Recorder(self._datastore)

    def create_log(self, sql: Sql) -> None:
        for statement in self.recorder.create_table_statements:
            sql.run(statement)

    @contextmanager
    def reading(self) -> Iterator[Sql]:
        with self._datastore.transaction(commit=False) as cursor:
            yield _Sql(cursor)

    @contextmanager
    def writing(self, lock: str) -> Iterator[Sql]:
        with self._datastore.transaction(commit=True) as cursor:
            # The library begins without the write lock, and a transaction that has read cannot wait for it.
            cursor.execute("ROLLBACK")
            cursor.execute("BEGIN IMMEDIATE")
            yield _Sql(cursor)

    def probe(self) -> None:
        with self.writing("probe"):
            pass

    def insert_raw(self, sql: Sql, rows: Sequence[RawRow]) -> None:
        columns = "rowid, originator_id, originator_version, topic, state"
        sql.run(f"INSERT INTO stored_events ({columns}) VALUES (?, ?, ?, ?, ?)", *rows)

    def holds_data(self, sql: Sql) -> bool:
        """The file may be another program's."""
        tables = sql.rows("SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT GLOB 'sqlite_*'")
        return any(
            sql.rows('SELECT 1 FROM "{}" LIMIT 1'.format(name.replace('"', '""')))
            for (name,) in tables
            if name != sql.tracking and not name.startswith("touchline_")
        )

    def close(self) -> None:
        self._datastore.close()
        if self._claim:
            self._claim.close()


def _claim(path: Path) -> sqlite3.Connection:
    """Holds SQLite's own lock on a file beside the store. It is portable, and it dies with the process."""
    try:
        claim = sqlite3.connect(f"{path}.lock", timeout=1, isolation_level=None, check_same_thread=False)
        claim.executescript("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE")
    except sqlite3.Error as error:
        if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
            raise UnusableStore(f"Cannot use {path} as a SQLite database: {error}.") from None
        detail = "A SQLite file has one server at a time; use PostgreSQL for several."
        raise StoreInUse(f"Another Touchline server is using {path}. {detail}") from None
    return claim
