"""`touchline backup`."""

import subprocess

import pytest
from click.testing import CliRunner

from tests.support.client import ok
from tests.support.load import Load
from tests.support.postgres import binaries
from tests.support.service import opened
from touchline.api.cli.main import main


def backup(copy, database):
    return CliRunner().invoke(main, ["backup", str(copy), "--database", str(database)])


def test_a_backup_under_load_can_be_served_and_holds_all_that_came_before(start_sqlite_server, tmp_path):
    server, copy = start_sqlite_server(), tmp_path / "backups" / "friday.db"
    copy.parent.mkdir()

    with Load(server) as load:
        load.wait_for(200, more=50)
        before = {story.id: story.acknowledged[-1] for story in load.stories if story.acknowledged}
        assert backup(copy, server.database).exit_code == 0

    assert set(load.answers) == {200, 201}
    assert list(copy.parent.iterdir()) == [copy]
    assert copy.stat().st_mode & 0o077 == 0
    restored = start_sqlite_server(database=copy).client
    for match_id, (seq, receipt) in before.items():
        assert restored.view({"id": match_id}, at=seq)["audit"]["receipt"] == receipt


@pytest.mark.parametrize(
    ("copy", "database", "message"),
    [
        ("notes.txt", "touchline.db", "already exists"),
        ("copy.db", "missing.db", "no store at missing.db"),
        ("copy.db", "notes.txt", "not a database"),
        ("nowhere/copy.db", "touchline.db", "No such file or directory"),
        ("copy.db", "postgresql://127.0.0.1/touchline", "pg_dump"),
    ],
)
def test_a_backup_that_cannot_be_made_says_why_and_changes_nothing(
    tmp_path, monkeypatch, copy, database, message
):
    monkeypatch.chdir(tmp_path)
    with opened("touchline.db"):
        pass
    (tmp_path / "notes.txt").write_text("Remember the oranges.\n" * 50)
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}

    result = backup(copy, database)

    assert (result.exit_code, message in result.stderr) == (2, True), result.stderr
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before


def test_a_postgres_dump_can_be_restored_and_played_on(start_postgres_server, postgres, tmp_path):
    server, empty = start_postgres_server(database=postgres.whole_database()), postgres.whole_database()
    created, dump = server.client.create(), tmp_path / "friday.dump"

    subprocess.run(
        [binaries() / "pg_dump", "--format", "custom", "--file", dump, server.database], check=True
    )
    subprocess.run([binaries() / "pg_restore", "--dbname", empty, dump], check=True)

    restored = start_postgres_server(database=empty).client
    finished = restored.play_until(created["match"], created["tokens"]["home"])
    [listed] = ok(restored.get("/v1/matches"))["items"]
    assert (listed["id"], listed["status"]) == (finished["id"], "finished")
