import signal
import subprocess
import sys
from datetime import UTC, datetime, timedelta

import psycopg
import pytest
from click.testing import CliRunner

from tests.support.client import ADA, GALEANO, auth, ok
from tests.support.competitions import ENTER, START, Contest, founding
from tests.support.service import change, opened
from touchline.api.cli.main import main
from touchline.service.maintenance.building import PROJECTIONS

pytestmark = pytest.mark.both_databases

# `touchline rebuild` in small batches, which ends while its third is written but not committed.
DOOMED = """
import itertools, os, signal
from touchline.api.cli.main import main
from touchline.service.kernel import subscriptions, tables

batches, save = itertools.count(1), tables.Rows.save

def save_and_end(rows):
    save(rows)
    if next(batches) == 3:
        {}

subscriptions.SPAN, tables.Rows.save = 200, save_and_end
main()
"""
ENDINGS = {"os.kill(os.getpid(), signal.SIGKILL)": -signal.SIGKILL, "1 / 0": 1}
LOOPBACK = ("--webhook-networks", "127.0.0.1")
READS = ("/v1/matches", "/v1/standings", "/v1/events", "/v1/competitions")
TABLES = [table.name for projection in PROJECTIONS for table in projection.tables]


def a_days_play(server):
    """Rated matches, a fork, one in play, one that waits, a league and a ban. Gives what projections say."""
    client = server.client
    token = (ada := client.register("Ada"))["token"]
    deaf = {"url": f"{server.url}/nowhere", "types": ["challenge.received"]}  # none comes
    ok(client.post("/v1/webhooks", json=deaf, headers=auth(token)))
    league = Contest(client, ada, ok(founding(client, ada, [GALEANO], places=1)))
    for command in (ENTER, START):
        ok(league.send(command))
    ok(client.get("/v1/managers/me/turns?wait=30", headers=auth(token)))
    ban = ["admin", "ban", client.register("Bo")["id"], "--database", str(server.database)]
    assert CliRunner().invoke(main, ban).exit_code == 0
    for _ in range(3):
        finished = client.create(GALEANO, {"ai": "random"})["match"]
    ok(client.command(client.create(token=token)["match"], token, {"type": "delegate"}))
    fork = {"at": 50, "nearest": True, "seats": {"home": ADA, "away": {"open": True}}}
    ok(client.post(f"/v1/matches/{finished['id']}/forks", json=fork, headers=auth(token)))
    client.create(token=token, clock={"seconds": 3600})
    client.create(
        ADA,
        {"ai": "coach"},
        ruleset="eleven-a-side",
        kick_off=(datetime.now(UTC) + timedelta(days=9)).isoformat(),
    )
    ok(client.get("/health/ready"))
    return answers(client)


def answers(client):
    return [ok(client.get(path)) for path in READS]


def tables(database):
    """The rows of every generation, less the generation."""
    with opened(database) as store, store.reading() as sql:
        return {table: sorted(row[1:3] for row in sql.rows(f"SELECT * FROM {table}")) for table in TABLES}


def rebuild(database):
    return CliRunner().invoke(main, ["rebuild", "--database", str(database)], catch_exceptions=False)


def test_rebuilt_projections_equal_the_live_ones_beside_a_running_server(start_server):
    server = start_server(*LOOPBACK)
    said = a_days_play(server)
    live = tables(server.database)
    assert [table for table in live if not live[table]] == ["touchline_messages"]  # see test_webhooks.py
    change(server.database, "UPDATE touchline_ratings SET document = 'spoilt'")
    change(server.database, "DELETE FROM touchline_listings WHERE status = 'finished'")
    change(server.database, "DROP TABLE touchline_rateable_matches")

    result = rebuild(server.database)
    assert (result.exit_code, result.stderr) == (0, "")
    assert (tables(server.database), answers(server.client)) == (live, said)


def test_a_rebuild_that_fails_or_is_killed_leaves_the_old_tables_serving(start_server):
    server = start_server(*LOOPBACK)
    said, database = a_days_play(server), server.database
    live = tables(database)

    for ending, code in ENDINGS.items():
        command = [sys.executable, "-c", DOOMED.format(ending), "rebuild", "--database", database]
        assert subprocess.run(command, capture_output=True, timeout=120).returncode == code
        assert tables(database) != live, "it had written part of a draft"
        assert answers(server.client) == said

    assert rebuild(database).exit_code == 0
    assert (tables(database), answers(server.client)) == (live, said)


def test_a_rebuild_neither_waits_for_a_backup_nor_holds_up_play(start_postgres_server):
    server = start_postgres_server(*LOOPBACK)
    said = a_days_play(server)

    with psycopg.connect(server.database) as backup:
        backup.execute(
            f"LOCK TABLE {', '.join(TABLES)}, touchline_commits IN ACCESS SHARE MODE"
        )  # as pg_dump does
        assert rebuild(server.database).exit_code == 0
        assert answers(server.client) == said


def test_a_mistyped_path_does_not_become_a_new_store(tmp_path):
    result = rebuild(tmp_path / "tuochline.db")
    assert result.exit_code == 2
    assert "There is no store" in result.stderr
    assert not list(tmp_path.iterdir())
