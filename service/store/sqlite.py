"""SQLite, through eventsourcing's recorder: one file, and one server at a time."""

import shutil
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any

from eventsourcing.persistence import PersistenceError, StoredEvent
from eventsourcing.sqlite import SQLiteCursor, SQLiteProcessRecorder

from touchline.service.refusals import UnusableStore
from touchline.service.store import sqlite_file
from touchline.service.store.application import Access, Store
from touchline.service.store.entries import Codec
from touchline.service.store.errors import NoRoom
from touchline.service.store.head import HEAD, LOG, HistoryCheck
from touchline.service.store.sql import MOST_PARAMETERS, Sql, marks
from touchline.service.store.sqlite_connections import WAL_LIMIT, Datastore

_ROW = f"((SELECT position FROM {HEAD}) - ?, ?, ?, ?, ?)"
_ROWS_AT_ONCE = MOST_PARAMETERS // _ROW.count("?")


class _Recorder(SQLiteProcessRecorder):
    def insert_events(self, stored_events: Sequence[StoredEvent], **kwargs: Any) -> list[int]:
        """Many rows to a statement, because each statement gives up the GIL and must wait to get it back."""
        ends: list[int] = kwargs["ends"]
        history: HistoryCheck = kwargs["history"]
        rows = [
            (ends[-1] - end, row.originator_id, row.originator_version, row.topic, row.state)
            for end, row in zip(ends, stored_events, strict=True)
        ]
        with self.datastore.transaction(commit=True) as cursor:
            advance = f"UPDATE {HEAD} SET position = position + ? WHERE {history.condition}"
            cursor.execute(advance, (ends[-1], *history.parameters))
            if not cursor.sqlite_cursor.rowcount:
                raise history.failed()
            for start in range(0, len(rows), _ROWS_AT_ONCE):
                some = rows[start : start + _ROWS_AT_ONCE]
                # OR ROLLBACK spares SQLite a journal for undoing just the one statement.
                insert = f"INSERT OR ROLLBACK INTO {LOG} VALUES {marks(some, _ROW)}"
                cursor.execute(insert, [value for row in some for value in row])
            return [cursor.lastrowid - row[0] for row in rows]


class _Sql(Sql):
    tracking = "tracking"

    def __init__(self, cursor: SQLiteCursor) -> None:
        self._cursor = cursor

    def rows(
        self, statement: str, parameters: Sequence[Any] = (), *, often: bool = False
    ) -> list[tuple[Any, ...]]:
        self._cursor.execute(statement, parameters)
        return [tuple(row) for row in self._cursor.fetchall()]

    def run(self, statement: str, *parameters: Sequence[Any]) -> None:
        for values in parameters or [()]:
            self._cursor.execute(statement, values)

    def has_table(self, name: str) -> bool:
        return bool(self.rows("SELECT 1 FROM sqlite_master WHERE name = ?", (name,)))

    def from_json(self, table: str, columns: Sequence[str]) -> str:
        fields = ", ".join(f"json_extract(value, '$.{column}')" for column in columns)
        return f"SELECT {fields} FROM json_each(?)"


class SqliteStore(Store):
    shared = False
    position = "rowid"
    # Damage may have left text where bytes belong, and not always text that can be decoded.
    state = "CAST(state AS BLOB)"
    recorder: _Recorder

    def __init__(self, path: Path, codec: Codec, access: Access, *, serving: bool) -> None:
        """A server's cache takes no account of other servers, so `serving` shuts them out."""
        self._path = path = path.expanduser().resolve()
        if access in (Access.READ, Access.UPGRADE) and not path.exists():
            raise UnusableStore(f"There is no store at {path}.")
        self._claim = sqlite_file.claim(path) if serving else None
        self._watch: sqlite_file.Watch | None = None
        sqlite_file.adopt_backup(path, writing=access is not Access.READ)
        sqlite_file.create_private(path)
        self._datastore = Datastore(path, self._check_same_file, read_only=access is Access.READ)
        super().__init__(codec, f"{path} as a SQLite database", access)
        if serving:
            sqlite_file.make_private(path)
        if serving and access is Access.WRITE:
            self._start_watching()

    def _start_watching(self) -> None:
        # The last connection to close copies the `-wal` into the file, unless it is one that can only read.
        self._anchor = sqlite3.connect(f"{self._path.as_uri()}?mode=ro", uri=True, check_same_thread=False)
        self._anchor.execute("PRAGMA user_version")
        self._watch = sqlite_file.Watch(self._path)
        with suppress(PersistenceError):  # a server on a full disk still answers reads
            with self.writing("stamping") as sql:
                sql.run(f"PRAGMA user_version = {self._watch.stamp}")
            self._datastore.checkpoint()

    def _check_same_file(self) -> None:
        if self._watch and not self._watch.is_same():
            raise self.history.failed()

    def construct_recorder(self) -> _Recorder:
        return _Recorder(self._datastore, events_table_name=LOG)

    def create_log(self, sql: Sql) -> None:
        """The library's table, but with `rowid` declared, so that a VACUUM cannot renumber the positions."""
        super().create_log(sql)
        columns = """
            rowid INTEGER PRIMARY KEY, originator_id TEXT, originator_version INTEGER, topic TEXT, state BLOB,
            UNIQUE (originator_id, originator_version)
        """
        sql.create_table(LOG, columns)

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

    def is_served(self) -> bool:
        return sqlite_file.is_claimed(self._path)

    def is_back(self) -> bool:
        return self._watch is not None and self._watch.has_settled()

    def check_room(self, sql: Sql, size: int) -> None:
        """`shrink` has all that is new in the `-wal` too, for a while."""
        if shutil.disk_usage(self._path.parent).free < (needed := 2 * size + min(size, WAL_LIMIT)):
            raise NoRoom(needed)

    def shrink(self) -> None:
        """If there is no room even for that, later rows fill the free pages."""
        with suppress(sqlite3.OperationalError), closing(self._datastore.connect()) as connection:
            connection.execute("VACUUM")

    def holds_data(self, sql: Sql) -> bool:
        """The file may be another program's."""
        tables = sql.rows("SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT GLOB 'sqlite_*'")
        return super().holds_data(sql) or any(
            sql.rows('SELECT 1 FROM "{}" LIMIT 1'.format(name.replace('"', '""')))
            for (name,) in tables
            if name != sql.tracking and not name.startswith("touchline_")
        )

    def close(self) -> None:
        if self._watch:
            self._stop_watching(self._watch)
        self._datastore.close()
        if self._claim:
            self._claim.close()

    def _stop_watching(self, watch: sqlite_file.Watch) -> None:
        """Keeps this server's `-wal` out of a file that has taken its store's place."""
        stale = watch.wal_is_stale()
        if watch.moved:
            self._datastore.checkpoint_moved_file()
        if not watch.is_same():
            self._datastore.close()
        self._anchor.close()
        if stale:
            sqlite_file.set_wal_aside(self._path)
        self._watch = None
