"""PostgreSQL, through eventsourcing's recorder: any number of servers on one log."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from enum import IntEnum
from typing import Any

import msgspec
from eventsourcing.persistence import (
    InterfaceError,
    OperationalError,
    PersistenceError,
    StoredEvent,
    Tracking,
)
from eventsourcing.postgres import PostgresDatastore, PostgresProcessRecorder
from eventsourcing.utils import retry
from psycopg import Cursor
from psycopg.rows import DictRow, tuple_row

from touchline.service.refusals import UnusableStore
from touchline.service.store.format import prepare
from touchline.service.store.postgres_connections import Connections


class _Lock(IntEnum):
    """Advisory locks. A database has one space of keys, so ours start from "touchln" in ASCII."""

    SET_UP = int.from_bytes(b"touchln\0")
    APPEND = SET_UP + 1
    PROJECT = SET_UP + 2


# Writers take turns, so that positions rise in commit order and a follower can skip nothing. The library
# locks the table for that, which fights autovacuum. No row gets its position before it is joined to `turn`.
_APPEND = f"""
    WITH turn AS MATERIALIZED (SELECT pg_advisory_xact_lock({_Lock.APPEND})),
    appended AS (
        INSERT INTO touchline_events (originator_id, originator_version, topic, state)
        SELECT originator_id, originator_version, topic, decode(state, 'base64')
        FROM turn, json_to_recordset(%s::json)
            AS (originator_id text, originator_version bigint, topic text, state text)
        RETURNING notification_id
    )
    SELECT array_agg(notification_id ORDER BY notification_id) AS positions FROM appended
"""


class _Recorder(PostgresProcessRecorder):
    @retry((InterfaceError, OperationalError), max_attempts=2)
    def insert_events(self, stored_events: Sequence[StoredEvent], **_: Any) -> Sequence[int]:
        """One statement is the whole transaction, so the lock is never held across a round trip.

        The second attempt is for a connection that had died unnoticed.
        """
        rows = msgspec.json.encode(stored_events).decode()
        with self.datastore.get_connection() as connection:
            [appended] = connection.execute(_APPEND, (rows,), prepare=True).fetchall()
        return appended["positions"] or []


class _Sql:
    def __init__(self, cursor: Cursor[DictRow], recorder: _Recorder) -> None:
        self._cursor, self._recorder = cursor, recorder

    def rows(self, statement: str, parameters: Sequence[Any] = ()) -> list[tuple[Any, ...]]:
        cursor = self._cursor.connection.cursor(row_factory=tuple_row)
        # A prepared plan would outlive the size of the table that it was made for.
        return cursor.execute(_with_placeholders(statement), parameters, prepare=False).fetchall()

    def run(self, statement: str, *parameters: Sequence[Any]) -> None:
        if len(parameters) > 1:
            self._cursor.executemany(_with_placeholders(statement), parameters)
        else:
            self._cursor.execute(_with_placeholders(statement), parameters[0] if parameters else ())

    def position(self, projection: str) -> int:
        return self._recorder._max_tracking_id(projection, self._cursor) or 0

    def track(self, projection: str, position: int) -> None:
        self._recorder._insert_tracking(self._cursor, Tracking(projection, position))

    def untrack(self, projection: str) -> None:
        self.run("DELETE FROM touchline_tracking WHERE application_name = ?", (projection,))


def _with_placeholders(statement: str) -> str:
    return statement.replace("%", "%%").replace("?", "%s")


class PostgresDatabase:
    shared = True

    def __init__(self, url: str) -> None:
        # The library's own settings have no room for a URL's parameters, such as sslmode.
        connections: Any = Connections(url)
        self._datastore = PostgresDatastore("", "", "", "", "", originator_id_type="text")
        self._datastore.pool = connections
        try:
            self._set_up()
        except PersistenceError as error:
            self.close()
            reason = str(error).partition("\n")[0]
            raise UnusableStore(f"Cannot use the PostgreSQL database: {reason}.") from None
        except UnusableStore:
            self.close()
            raise

    @contextmanager
    def reading(self) -> Iterator[_Sql]:
        with self._datastore.cursor() as cursor:
            yield _Sql(cursor, self.recorder)

    @contextmanager
    def writing(self) -> Iterator[_Sql]:
        with self._datastore.transaction(commit=True) as cursor:
            cursor.execute(f"SELECT pg_advisory_xact_lock({_Lock.PROJECT})")
            yield _Sql(cursor, self.recorder)

    def close(self) -> None:
        self._datastore.close()

    def _set_up(self) -> None:
        """Servers that start together take turns, because CREATE IF NOT EXISTS is not safe in a race."""
        with self._datastore.transaction() as cursor:
            cursor.execute(f"SELECT pg_advisory_xact_lock({_Lock.SET_UP}), current_schema() AS schema")
            self._datastore.schema = cursor.fetchall()[0]["schema"] or "public"
            self.recorder = _Recorder(
                self._datastore,
                events_table_name="touchline_events",
                tracking_table_name="touchline_tracking",
            )
            prepare(self.reading, self.recorder.create_table)
