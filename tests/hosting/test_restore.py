"""Going back to a backup: by the command, and by accident under a running server."""

import shutil
import stat
import subprocess

import httpx
import pytest

from tests.support.cli import refused, touchline
from tests.support.client import ok
from tests.support.old_store import old_store
from tests.support.postgres import binaries, run_sql
from tests.support.rows import cut_short
from tests.support.server import eventually

pytestmark = pytest.mark.both_databases


def listed(server):
    return [match["id"] for match in ok(server.client.get("/v1/matches?limit=100"))["items"]][::-1]


def new_matches(server, count):
    return [server.client.create()["match"]["id"] for _ in range(count)]


def restore(backup, database):
    return touchline("restore", backup, "--jobs", 1, "--database", database)


@pytest.fixture
def friday(start_sqlite_server, tmp_path):
    """A server, its backup, and the matches from before and after that."""
    server, backup = start_sqlite_server(), tmp_path / "friday.db"
    before = new_matches(server, 2)
    assert touchline("backup", backup, "--database", server.database).exit_code == 0
    return server, backup, before, new_matches(server, 3)


def test_a_restore_is_not_undone_by_a_stale_wal_and_keeps_the_old_store_whole(friday, start_sqlite_server):
    server, backup, before, after = friday
    assert "Stop it" in refused("restore", backup, "--database", server.database)
    server.kill()

    result = restore(backup, server.database)

    assert (result.exit_code, listed(server.start())) == (0, before)
    kept = result.stdout.rpartition("kept as ")[2].removesuffix(".\n")
    assert listed(start_sqlite_server(database=kept)) == before + after


@pytest.mark.parametrize("put", [shutil.copyfile, shutil.move])
def test_nor_is_a_backup_that_is_put_in_place_by_hand(friday, put):
    server, backup, before, _ = friday
    server.kill()

    put(backup, server.database)

    assert listed(server.start()) == before


def test_a_backup_that_was_served_keeps_what_it_acknowledged(friday, start_sqlite_server):
    _, backup, before, _ = friday
    more = new_matches(server := start_sqlite_server(database=backup), 2)
    server.kill()

    assert listed(server.start()) == before + more


def test_a_damaged_or_mistaken_backup_changes_nothing(friday, tmp_path):
    server, backup, before, after = friday
    server.stop()
    cut_short(backup, f"match:{before[0]}", "MatchCreated")
    (tmp_path / "notes.txt").write_text("Remember the oranges.\n" * 50)
    (tmp_path / "empty.db").touch()

    result = restore(backup, server.database)

    assert (result.exit_code, f"Damaged: match:{before[0]}" in result.stdout) == (1, True)
    for mistake, reason in {
        tmp_path / "notes.txt": "not a database",
        tmp_path / "empty.db": "holds no Touchline store",
        tmp_path / "absent.db": "There is no backup",
        server.database: "is the store itself",
        "postgresql://127.0.0.1/touchline": "pg_restore",
    }.items():
        assert reason in refused("restore", mistake, "--database", server.database)
    assert listed(server.start()) == before + after


def test_an_earlier_releases_backup_is_checked_and_put_in_place_as_it_is(tmp_path):
    assert restore(old_store(tmp_path / "old.db", 1), tmp_path / "touchline.db").exit_code == 0
    assert "`touchline upgrade`" in refused("check", "--database", tmp_path / "touchline.db")
    assert sorted(file.name for file in tmp_path.iterdir()) == ["old.db", "touchline.db", "touchline.db.lock"]


def acknowledged_after(server, count):
    """Matches that are created while the server finds its feet."""
    ids, body = [], {"ruleset": "five-a-side", "seats": {"home": {"name": "Ada"}, "away": {"ai": "random"}}}

    def one_more():
        try:
            answer = server.client.post("/v1/matches", json=body)
        except httpx.TransportError:
            return False
        assert answer.status_code in (201, 503), answer.text
        ids.extend([answer.json()["match"]["id"]] if answer.is_success else [])
        return len(ids) == count

    eventually(one_more)
    return ids


@pytest.mark.parametrize("put", [shutil.copyfile, shutil.move])
def test_a_file_that_is_replaced_under_its_server_is_read_afresh_and_nothing_later_is_lost(friday, put):
    server, backup, before, after = friday

    put(backup, server.database)

    later = acknowledged_after(server, 3)
    assert listed(server) == before + later
    assert server.client.get(f"/v1/matches/{after[0]}").status_code == 404
    server.kill()
    assert listed(server.start()) == before + later
    assert touchline("check", "--jobs", 1, "--database", server.database).exit_code == 0


@pytest.mark.parametrize("how", ["clean", "anew"])
def test_postgres_that_goes_back_in_time_under_its_servers_is_read_afresh(
    start_postgres_server, postgres, tmp_path, how
):
    database, dump = postgres.whole_database(), tmp_path / "friday.dump"
    one, other = (start_postgres_server(database=database) for _ in "12")
    created = one.client.create()
    match, token = created["match"], created["tokens"]["home"]
    subprocess.run([binaries() / "pg_dump", "--format", "custom", "--file", dump, database], check=True)
    other.client.act(one.client.act(match, token), token)
    new_matches(one, 2)
    assert len(listed(other)) == 3

    if how == "anew":
        for statement in ("DROP DATABASE {} WITH (FORCE)", "CREATE DATABASE {}"):
            run_sql(postgres.url("postgres"), statement.format(database.rpartition("/")[2]))
    subprocess.run(
        [binaries() / "pg_restore", "--clean", "--if-exists", "--dbname", database, dump], check=True
    )

    later = acknowledged_after(one, 4) + acknowledged_after(other, 1)
    assert other.client.view(match, token) == match
    other.client.act(one.client.act(match, token), token)
    eventually(lambda: listed(one) == listed(other) == [match["id"], *later])
    assert touchline("check", "--jobs", 1, "--database", database).exit_code == 0


def test_a_store_and_all_beside_it_are_for_their_owner_alone(start_sqlite_server, tmp_path):
    def modes(folder):
        return {file.name: stat.S_IMODE(file.stat().st_mode) for file in folder.iterdir()}

    (new := tmp_path / "new").mkdir()
    (old := tmp_path / "old").mkdir()
    old_store(old / "t.db", 2).chmod(0o644)

    for folder in (new, old):
        start_sqlite_server(database=folder / "t.db").client.create()
        assert modes(folder) == dict.fromkeys(("t.db", "t.db-wal", "t.db-shm", "t.db.lock"), 0o600)
