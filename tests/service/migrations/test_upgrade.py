"""The upgrade of earlier releases' stores. tests/releases does the same with stores that those write."""

import shutil
import sqlite3
from contextlib import closing

import pytest

from tests.archive.contents import as_far_as, loaded, unpacked
from tests.support.cli import refused, touchline
from tests.support.client import ok
from tests.support.old_store import old_store
from tests.support.postgres import run_sql
from tests.support.rows import entries_of, rows_of
from tests.support.service import opened, tell
from touchline.service.migrations.runner import STEPS
from touchline.service.store import rows
from touchline.service.store.formats import FORMAT

pytestmark = pytest.mark.both_databases

OLD_FORMATS = range(1, FORMAT)


def upgrade(database):
    result = touchline("upgrade", "--database", database)
    assert result.exit_code == 0, result.stderr
    return result.stdout


def assert_as_it_was(database, number):
    async def story(_, client):
        for path, answer in loaded(f"store.v{number}.shown.json")["answers"].items():
            assert as_far_as(answer, ok(await client.get(path))) == answer, path

    tell(story, database, process_managers=False)
    assert touchline("check", "--jobs", 1, "--database", database).exit_code == 0


def test_each_format_has_its_step():
    assert list(STEPS) == list(range(2, FORMAT + 1))


@pytest.mark.parametrize("number", OLD_FORMATS)
def test_every_event_keeps_its_bytes_and_a_matchs_their_positions(new_database, tmp_path, number):
    with closing(sqlite3.connect(old_store(tmp_path / "old.db", number))) as old:
        before = old.execute(
            "SELECT rowid, originator_id, originator_version, state FROM stored_events"
        ).fetchall()
    database = old_store(new_database(), number)

    assert upgrade(database) == f"Upgraded the store to format {FORMAT}.\n"
    assert upgrade(database) == f"The store is up to date, in format {FORMAT}.\n"

    with opened(database) as store:
        found = {(item.stream, item.version): item.position for item in _all_of(store)}
        documents = {stream: store.read(stream) for stream in {stream for stream, _ in found}}
    for position, stream, version, state in before:
        assert documents[stream][version - 1][1] == state
        assert found[stream, version] == position
    assert len(rows_of(database)) < len(before) / 4
    assert_as_it_was(database, number)


def _all_of(store):
    position, head = 0, store.head()
    while position < head:
        batch = store.scan(position, head)
        yield from batch.items
        position = batch.until


def test_other_commands_name_the_upgrade_and_leave_the_store_as_it_is(tmp_path):
    database = old_store(tmp_path / "old.db", 2)
    (export := tmp_path / "match.jsonl").write_bytes(unpacked("five-a-side.v1.galeano.jsonl"))

    for command in (
        ["check"],
        ["import", export],
        ["export", "--all"],
        ["admin", "log"],
    ):
        assert "`touchline upgrade`" in refused(*command, "--database", database)
    assert "`touchline upgrade`" in refused("copy", database, tmp_path / "new.db")

    with closing(sqlite3.connect(database)) as old:
        assert old.execute("SELECT MAX(version) FROM touchline_format").fetchall() == [(2,)]
    assert touchline("backup", tmp_path / "backup.db", "--database", database).exit_code == 0
    upgrade(tmp_path / "backup.db")


def test_with_too_little_room_nothing_is_changed(tmp_path, monkeypatch):
    database = old_store(tmp_path / "old.db", 1)
    monkeypatch.setattr(shutil, "disk_usage", lambda _: shutil._ntuple_diskusage(10**9, 10**9, 50_000))

    assert "MB more on the store's disk" in refused("upgrade", "--database", database)
    with closing(sqlite3.connect(database)) as old:
        assert old.execute("SELECT version FROM touchline_format, stored_events LIMIT 1").fetchall() == [(1,)]


def test_no_old_row_goes_unless_the_new_ones_give_it_back(new_database, monkeypatch):
    database = old_store(new_database(), 2)
    with monkeypatch.context() as patch:
        patch.setattr(rows.receipts, "strip", lambda key, envelopes: envelopes)
        assert "do not give the old events back" in refused("upgrade", "--database", database)
    assert "upgrade has not finished" in refused("check", "--database", database)

    upgrade(database)
    assert_as_it_was(database, 2)


def test_damage_is_carried_over_and_can_be_mended_afterwards(new_database, tmp_path):
    cut, gap, _ = (f"match:{id}" for id in loaded("store.v2.shown.json")["finished"])
    database = old_store(
        new_database(),
        2,
        f"UPDATE stored_events SET state = x'ff00' WHERE originator_id = '{cut}' AND originator_version = 7",
        f"DELETE FROM stored_events WHERE originator_id = '{gap}' AND originator_version = 7",
    )

    upgrade(database)

    assert entries_of(database, cut)[6][1] == b"\xff\0"
    said = touchline("check", "--jobs", 1, "--database", database).stdout
    assert (f"Damaged: {cut}: entry 7" in said, f"Damaged: {gap}: entry 7 is missing" in said) == (True, True)
    backup = old_store(tmp_path / "backup.db", 2)
    assert touchline("mend", backup, "--jobs", 1, "--database", database).exit_code == 0
    assert backup.read_bytes() == unpacked("store.v2.sqlite")
    assert_as_it_was(database, 2)


def test_a_store_in_a_narrow_encoding_is_not_served_but_can_be_upgraded_and_copied_out(postgres):
    cramped = old_store(postgres.whole_database("ENCODING 'WIN1252' TEMPLATE template0"), 1)

    assert "encoding is WIN1252" in refused("serve", "--port", 0, "--database", cramped)
    assert run_sql(cramped, "SELECT MAX(version) FROM touchline_format") == [(1,)]
    upgrade(cramped)
    roomy = postgres.new_database()
    assert touchline("copy", cramped, roomy).exit_code == 0
    assert_as_it_was(roomy, 1)


def test_an_old_dump_that_was_restored_over_a_new_store_is_refused(postgres):
    upgrade(database := postgres.new_database())
    run_sql(database, "DROP TABLE touchline_format, touchline_tracking")

    assert "parts of both" in refused("upgrade", "--database", old_store(database, 2))
