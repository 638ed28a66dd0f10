"""The archive's stores of earlier releases, in either database."""

import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

import psycopg

from tests.archive.contents import unpacked

_TABLES = """
    CREATE TABLE touchline_format (version INTEGER PRIMARY KEY);
    CREATE TABLE touchline_tracking (application_name TEXT PRIMARY KEY, notification_id BIGINT);
    CREATE TABLE touchline_events (
        notification_id BIGSERIAL UNIQUE, originator_id TEXT, originator_version BIGINT, topic TEXT,
        state BYTEA, PRIMARY KEY (originator_id, originator_version)
    )
"""
_SAME = {
    "touchline_format": "SELECT * FROM touchline_format",
    "touchline_tracking": "SELECT * FROM tracking",
    "touchline_events": "SELECT rowid, * FROM stored_events",
}


def old_store(location, number, *statements):
    """Fills an empty store with the archive's of that format, after SQL on its log, `stored_events`."""
    with tempfile.TemporaryDirectory() as folder:
        file = location if isinstance(location, Path) else Path(folder, "old.db")
        file.write_bytes(unpacked(f"store.v{number}.sqlite"))
        with closing(sqlite3.connect(file, isolation_level=None)) as old:
            for statement in statements:
                old.execute(statement)
            if file != location:
                _fill(location, old)
    return location


def _fill(url, old):
    with psycopg.connect(url) as new:
        new.execute(_TABLES)
        for table, select in _SAME.items():
            with new.cursor().copy(f"COPY {table} FROM STDIN") as copy:
                for row in old.execute(select):
                    copy.write_row(row)
