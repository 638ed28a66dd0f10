import asyncio
import json
import sqlite3
import subprocess
import sys
from contextlib import closing
from hashlib import sha256

import pytest
from click.testing import CliRunner
from eventsourcing.persistence import StoredEvent

from tests.archive.contents import names, unpacked
from tests.support.client import ADA, GALEANO, GRACE, auth, ok
from tests.support.postgres import PASSWORD, run_sql
from tests.support.service import act, change, create, opened, tell
from touchline.api.cli.main import main
from touchline.domain.audit.chain import chained
from touchline.domain.match.model.canonical import canonical
from touchline.service.maintenance import checking
from touchline.service.matches.stream import MATCH

ROW = "originator_id = ? AND originator_version = ?"
IN_SMALL_SHARES = """
from touchline.api.cli.main import main
from touchline.service.maintenance import checking

checking.SHARE = 100
main()
"""


def check(database):
    arguments = ["check", "--jobs", "1", "--database", str(database)]
    return CliRunner().invoke(main, arguments, catch_exceptions=False)


def damaged(result):
    lines = [line.split(": ", 2) for line in result.stdout.splitlines() if line.startswith("Damaged: ")]
    return {stream: reason for _, stream, reason in lines}


def matches(database, count, *seats, **terms):
    """The streams of new matches."""

    async def story(_, client):
        return [f"match:{ok(await create(client, *seats, **terms))['match']['id']}" for _ in range(count)]

    return tell(story, database)


def log_of(database, stream):
    with opened(database) as store:
        return [json.loads(row.state) for row in store.recorder.select_events(stream)]


def rewrite(database, stream, log):
    """As a host could, who knows the seed: the running hash holds afterwards."""
    rehashed = chained(stream.removeprefix("match:"), log[0]["event"]["seed"], log)
    rows = [(f"{w['event']['type']}.v1", canonical(w), stream, w["seq"]) for w in rehashed]
    change(database, f"UPDATE {{log}} SET topic = ?, state = ? WHERE {ROW}", *rows)


def add(database, stream, topic, state):
    with opened(database) as store:
        store.recorder.insert_events([StoredEvent(stream, 1, topic, state)])


async def one_of_everything(_, client):
    token = ok(await client.post("/v1/managers", json=ADA, headers=auth(None, "a-key-that-is-long-enough")))[
        "token"
    ]
    finished = ok(await create(client, GALEANO, GALEANO))["match"]["id"]
    fork = {"at": 50, "nearest": True, "seats": {"home": ADA, "away": GALEANO}}
    ok(await client.post(f"/v1/matches/{finished}/forks", json=fork, headers=auth(token)))
    ok(await create(client, ADA, {"open": True}))
    ok(await create(client, ADA, GRACE, ruleset="eleven-a-side"))
    ok(await act(client, ok(await create(client, ADA, {"ai": "coach"}, ruleset="eleven-a-side"))))
    ok(await act(client, ok(await create(client)), {"type": "delegate", "kinds": ["draft_player"]}))
    ok(await act(client, ok(await create(client)), {"type": "resign"}))


def test_a_sound_store_has_every_entry_read_once(new_database, monkeypatch):
    tell(one_of_everything, database := new_database())
    with opened(database) as store, store.reading() as sql:
        [(entries, streams)] = sql.rows(f"SELECT COUNT(*), COUNT(DISTINCT originator_id) FROM {store.table}")
    monkeypatch.setattr(checking, "SHARE", 40)

    result = check(database)
    assert (result.exit_code, result.stderr) == (0, "")
    assert result.stdout == f"Read {entries:,} entries in {streams} streams: no damage.\n"


def test_each_kind_of_damage_is_named_and_nothing_else(new_database):
    database = new_database()
    cut, null, gap, topic, edited, forged, short, _ = matches(database, 8, GALEANO, GALEANO)
    edited_in_play, forged_in_play, gone, locked_out, _ = matches(database, 5)
    keys = locked_out.replace("match:", "keys:")

    change(database, f"UPDATE {{log}} SET state = substr(state, 1, 20) WHERE {ROW}", (cut, 7), (keys, 1))
    change(database, f"UPDATE {{log}} SET state = NULL WHERE {ROW}", (null, 7))
    change(database, f"DELETE FROM {{log}} WHERE {ROW}", (gap, 7), (short, len(log_of(database, short))))
    change(database, f"UPDATE {{log}} SET topic = 'MatchFinished.v1' WHERE {ROW}", (topic, 7))
    change(database, "DELETE FROM {log} WHERE originator_id = ?", (gone,))
    for stream in (edited, edited_in_play):
        first = log_of(database, stream)[0]
        first["event"]["seats"]["home"]["name"] = "Mallory"
        change(database, f"UPDATE {{log}} SET state = ? WHERE {ROW}", (canonical(first), stream, 1))
    for stream in (forged, forged_in_play):
        log = log_of(database, stream)
        next(w["event"] for w in log if w["event"].get("dice"))["dice"][0][1] += 1
        rewrite(database, stream, log)

    result = check(database)
    expected = {
        cut: "entry 7 (",
        keys: "cannot be read",
        null: "cannot be",
        gap: "entry 7 is missing",
        topic: "has the topic 'MatchFinished.v1'",
        short: "are missing",
        gone.replace("match:", "keys:"): f"it needs {gone}, and it is missing",
        edited: "entry 1 does not verify: The event does not fit its receipt",
        edited_in_play: "entry 1 does not verify: The event does not fit its receipt",
        forged: "The rules and the dice give another event",
        forged_in_play: "The rules and the dice give another event",
    }
    found = damaged(result)
    assert (result.exit_code, result.stderr, set(found)) == (1, "", set(expected))
    assert [found[stream] for stream, reason in expected.items() if reason not in found[stream]] == []
    assert result.stdout.endswith(": 11 damaged.\n")


@pytest.mark.parametrize("own", [True, False], ids=["own", "built-in"])
@pytest.mark.parametrize("harm", ["DELETE FROM {log}", "UPDATE {log} SET state = substr(state, 1, 99)"])
def test_a_match_is_named_with_its_missing_or_damaged_pack(tmp_path, own, harm):
    async def story(_, client):
        deck = ok(await client.get("/v1/packs/standard")) | ({"name": "Mine"} if own else {})
        pack = ok(await client.post("/v1/packs", json=deck))["id"]
        return f"pack:{pack}", f"match:{ok(await create(client, pack=pack))['match']['id']}"

    pack, match = tell(story, database := tmp_path / "touchline.db")
    assert check(database).exit_code == 0
    change(database, f"{harm} WHERE originator_id = ?", (pack,))

    found = damaged(check(database))
    assert set(found) == ({match} if harm.startswith("DELETE") else {match, pack})
    assert found[match].startswith(f"it needs {pack}, and ")


def test_what_a_newer_touchline_wrote_is_reported_and_is_no_damage(new_database):
    database = new_database()
    event, rules, pack = matches(database, 3)
    add(database, "webhook:1", "webhook:Added.v1", b"{}")
    add(database, "webhook:2", "webhook:Added.v1", b"{}")
    add(database, "manager:1", "manager:Banned.v1", b"{}")
    new_pack = sha256(b'{"ruleset":"futsal"}').hexdigest()
    add(database, f"pack:{new_pack}", "PackStored.v1", b'{"document":{"ruleset":"futsal"}}')
    for stream, place, news in (
        (event, -1, {"type": "PitchInvaded"}),
        (rules, 0, {"rules_version": 99}),
        (pack, 0, {"pack": new_pack}),
    ):
        log = log_of(database, stream)
        log[place]["event"] |= news
        rewrite(database, stream, log)

    result = check(database)
    assert result.exit_code == 0
    assert result.stdout.splitlines()[:-1] == [
        f"Not checked: {what} that this Touchline does not know."
        for what in (
            "2 streams with a form of pack",
            "1 stream with rules",
            "1 stream with the event `PitchInvaded.v1`",
            "1 stream with the event `manager:Banned.v1`",
            "2 streams with the kind `webhook`",
        )
    ]

    first = log_of(database, event)[0]
    first["event"]["rules_version"] = 99
    change(database, f"UPDATE {{log}} SET state = ? WHERE {ROW}", (canonical(first), event, 1))
    assert set(damaged(check(database))) == {event}, "its running hash needs no rules"


def test_a_bad_page_of_the_file_is_named_by_its_stream(tmp_path):
    [match] = matches(database := tmp_path / "touchline.db", 1, GALEANO, GALEANO)
    data, size = bytearray(database.read_bytes()), 4096
    page = data.index(log_of(database, match)[100]["receipt"].encode()) // size * size
    data[page : page + size] = bytes(size)
    database.write_bytes(data)

    result = check(database)
    assert result.exit_code == 1
    assert "malformed" in damaged(result)[match]


@pytest.mark.parametrize("name", names(".sqlite"))
def test_an_old_store_is_sound_and_is_left_as_it_was(name, tmp_path):
    (database := tmp_path / "old.db").write_bytes(then := unpacked(f"{name}.sqlite"))

    assert check(database).exit_code == 0
    assert (list(tmp_path.iterdir()), database.read_bytes()) == ([database], then)


def test_a_match_that_is_played_while_it_is_checked_is_sound(new_database, monkeypatch):
    async def story(_, client):
        created, loop, moves = ok(await create(client)), asyncio.get_running_loop(), []

        class Overtaken(checking.Repository):
            def replay(self, kind, *which):
                snapshot = super().replay(kind, *which)
                if kind is MATCH:
                    resigning = act(client, created, {"type": "resign"})
                    moves.append(asyncio.run_coroutine_threadsafe(resigning, loop).result().status_code)
                return snapshot

        monkeypatch.setattr(checking, "Repository", Overtaken)
        return (await asyncio.to_thread(check, database)).exit_code, moves

    database = new_database()
    assert tell(story, database) == (0, [200])


def test_several_processes_say_what_one_does(tmp_path):
    streams = matches(database := tmp_path / "touchline.db", 3, GALEANO, GALEANO)
    change(database, f"DELETE FROM {{log}} WHERE {ROW}", (streams[0], 7), (streams[2], 9))

    command = [sys.executable, "-c", IN_SMALL_SHARES, "check", "--jobs", "2", "--database", database]
    done = subprocess.run(command, capture_output=True, text=True, timeout=120)
    assert (done.returncode, done.stdout, done.stderr) == (1, check(database).stdout, "")


def test_a_role_that_may_only_read_the_log_can_check(postgres):
    matches(url := postgres.new_database(), 1)
    schema = url.rpartition("%3D")[2]
    run_sql(
        url, f"CREATE ROLE {schema} LOGIN PASSWORD '{PASSWORD}'; GRANT USAGE ON SCHEMA {schema} TO {schema}"
    )
    as_reader = url.replace("//touchline:", f"//{schema}:") + "%20-cdefault_transaction_read_only%3Don"
    refused = check(as_reader)
    assert (refused.exit_code, "permission denied" in refused.stderr) == (2, True)

    run_sql(url, f"GRANT SELECT ON touchline_events, touchline_format TO {schema}")
    assert check(as_reader).exit_code == 0


def test_what_is_no_store_is_unusable_and_does_not_become_one(tmp_path, postgres):
    (tmp_path / "empty.db").touch()
    (tmp_path / "text.db").write_text("Not a database at all.\n" * 100)
    with closing(sqlite3.connect(tmp_path / "other.db")) as other:
        other.execute("CREATE TABLE recipes (name)")
    before, url = {file: file.read_bytes() for file in tmp_path.iterdir()}, postgres.new_database()

    for database, reason in {
        tmp_path / "absent.db": "There is no store",
        tmp_path / "empty.db": "holds no Touchline store",
        tmp_path / "other.db": "holds no Touchline store",
        tmp_path / "text.db": "file is not a database",
        tmp_path: "unable to open",
        url: "holds no Touchline store",
    }.items():
        result = check(database)
        assert (result.exit_code, reason in result.stderr) == (2, True), result.stderr
    assert {file: file.read_bytes() for file in tmp_path.iterdir()} == before
    assert run_sql(url, "SELECT 1 FROM pg_tables WHERE schemaname = current_schema()") == []
