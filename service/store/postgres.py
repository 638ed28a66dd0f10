"""PostgreSQL, through eventsourcing's recorder: any number of servers on one log."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import msgspec
from eventsourcing.persistence import Mapper, StoredEvent
from eventsourcing.postgres import PostgresDatastore, PostgresProcessRecorder
from psycopg import Cursor
from psycopg.errors import InsufficientPrivilege
from psycopg.rows import DictRow, tuple_row

from touchline.service.refusals import UnusableStore
from touchline.service.store.application import Access, RawRow, Sql, Store
from touchline.service.store.postgres_connections import Connections

# A database has one space of keys for advisory locks, so ours start from "touchln" in ASCII.
_TURN = f"SELECT pg_advisory_xact_lock({int.from_bytes(b'touchln') * 256 + 1})"
_NAMED_LOCK = f"SELECT pg_advisory_xact_lock({int.from_bytes(b'touc')}, hashtext(?))"

# Writers take turns, so that positions rise in commit order and a follower can skip nothing. The library
# locks the table for that, which fights autovacuum. No row gets its position before it is joined to `turn`.
_APPEND = f"""
    WITH turn AS MATERIALIZED ({_TURN}),
    appended AS (
        INSERT INTO touchline_events (originator_id, originator_version, topic, state)
        SELECT originator_id, originator_version, topic, decode(state, 'base64')
        FROM turn, json_to_recordset(%s::json)
            AS (originator_id text, originator_version bigint, topic text, state text)
        RETURNING notification_id
    )
    SELECT array_agg(notification_id ORDER BY notification_id) AS positions FROM appended
"""
_COLUMNS = "notification_id, originator_id, originator_version, topic, state"


class _Datastore(PostgresDatastore):
    def __init__(self, url: str) -> None:
        """The library's own settings have no room for a URL's parameters, such as sslmode."""
        super().__init__("", "", "", "", "", originator_id_type="text")
        self.pool: Any = Connections(url)

    def register_type_adapters(self) -> None:
        """Our append needs none, and the library's search for them fails in a schema like `touchline-app`."""


class _Recorder(PostgresProcessRecorder):
    def insert_events(self, stored_events: Sequence[StoredEvent], **_: Any) -> Sequence[int]:
        """One statement is the whole transaction, so the lock is never held across a round trip."""
        rows = msgspec.json.encode(stored_events).decode()
        with self.datastore.get_connection() as connection:
            [appended] = connection.execute(_APPEND, (rows,), prepare=True).fetchall()
        return appended["positions"] or []


class _Sql(Sql):
    tracking = "touchline_tracking"

    def __init__(self, cursor: Cursor[DictRow]) -> None:
        self._cursor = cursor.connection.cursor(row_factory=tuple_row)

    def rows(self, statement: str, parameters: Sequence[Any] = ()) -> list[tuple[Any, ...]]:
        # A prepared plan would outlive the size of the table that it was made for.
        return self._cursor.execute(_with_placeholders(statement), parameters, prepare=False).fetchall()

    def run(self, statement: str, *parameters: Sequence[Any]) -> None:
        if len(parameters) > 1:
            self._cursor.executemany(_with_placeholders(statement), parameters)
        else:
            self._cursor.execute(_with_placeholders(statement), parameters[0] if parameters else ())

    def has_table(self, name: str) -> bool:
        in_schema = "SELECT 1 FROM pg_tables WHERE schemaname = current_schema() AND tablename = ?"
        return bool(self.rows(in_schema, (name,)))

    def copy(self, statement: str, rows: Sequence[Sequence[Any]]) -> None:
        with self._cursor.copy(statement) as copy:
            for row in rows:
                copy.write_row(row)


def _with_placeholders(statement: str) -> str:
    return statement.replace("%", "%%").replace("?", "%s")


class PostgresStore(Store):
    shared = True
    table = "touchline_events"
    position, raw_columns = "notification_id", _COLUMNS
    recorder: _Recorder

    def __init__(self, url: str, mapper: Mapper[str], access: Access) -> None:
        self._datastore = _Datastore(url)
        super().__init__(mapper, "the PostgreSQL database", access)

    def construct_recorder(self) -> _Recorder:
        with self.explaining(), self.reading() as sql:
            [(schema, encoding)] = sql.rows("SELECT current_schema(), current_setting('server_encoding')")
        # SQL_ASCII keeps whatever bytes it is given, and so does the log in any encoding.
        if encoding not in ("UTF8", "SQL_ASCII") and self.access is not Access.READ:
            self.close()
            raise UnusableStore(
                f"The database's encoding is {encoding}, which cannot hold every name. Make a new one with "
                "`createdb --encoding UTF8 --template template0`. `touchline copy` can move a store into it."
            )
        self._datastore.schema = schema or "public"
        return _Recorder(self._datastore, events_table_name=self.table, tracking_table_name=_Sql.tracking)

    def create_log(self, sql: Sql) -> None:
        self.recorder.create_table()

    @contextmanager
    def reading(self) -> Iterator[Sql]:
        with self._datastore.cursor() as cursor:
            yield _Sql(cursor)

    @contextmanager
    def writing(self, lock: str) -> Iterator[Sql]:
        with self._datastore.transaction(commit=True) as cursor:
            sql = _Sql(cursor)
            sql.run(_NAMED_LOCK, (lock,))
            yield sql

    def probe(self) -> None:
        with self.reading() as sql:
            sql.run(f"WITH nothing AS (INSERT INTO touchline_events SELECT WHERE false) {_TURN}")

    @contextmanager
    def appending(self) -> Iterator[Sql]:
        with super().appending() as sql:
            sql.run(_TURN)
            yield sql

    def insert_raw(self, sql: Sql, rows: Sequence[RawRow]) -> None:
        assert isinstance(sql, _Sql)
        sql.copy(f"COPY touchline_events ({_COLUMNS}) FROM STDIN", rows)
        sql.run("SELECT setval(pg_get_serial_sequence(?, 'notification_id'), ?)", (self.table, rows[-1][0]))

    def explain(self, error: Exception) -> str:
        reason = super().explain(error)
        if isinstance(error.__cause__, InsufficientPrivilege) and self.access is Access.WRITE:
            return f"{reason}. To set up or upgrade the tables, run `touchline rebuild` as their owner"
        return reason

    def close(self) -> None:
        self._datastore.close()
