"""Opening a store, and what each database must guarantee."""

import sys
from concurrent.futures import ThreadPoolExecutor

import psycopg
import pytest
from eventsourcing.persistence import IntegrityError

from tests.support.postgres import PASSWORD, run_sql
from tests.support.server import eventually
from tests.support.service import opened
from touchline.service.refusals import UnusableStore
from touchline.service.store.formats import FORMAT
from touchline.service.store.rows import Commit, CommitMapper

pytestmark = pytest.mark.both_databases


def complaint(location):
    with pytest.raises(UnusableStore) as caught, opened(location):
        pass
    return str(caught.value)


def rows(stream, count):
    """Each has two entries."""
    commits = (Commit(stream, 2 * n + 1, ["a:A.v1"] * 2, [b'\0"\\\xff%d' % n] * 2) for n in range(count))
    return list(map(CommitMapper().to_stored_event, commits))


def test_each_row_has_the_position_of_its_last_entry(new_database):
    with opened(new_database()) as database:
        written = rows("a", 1) + rows("b", 300)
        heads = database.insert(written[:1]), database.insert(written[1:])

        read = database.recorder.select_notifications(1, 1000)

    assert heads == (2, 602)
    assert [(row.id, row.state) for row in read] == [(2 * n, row.state) for n, row in enumerate(written, 1)]


def test_an_append_that_clashes_at_its_last_row_stores_none_and_leaves_no_gap(new_database):
    with opened(new_database()) as database:
        database.insert(rows("a", 1))

        with pytest.raises(IntegrityError):
            database.insert(rows("b", 300) + rows("a", 1))

        assert (database.read("b"), database.insert(rows("c", 1))) == ([], 4)


def test_a_store_of_a_newer_format_is_refused(new_database):
    location = new_database()
    with opened(location) as database, database.writing("test") as sql:
        sql.run("UPDATE touchline_format SET version = ?", (FORMAT + 1,))

    assert f"format version {FORMAT + 1}, which is newer" in complaint(location)


def test_sqlite_flushes_every_commit(tmp_path):
    full = 2
    with opened(tmp_path / "touchline.db") as database, database.writing("test") as sql:
        assert sql.rows("PRAGMA synchronous") + sql.rows("PRAGMA journal_mode") == [(full,), ("wal",)]


def test_postgres_flushes_every_commit_whatever_its_default(postgres):
    careless = postgres.new_database() + "%20-csynchronous_commit%3Doff"
    assert run_sql(careless, "SHOW synchronous_commit") == [("off",)]

    with opened(careless) as database, database.reading() as sql:
        assert sql.rows("SHOW synchronous_commit") == [("on",)]


def test_a_writer_takes_no_position_until_the_one_before_it_has_committed(postgres):
    """Otherwise a follower could pass a position that is filled later."""
    url = postgres.new_database()
    waiting = "SELECT 1 FROM pg_locks WHERE NOT granted AND locktype = '{}'"
    with opened(url) as database, ThreadPoolExecutor(2) as threads, psycopg.connect(url) as obstacle:
        obstacle.execute("INSERT INTO touchline_commits VALUES (0, 'first', 1, '', '')")
        first = threads.submit(database.insert, rows("first", 2))
        eventually(lambda: run_sql(url, waiting.format("transactionid")))
        second = threads.submit(database.insert, rows("second", 1))
        eventually(lambda: second.done() or run_sql(url, waiting.format("advisory")))
        obstacle.rollback()

        assert (first.result(), second.result()) == (4, 6)


def test_many_can_set_up_an_empty_database_at_once(postgres):
    def head(url):
        with opened(url) as database:
            return database.head()

    with ThreadPoolExecutor(6) as threads:
        assert list(threads.map(head, [postgres.whole_database()] * 6)) == [0] * 6


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        (PASSWORD, f"{PASSWORD}-mistyped", "password authentication failed"),
        ("/postgres?", "/absent?", '"absent" does not exist'),
        ("?", "?sslmode=require&", "SSL was required"),
        ("?", "?colour=red&", "Cannot read the PostgreSQL URL"),
        (PASSWORD, f"{PASSWORD}%zz", "percent-encode"),
        (PASSWORD, f"x@{PASSWORD}", "percent-encode"),
        (PASSWORD, f"x/{PASSWORD}", "percent-encode"),
        ("postgresql:", "mysql:", "a URL that starts postgresql://"),
    ],
)
def test_a_url_that_does_not_work_is_explained_without_its_password(postgres, old, new, message):
    said = complaint(postgres.new_database().replace(old, new))

    assert message in said
    assert PASSWORD not in said


def test_without_the_driver_it_names_the_extra(monkeypatch):
    monkeypatch.delitem(sys.modules, "touchline.service.store.postgres", raising=False)
    monkeypatch.setitem(sys.modules, "psycopg", None)

    assert "`postgres` extra" in complaint("postgresql://127.0.0.1/touchline")
