import signal
import sqlite3
import stat
import subprocess
import sys
from contextlib import closing

import pytest
from click.testing import CliRunner

from tests.archive.contents import as_far_as, loaded, names, unpacked
from tests.support.client import ADA, GALEANO, auth, ok
from tests.support.postgres import PASSWORD, run_sql
from tests.support.service import act, change, create, opened, tell
from touchline.api.cli.main import main
from touchline.service.application import PROJECTIONS
from touchline.service.kernel.subscriptions import ENROL
from touchline.service.maintenance import copying
from touchline.service.refusals import UnusableStore
from touchline.service.store.application import Access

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

copying.PAGE, {0} = 70, call_and_end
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


def touchline(*arguments):
    return CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)


def refused(*arguments):
    result = touchline(*arguments)
    assert (result.exit_code, result.stdout) == (2, "")
    assert PASSWORD not in result.stderr
    return result.stderr


def rows(database):
    with opened(database, access=Access.READ) as store, store.reading() as sql:
        return sql.rows(store.raw_select, (0, 2**62))


def projected(database):
    tables = [table.name for projection in PROJECTIONS for table in projection.tables]
    with opened(database) as store, store.reading() as sql:
        return {table: sorted(sql.rows(f"SELECT id, document FROM {table}")) for table in tables}


def leave_a_gap(database):
    """As a PostgreSQL append does that is rolled back."""
    with opened(database) as store, store.appending() as sql:
        store.insert_raw(sql, [(store.head() + 30_000, "other:1", 1, "other:Thing.v1", b"\0\xff\\\t\n")])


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
    leave_a_gap(source)
    live, said = tell(play, source)
    assert all(answer["items"] for answer in said)
    monkeypatch.setattr(copying, "PAGE", 70)

    result, copied = touchline("copy", source, target), rows(target)
    assert (result.exit_code, result.stderr, copied) == (0, "", rows(source))
    assert result.stdout == f"Copied a log of {len(copied):,} entries, and built its projections.\n"
    assert projected(target) == projected(source)
    tell(play_on, target)


@pytest.mark.parametrize("name", names(".sqlite"))
def test_an_old_store_is_copied_and_left_as_it_was(name, tmp_path, target):
    (source := tmp_path / "old.db").write_bytes(before := unpacked(f"{name}.sqlite"))

    async def story(_, client):
        for path, answer in loaded(f"{name}.shown.json")["answers"].items():
            assert as_far_as(answer, ok(await client.get(path))) == answer, path

    assert touchline("copy", source, target).exit_code == 0
    assert source.read_bytes() == before
    tell(story, target, process_managers=False)


def test_damaged_rows_are_copied_as_they_are(source, target):
    for version, state in ((5, "CAST(x'ff00' AS TEXT)"), (6, "substr(state, 1, 9)")):
        change(source, f"UPDATE {{log}} SET state = {state} WHERE originator_version = {version}")

    assert touchline("copy", source, target).exit_code == 0
    assert rows(target) == rows(source)


def test_a_process_manager_does_not_go_through_the_log_again(source, target):
    with opened(source) as store, store.writing("test") as sql:
        sql.run(ENROL, ("postman/1", 1))
        sql.track("postman/1", 42)

    assert touchline("copy", source, target).exit_code == 0
    with opened(target) as store, store.reading() as sql:
        assert sql.checkpoint("postman/1") == 42


@pytest.mark.parametrize("during", ["copying.Copy._extend", "Rows.save"], ids=["log", "projections"])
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
    assert rows(target) == rows(source)
    assert len(ok(tell(lambda _, client: client.get("/v1/matches"), target))["items"]) == 1


def test_a_source_that_grows_gives_the_store_as_it_was_and_a_warning(source, target, monkeypatch):
    before, log = rows(source), copying.Copy.log

    def log_while_served(copy):
        tell(lambda _, client: create(client), source)
        return log(copy)

    monkeypatch.setattr(copying.Copy, "log", log_while_served)
    result = touchline("copy", source, target)
    assert (result.exit_code, rows(target)) == (0, before)
    assert "The source grew meanwhile" in result.stderr


def test_what_a_server_writes_to_the_target_meanwhile_fails_the_copy(source, postgres, monkeypatch):
    async def story(_, client):
        with closing(copying.Copy(str(source), target)) as copy:
            next(positions := copy.log())
            ok(await client.post("/v1/managers", json=ADA))
            with pytest.raises(UnusableStore, match="what a server has written"):
                next(positions)

    monkeypatch.setattr(copying, "PAGE", 1)
    tell(story, target := postgres.new_database())
    assert "has not finished" in refused("check", "--database", target)


def test_a_target_may_be_set_up_but_must_hold_no_data(source, target):
    ok(tell(lambda _, client: client.get("/v1/matches"), target))
    assert touchline("copy", source, target).exit_code == 0

    for pair in ((source, target), (target, target)):
        assert "The target: It already holds data" in refused("copy", *pair)
    assert rows(target) == rows(source)


def test_a_file_that_is_served_or_is_another_programs_is_no_target(source, tmp_path):
    with closing(sqlite3.connect(tmp_path / "other.db")) as other:
        other.executescript("CREATE TABLE recipes (name); INSERT INTO recipes VALUES ('soup')")
        assert "already holds data" in refused("copy", source, tmp_path / "other.db")
        assert other.execute("SELECT name FROM sqlite_master").fetchall() == [("recipes",)]
    with opened(tmp_path / "served.db", serving=True):
        assert "Another Touchline server" in refused("copy", source, tmp_path / "served.db")


def test_a_store_is_moved_out_of_an_encoding_that_is_refused(source, postgres, tmp_path):
    """Its tables are made by hand, because only an earlier release would make them there."""
    tell(lambda _, client: create(client, {"name": "Łukasz"}), source)
    cramped = postgres.whole_database("ENCODING 'WIN1252' TEMPLATE template0")
    assert "The target: The database's encoding is WIN1252" in refused("copy", source, cramped)
    values = ", ".join(f"({p}, '{s}', {v}, '{t}', '\\x{state.hex()}')" for p, s, v, t, state in rows(source))
    run_sql(
        cramped,
        f"""
        CREATE TABLE touchline_format AS SELECT 1 AS version;
        CREATE TABLE touchline_events (
            notification_id bigint, originator_id text, originator_version bigint, topic text, state bytea
        );
        INSERT INTO touchline_events VALUES {values}
        """,
    )

    assert touchline("copy", cramped, roomy := postgres.new_database()).exit_code == 0
    assert "Łukasz" in tell(lambda _, client: client.get("/v1/matches"), roomy).text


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
