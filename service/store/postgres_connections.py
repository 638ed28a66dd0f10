"""Connections to PostgreSQL that fail at once while it is down, and are back as soon as it is."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

import psycopg
from eventsourcing.persistence import DatabaseError
from psycopg.conninfo import conninfo_to_dict
from psycopg.rows import DictRow, dict_row

from touchline.service.refusals import UnusableStore

Connection = psycopg.Connection[DictRow]

# The URL's own parameters override these. Without the last four, a vanished host is noticed after hours.
_DEFAULTS = {
    "application_name": "touchline",
    "connect_timeout": 3,
    "keepalives_idle": 5,
    "keepalives_interval": 1,
    "keepalives_count": 5,
    "tcp_user_timeout": 10_000,
}
# A frozen server must not keep the projections' lock, and no default may make a commit less than durable.
_SESSION = """
    SET idle_in_transaction_session_timeout = '30s';
    SET default_transaction_isolation = 'read committed';
    SELECT set_config('synchronous_commit', 'on', false) WHERE current_setting('synchronous_commit') = 'off'
"""
SERVED = f"{int.from_bytes(b'serv')}, hashtext(current_schema())"
"""The key of an advisory lock that all of a store's servers share."""


class Connections:
    """Stands in for psycopg's pool, whose waits between attempts to reconnect double without limit.

    It needs no size of its own: a fixed number of threads use it.
    """

    def __init__(self, url: str, *, writing: bool, serving: bool) -> None:
        """Of a URL's several hosts, libpq would take the first that answers, even if that is a standby."""
        primary = {"target_session_attrs": "read-write"} if writing else {}
        self._parameters: dict[str, Any] = _DEFAULTS | primary | _parse(url) | {"client_encoding": "UTF8"}
        self._session = _SESSION + f"; SELECT pg_advisory_lock_shared({SERVED})" * serving
        self._idle: list[Connection] = []

    def open(self, *_: object) -> None:
        """Connections are made as they are needed."""

    @contextmanager
    def connection(self) -> Iterator[Connection]:
        try:
            connection = self._idle.pop()
        except IndexError:
            connection = self._connect()
        try:
            yield connection
        finally:
            if connection.closed:
                self.close()  # whatever broke one has most likely broken them all
            else:
                self._idle.append(connection)

    def close(self) -> None:
        with suppress(IndexError):
            while True:
                self._idle.pop().close()

    def _connect(self) -> Connection:
        try:
            connection = psycopg.connect(autocommit=True, row_factory=dict_row, **self._parameters)
        except psycopg.Error as error:
            # The recorder would try an OperationalError again for two seconds, while requests pile up.
            raise DatabaseError(str(error).partition("\n")[0]) from None
        connection.execute(self._session)
        return connection


def _parse(url: str) -> dict[str, Any]:
    """libpq's complaints quote the URL, or what it took for the host or database: perhaps a password."""
    with suppress(psycopg.Error, UnicodeError):
        parameters = conninfo_to_dict(url)
        if not any("@" in str(parameters.get(part, "")) for part in ("host", "port", "dbname")):
            return parameters
    raise UnusableStore(
        "Cannot read the PostgreSQL URL. Write postgresql://user:password@host:port/database, "
        "percent-encode any of @ / ? % in the password, and give only parameters that libpq knows."
    )
