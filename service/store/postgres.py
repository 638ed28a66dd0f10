"""PostgreSQL, through eventsourcing's recorder: any number of servers on one log."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import msgspec
from eventsourcing.persistence import StoredEvent
from eventsourcing.postgres import PostgresDatastore, PostgresProcessRecorder
from psycopg import Cursor
from psycopg.errors import DiskFull, InsufficientPrivilege
from psycopg.rows import DictRow, tuple_row

from touchline.service.refusals import UnusableStore
from touchline.service.store.application import Access, Store
from touchline.service.store.entries import Codec
from touchline.service.store.errors import NoRoom
from touchline.service.store.formats import format_of
from touchline.service.store.head import HEAD, LOG, HistoryCheck
from touchline.service.store.postgres_connections import SERVED, Connections
from touchline.service.store.sql import Sql

# A database has one space of keys for advisory locks, so ours start from "touchln" in ASCII.
_TURN = f"SELECT pg_advisory_xact_lock({int.from_bytes(b'touchln') * 256 + 1})"
_NAMED_LOCK = f"SELECT pg_advisory_xact_lock({int.from_bytes(b'touc')}, hashtext(?))"

# Writers take turns, so that positions rise in commit order and a follower can skip nothing. The library
# locks the table for that, which fights autovacuum.
_APPEND = f"""
    WITH turn AS MATERIALIZED ({_TURN}),
    head AS (UPDATE {HEAD} SET position = position + ? FROM turn WHERE {{}} RETURNING position),
    appended AS (
        INSERT INTO {LOG}
        SELECT position - (entry->>0)::int, entry->>1, (entry->>2)::bigint, entry->>3,
            decode(entry->>4, 'base64')
        FROM head, jsonb_array_elements(?::jsonb) AS entry
    )
    SELECT position FROM head
"""
_WITHOUT_KEYS = r"""
    SELECT 1 FROM pg_tables WHERE schemaname = current_schema() AND tablename LIKE 'touchline\_%'
    AND NOT EXISTS (
        SELECT 1 FROM pg_constraint WHERE contype = 'p'
        AND conrelid = (quote_ident(schemaname) || '.' || quote_ident(tablename))::regclass
    )
"""
_BALLAST = 1_900
"""Bytes in a row that is too short for PostgreSQL to compress."""


class _Datastore(PostgresDatastore):
    def __init__(self, connections: Connections) -> None:
        """The library's own settings have no room for a URL's parameters, such as sslmode."""
        super().__init__("", "", "", "", "", originator_id_type="text")
        self.pool: Any = connections

    def register_type_adapters(self) -> None:
        """Our append needs none, and the library's search for them fails in a schema like `touchline-app`."""


class _Recorder(PostgresProcessRecorder):
    def insert_events(self, stored_events: Sequence[StoredEvent], **kwargs: Any) -> Sequence[int]:
        """One statement is the whole transaction, so the lock is never held across a round trip."""
        ends: list[int] = kwargs["ends"]
        history: HistoryCheck = kwargs["history"]
        rows = [
            (ends[-1] - end, row.originator_id, row.originator_version, row.topic, row.state)
            for end, row in zip(ends, stored_events, strict=True)
        ]
        parameters = ends[-1], *history.parameters, msgspec.json.encode(rows).decode()
        with self.datastore.cursor() as cursor:
            head = _Sql(cursor).rows(_APPEND.format(history.condition), parameters, often=True)
        if not head:
            raise history.failed()
        return [head[0][0] - row[0] for row in rows]


class _Sql(Sql):
    tracking = "touchline_tracking"

    def __init__(self, cursor: Cursor[DictRow]) -> None:
        self._cursor = cursor.connection.cursor(row_factory=tuple_row)

    def rows(
        self, statement: str, parameters: Sequence[Any] = (), *, often: bool = False
    ) -> list[tuple[Any, ...]]:
        return self._cursor.execute(_with_placeholders(statement), parameters, prepare=often).fetchall()

    def run(self, statement: str, *parameters: Sequence[Any]) -> None:
        if len(parameters) > 1:
            self._cursor.executemany(_with_placeholders(statement), parameters)
        else:
            self._cursor.execute(_with_placeholders(statement), parameters[0] if parameters else ())

    def has_table(self, name: str) -> bool:
        in_schema = "SELECT 1 FROM pg_tables WHERE schemaname = current_schema() AND tablename = ?"
        return bool(self.rows(in_schema, (name,)))

    def from_json(self, table: str, columns: Sequence[str]) -> str:
        return f"SELECT {', '.join(columns)} FROM json_populate_recordset(NULL::{table}, ?::json)"


def _with_placeholders(statement: str) -> str:
    return statement.replace("%", "%%").replace("?", "%s")


class PostgresStore(Store):
    shared = True
    position = "notification_id"
    recorder: _Recorder

    def __init__(self, url: str, codec: Codec, access: Access, *, serving: bool) -> None:
        self._datastore = _Datastore(Connections(url, writing=access is not Access.READ, serving=serving))
        super().__init__(codec, "the PostgreSQL database", access)

    def construct_recorder(self) -> _Recorder:
        with self.explaining(), self.reading() as sql:
            [(schema, encoding)] = sql.rows("SELECT current_schema(), current_setting('server_encoding')")
        # SQL_ASCII keeps whatever bytes it is given, and so does the log in any encoding.
        self.holds_any_name = encoding in ("UTF8", "SQL_ASCII")
        if not self.holds_any_name and self.access in (Access.WRITE, Access.FILL):
            self.close()
            raise UnusableStore(
                f"The database's encoding is {encoding}, which cannot hold every name. Make a new one with "
                "`createdb --encoding UTF8 --template template0`. `touchline copy` can move a store into it."
            )
        self._datastore.schema = schema or "public"
        return _Recorder(self._datastore, events_table_name=LOG, tracking_table_name=_Sql.tracking)

    def create_log(self, sql: Sql) -> None:
        """The library's table, but with positions that come from the head and not from a sequence."""
        super().create_log(sql)
        columns = """
            notification_id BIGINT UNIQUE NOT NULL, originator_id TEXT, originator_version BIGINT,
            topic TEXT NOT NULL, state BYTEA NOT NULL, PRIMARY KEY (originator_id, originator_version)
        """
        sql.create_table(LOG, columns)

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
            sql.run(f"WITH nothing AS (INSERT INTO {LOG} SELECT WHERE false) {_TURN}")

    def is_served(self) -> bool:
        with self.reading() as sql:
            return not sql.rows(f"SELECT pg_try_advisory_xact_lock({SERVED})")[0][0]

    def is_back(self) -> bool:
        """`pg_restore` adds the keys last."""
        with self.reading() as sql:
            return format_of(sql) is not None and not sql.rows(_WITHOUT_KEYS)

    def check_room(self, sql: Sql, size: int) -> None:
        """PostgreSQL cannot say how much is free, so this takes that much for a moment."""
        rows = f"SELECT repeat('x', {_BALLAST}) FROM generate_series(0, {size // _BALLAST})"
        try:
            sql.run(f"CREATE UNLOGGED TABLE touchline_ballast AS {rows}")
        except DiskFull:
            raise NoRoom(size) from None
        sql.run("TRUNCATE touchline_ballast")  # at once, where a DROP frees nothing until the commit
        sql.run("DROP TABLE touchline_ballast")

    def explain(self, error: Exception) -> str:
        reason = super().explain(error)
        if isinstance(error.__cause__, InsufficientPrivilege) and self.access is not Access.READ:
            return f"{reason}. To set up or upgrade the tables, run `touchline upgrade` as their owner"
        return reason

    def close(self) -> None:
        self._datastore.close()
