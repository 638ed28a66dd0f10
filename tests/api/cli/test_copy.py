import signal
import sqlite3
import stat
import subprocess
import sys
from contextlib import closing

import pytest

from tests.archive.contents import unpacked
from tests.support.cli import refused, touchline
from tests.support.client import ADA, GALEANO, auth, ok
from tests.support.postgres import PASSWORD
from tests.support.rows import rows_of
from tests.support.service import act, change, create, opened, tell
from touchline.service.kernel.subscriptions import enrol
from touchline.service.maintenance import copying
from touchline.service.maintenance.building import PROJECTIONS
from touchline.service.refusals import UnusableStore

pytestmark = pytest.mark.both_databases

# `touchline copy` in small pages, which is killed once the given function has returned for the second time.
DOOMED = """
import itertools, os, signal
from touchline.api.cli.main import main
from touchline.service.kernel.tables import Rows
from touchline.service.maintenance import copying

calls, real = itertools.count(1), {0}

def call_and_end(*arguments):
    real(*arguments)
    if next(calls) == 2:
        os.kill(os.getpid(), signal.SIGKILL)

copying._ROWS, {0} = 2, call_and_end
main()
"""
READS = ("/v1/matches", "/v1/matches?manager=me", "/v1/standings", "/v1/events", "/v1/events?cursor=100")


@pytest.fixture(params=["sqlite", "postgres"])
def target(request, tmp_path):
    if request.param == "postgres":
        return request.getfixturevalue("postgres").new_database()
    return tmp_path / "target.db"


@pytest.fixture
def source(tmp_path):
    tell(lambda _, client: create(client, GALEANO, GALEANO), tmp_path / "source.db")
    return tmp_path / "source.db"


def projected(database):
    tables = [table.name for projection in PROJECTIONS for table in projection.tables]
    with opened(database) as store, store.reading() as sql:
        return {table: sorted(sql.rows(f"SELECT id, document FROM {table}")) for table in tables}


async def answers(client, token):
    return [ok(await client.get(path, headers=auth(token))) for path in READS]


def test_everything_carries_over_and_play_goes_on(new_database, target, monkeypatch):
    def keyed(client):
        terms = {"ruleset": "five-a-side", "seats": {"home": ADA, "away": GALEANO}, "clock": {"seconds": 999}}
        return client.post("/v1/matches", json=terms, headers=auth(None, "a-key-that-is-long-enough"))

    async def register(_, client):
        return ok(await client.post("/v1/managers", json={"name": "Łukasz"}))["token"]

    async def play(_, client):
        rated = ok(await create(client, token=token))
        while rated["match"]["decision"]:
            rated["match"] = ok(await act(client, rated))["match"]
        live = ok(await keyed(client))
        ok(await client.get("/health/ready"))
        return live, await answers(client, token)

    async def play_on(_, client):
        assert await answers(client, token) == said
        assert ok(await keyed(client)) == live
        events = ok(await act(client, live))["events"]
        news = ok(await client.get(f"/v1/events?cursor={copied[-1][0]}"))["items"]
        assert [item["seq"] for item in news] == [envelope["seq"] for envelope in events]

    token = tell(register, source := new_database())
    live, said = tell(play, source)
    assert all(answer["items"] for answer in said)
    monkeypatch.setattr(copying, "_ROWS", 7)

    result, copied = touchline("copy", source, target), rows_of(target)
    assert (result.exit_code, result.stderr, copied) == (0, "", rows_of(source))
    assert result.stdout == f"Copied the log up to position {copied[-1].id:,}, and built its projections.\n"
    assert projected(target) == projected(source)
    tell(play_on, target)


def test_damaged_rows_are_copied_as_they_are(source, target):
    for version, state in ((1, "CAST(x'ff00' AS TEXT)"), (65, "substr(state, 1, 9)")):
        change(source, f"UPDATE {{log}} SET state = {state} WHERE originator_version = {version}")

    assert touchline("copy", source, target).exit_code == 0
    assert rows_of(target) == rows_of(source)


def test_a_process_manager_does_not_go_through_the_log_again(source, target):
    with opened(source) as store, store.writing("test") as sql:
        enrol(sql, "postman/1", 1)
        sql.track("postman/1", 42)

    assert touchline("copy", source, target).exit_code == 0
    with opened(target) as store, store.reading() as sql:
        assert sql.checkpoint("postman/1") == 42


@pytest.mark.parametrize("during", ["copying._extend", "Rows.save"], ids=["log", "projections"])
def test_a_killed_copy_passes_for_no_store_until_it_is_run_again(source, target, tmp_path, during):
    command = [sys.executable, "-c", DOOMED.format(during), "copy", source, target]
    assert subprocess.run(command, timeout=120).returncode == -signal.SIGKILL

    (export := tmp_path / "match.jsonl").write_bytes(unpacked("five-a-side.v1.galeano.jsonl"))
    commands = [["check"], ["rebuild"], ["import", export]]
    for command in commands + [["backup", tmp_path / "backup.db"]] * ("://" not in str(target)):
        assert "has not finished" in refused(*command, "--database", target)
    assert "has not finished" in refused("copy", target, tmp_path / "third.db")
    with pytest.raises(UnusableStore, match="has not finished"):
        tell(None, target)

    tell(lambda _, client: create(client), other := tmp_path / "other.db")
    assert "entries that the source does not" in refused("copy", other, target)

    assert touchline("copy", source, target).exit_code == 0
    assert rows_of(target) == rows_of(source)
    assert len(ok(tell(lambda _, client: client.get("/v1/matches"), target))["items"]) == 1


def test_a_source_that_is_served_is_refused_before_anything_is_made(start_server, tmp_path):
    server = start_server()

    assert "The source: It is in use" in refused("copy", server.database, tmp_path / "new.db")
    assert not (tmp_path / "new.db").exists()
    server.stop()
    assert touchline("copy", server.database, tmp_path / "new.db").exit_code == 0


def test_a_source_that_grows_meanwhile_fails_the_copy_until_it_is_run_again(source, target, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(copying, "build_projections", lambda *_, **__: tell(lambda _, c: create(c), source))
        assert "The source: It is in use" in refused("copy", source, target)
    assert "has not finished" in refused("check", "--database", target)

    assert touchline("copy", source, target).exit_code == 0
    assert rows_of(target) == rows_of(source)


def test_a_database_that_is_served_is_no_target(source, start_postgres_server):
    server = start_postgres_server()

    assert "The target: A server is using it" in refused("copy", source, server.database)
    server.client.create()


def test_a_target_may_be_set_up_but_must_hold_no_data(source, target):
    ok(tell(lambda _, client: client.get("/v1/matches"), target))
    assert touchline("copy", source, target).exit_code == 0

    for pair in ((source, target), (target, target)):
        assert "The target: It already holds data" in refused("copy", *pair)
    assert rows_of(target) == rows_of(source)


def test_a_file_that_is_served_or_is_another_programs_is_no_target(source, tmp_path):
    with closing(sqlite3.connect(tmp_path / "other.db")) as other:
        other.executescript("CREATE TABLE recipes (name); INSERT INTO recipes VALUES ('soup')")
        assert "already holds data" in refused("copy", source, tmp_path / "other.db")
        assert other.execute("SELECT name FROM sqlite_master").fetchall() == [("recipes",)]
    with opened(tmp_path / "served.db", serving=True):
        assert "Another Touchline server" in refused("copy", source, tmp_path / "served.db")


def test_a_new_file_is_for_its_owner_alone(source, tmp_path):
    assert touchline("copy", source, tmp_path / "new.db").exit_code == 0
    assert stat.S_IMODE((tmp_path / "new.db").stat().st_mode) == 0o600


def test_a_mistake_is_named_without_the_password_and_creates_nothing(source, postgres, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    url, before = postgres.new_database(), set(tmp_path.iterdir())
    for arguments, reason in {
        ("absent.db", "new.db"): "The source: There is no store at",
        (url, "new.db"): "The source: Cannot use the PostgreSQL database: it holds no Touchline store",
        (source, url.replace(PASSWORD, PASSWORD * 2)): "The target: Cannot use the PostgreSQL database",
        (source, "absent/new.db"): "The target: Cannot use",
        (source, url.replace("://", ":/")): "a URL that starts postgresql://",
        (source, f"host=127.0.0.1 password={PASSWORD}"): "a URL that starts postgresql://",
        (source, "to", url): "more arguments than it takes",
    }.items():
        assert reason in refused("copy", *arguments)
    assert set(tmp_path.iterdir()) == before
