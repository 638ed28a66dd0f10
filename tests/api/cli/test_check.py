import asyncio
import itertools
import json
import sqlite3
import subprocess
import sys
from contextlib import closing
from hashlib import sha256

import pytest
from click.testing import CliRunner

from tests.support.client import ADA, GALEANO, GRACE, auth, ok
from tests.support.postgres import PASSWORD, run_sql
from tests.support.rows import ROW, add, cut_short, entries_of, holding, rewrite, rows_of
from tests.support.service import act, change, create, tell
from touchline.api.cli.main import main
from touchline.domain.audit.chain import chained
from touchline.domain.match.model.canonical import canonical
from touchline.service.maintenance import checking
from touchline.service.matches.streams import MATCH

pytestmark = pytest.mark.both_databases

IN_SMALL_SHARES = """
from touchline.api.cli.main import main
from touchline.service.maintenance import checking

checking.SHARE = 5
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
    return [json.loads(document) for _, document in entries_of(database, stream)]


def edit(database, stream, log):
    rewrite(database, stream, [(f"match:{each['event']['type']}.v1", canonical(each)) for each in log])


def forge(database, stream, log):
    """As a host could, who knows the seed: the running hash holds afterwards."""
    edit(database, stream, list(chained(stream.removeprefix("match:"), log[0]["event"]["seed"], log)))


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


def test_a_sound_store_has_every_stream_read_once(new_database, monkeypatch):
    tell(one_of_everything, database := new_database())
    streams = len({row.originator_id for row in rows_of(database)})
    monkeypatch.setattr(checking, "SHARE", 4)

    result = check(database)
    assert (result.exit_code, result.stderr) == (0, "")
    assert result.stdout == f"Read {streams} streams: no damage.\n"


def test_each_kind_of_damage_is_named_and_nothing_else(new_database):
    database = new_database()
    cut, flipped, gap, topic, edited, forged, short, _ = matches(database, 8, GALEANO, GALEANO)
    edited_in_play, forged_in_play, gone, locked_out, _ = matches(database, 5)
    keys = locked_out.replace("match:", "keys:")

    cut_short(database, cut, "MatchCreated")
    cut_short(database, keys, "SeatTokenIssued")
    state = rows_of(database, flipped)[1].state
    change(database, f"UPDATE {{log}} SET state = ? WHERE {ROW}", (state[:-1] + b"!", flipped, 65))
    change(database, f"DELETE FROM {{log}} WHERE {ROW}", (gap, 65), holding(database, short, "MatchFinished"))
    entries = entries_of(database, topic)
    rewrite(database, topic, [*entries[:6], ("match:MatchFinished.v1", entries[6][1]), *entries[7:]])
    change(database, "DELETE FROM {log} WHERE originator_id = ?", (gone,))
    for stream in (edited, edited_in_play):
        log = log_of(database, stream)
        log[0]["event"]["seats"]["home"]["name"] = "Mallory"
        edit(database, stream, log)
    for stream in (forged, forged_in_play):
        log = log_of(database, stream)
        next(w["event"] for w in log if w["event"].get("dice"))["dice"][0][1] += 1
        forge(database, stream, log)

    result = check(database)
    expected = {
        cut: "the row from entry 1 cannot be read",
        keys: "cannot be read",
        flipped: "the row from entry 65 cannot be read: it does not fit its checksum",
        gap: "entry 65 is missing",
        topic: "has the topic 'match:MatchFinished.v1'",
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
    assert (": 11 damaged, and " in result.stdout, result.stdout.count("Lost: ")) == (True, 3)


def test_the_loss_or_change_of_any_row_is_seen(tmp_path):
    """So is a ban's, a revocation's, a match's last command's, and the last of all."""
    tell(one_of_everything, database := tmp_path / "touchline.db")
    whole, rows = database.read_bytes(), rows_of(database)
    lasts = {row.originator_id: row for row in rows}.values()
    harms = ("DELETE FROM {log}", "UPDATE {log} SET originator_id = originator_id || 'x'")

    for row, harm in zip(lasts, itertools.cycle(harms)):
        change(database, f"{harm} WHERE {ROW}", row[1:3])
        assert check(database).exit_code == 1, (harm, row.originator_id)
        database.write_bytes(whole)


def test_a_lost_tail_is_named_also_after_more_has_been_written(new_database):
    matches(database := new_database(), 2)
    *_, before, last = rows_of(database)
    change(database, f"DELETE FROM {{log}} WHERE {ROW}", last[1:3])
    assert (last.id - before.id, check(database).exit_code) == (1, 1)

    matches(database, 1)
    assert check(database).stdout.startswith(f"Lost: the entry at position {last.id:,} of the log.\n")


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
    add(database, f"pack:{new_pack}", "pack:PackStored.v1", b'{"document":{"ruleset":"futsal"}}')
    for stream, place, news in (
        (event, -1, {"type": "PitchInvaded"}),
        (rules, 0, {"rules_version": 99}),
        (pack, 0, {"pack": new_pack}),
    ):
        log = log_of(database, stream)
        log[place]["event"] |= news
        forge(database, stream, log)

    result = check(database)
    assert result.exit_code == 0
    assert result.stdout.splitlines()[:-1] == [
        f"Not checked: {what} that this Touchline does not know."
        for what in (
            "2 streams with a form of pack",
            "1 stream with rules",
            "1 stream with the event `manager:Banned.v1`",
            "1 stream with the event `match:PitchInvaded.v1`",
            "2 streams with the kind `webhook`",
        )
    ]

    log = log_of(database, event)
    log[0]["event"]["rules_version"] = 99
    edit(database, event, log)
    assert set(damaged(check(database))) == {event}, "its running hash needs no rules"


def test_a_bad_page_of_the_file_is_named_by_its_stream(tmp_path):
    match = matches(database := tmp_path / "touchline.db", 3, GALEANO, GALEANO)[1]
    data, size = bytearray(database.read_bytes()), 4096
    page = data.rindex(rows_of(database, match)[2].state[:20]) // size * size
    data[page : page + size] = bytes(size)
    database.write_bytes(data)

    result = check(database)
    assert result.exit_code == 1
    assert "malformed" in damaged(result)[match]


def test_a_store_is_left_as_it_was(tmp_path):
    matches(database := tmp_path / "touchline.db", 1)
    (tmp_path / "touchline.db.lock").unlink()
    then = database.read_bytes()

    assert check(database).exit_code == 0
    assert (list(tmp_path.iterdir()), database.read_bytes()) == ([database], then)


def test_a_match_that_is_played_while_it_is_checked_is_sound(new_database, monkeypatch):
    async def story(_, client):
        created, loop, moves = ok(await create(client)), asyncio.get_running_loop(), []

        class Overtaken(checking.Repository):
            def fold(self, kind, *which):
                snapshot = super().fold(kind, *which)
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
    change(database, f"DELETE FROM {{log}} WHERE {ROW}", (streams[0], 1), (streams[2], 65))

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

    run_sql(url, f"GRANT SELECT ON ALL TABLES IN SCHEMA {schema} TO {schema}")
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
