import signal
import subprocess
import sys
from contextlib import closing

from click.testing import CliRunner

from tests.support.client import ADA, GALEANO, auth, ok
from touchline.api.cli.main import main
from touchline.service.application import open_database
from touchline.service.projections.projector import NAME, TABLES

# `touchline rebuild` in small batches, which is killed while its third is written but not committed.
DOOMED = """
import itertools, os, signal
from touchline.api.cli.main import main
from touchline.service.projections import listings, projector

batches, save = itertools.count(1), listings.save

def save_and_die(sql, rows):
    save(sql, rows)
    if next(batches) == 3:
        os.kill(os.getpid(), signal.SIGKILL)

projector._BATCH, listings.save = 40, save_and_die
main()
"""
READS = ("/v1/matches", "/v1/standings", "/v1/events")


def a_days_play(client):
    """Rated matches, a fork, a match in play and one that waits. Gives what the projections then say."""
    token = client.register("Ada")["token"]
    for _ in range(3):
        finished = client.create(GALEANO, {"ai": "random"})["match"]
    ok(client.command(client.create(token=token)["match"], token, {"type": "delegate"}))
    fork = {"at": 50, "nearest": True, "seats": {"home": ADA, "away": {"open": True}}}
    ok(client.post(f"/v1/matches/{finished['id']}/forks", json=fork, headers=auth(token)))
    client.create(token=token, clock={"seconds": 3600})
    return answers(client)


def answers(client):
    return [ok(client.get(path)) for path in READS]


def tables(database):
    with closing(open_database(database, serving=False)) as store, store.reading() as sql:
        return sql.position(NAME), {table: set(sql.rows(f"SELECT * FROM {table}")) for table in TABLES}


def spoil(database):
    with closing(open_database(database, serving=False)) as store, store.writing() as sql:
        sql.run("UPDATE touchline_standings SET elo = 0")
        sql.run("DELETE FROM touchline_matches WHERE status = 'finished'")


def rebuild(database):
    return CliRunner().invoke(main, ["rebuild", "--database", str(database)], catch_exceptions=False)


def test_rebuilt_projections_equal_the_live_ones_beside_a_running_server(start_server):
    server = start_server()
    said = a_days_play(server.client)
    live = tables(server.database)
    assert all(live[1].values())
    spoil(server.database)
    assert tables(server.database) != live

    result = rebuild(server.database)
    assert (result.exit_code, result.stderr) == (0, "")
    assert (tables(server.database), answers(server.client)) == (live, said)


def test_a_rebuild_killed_half_way_is_finished_by_the_next_rebuild_or_server(start_server):
    server = start_server()
    said, database = a_days_play(server.client), server.database
    server.stop()
    live = tables(database)

    def kill_a_rebuild():
        doomed = subprocess.run(
            [sys.executable, "-c", DOOMED, "rebuild", "--database", database], timeout=120
        )
        assert doomed.returncode == -signal.SIGKILL
        assert 0 < tables(database)[0] < live[0]

    kill_a_rebuild()
    assert rebuild(database).exit_code == 0
    assert tables(database) == live
    kill_a_rebuild()
    assert answers(server.start().client) == said
    assert tables(database) == live


def test_a_mistyped_path_does_not_become_a_new_store(tmp_path):
    result = rebuild(tmp_path / "tuochline.db")
    assert result.exit_code == 2
    assert "There is no store" in result.stderr
    assert not list(tmp_path.iterdir())
