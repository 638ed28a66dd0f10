"""Crashes and outages, under load."""

import random
import resource
import uuid
from contextlib import contextmanager

import pytest

from tests.support.client import GALEANO, auth, ok, refusal
from tests.support.load import Load
from tests.support.postgres import run_sql
from tests.support.server import eventually

pytestmark = pytest.mark.both_databases


def test_kill_9_loses_nothing_acknowledged_and_applies_nothing_in_part(start_server, request):
    server = start_server()

    with Load(server) as load:
        for _ in range(request.config.getoption("kills")):
            load.wait_for(200, more=random.randint(20, 60))
            server.kill()
            load.wait_for(None, more=1)
            server.start()

    assert load.answers[None] > 0
    load.check(server.client)


def test_a_crash_of_postgres_is_a_503_and_then_play_goes_on(start_postgres_server, postgres):
    server = start_postgres_server()

    with Load(server) as load:
        load.wait_for(200, more=50)
        with postgres.down():
            load.wait_for(503, more=20)
            unready, live = server.client.get("/health/ready"), server.client.get("/health/live")
        load.wait_for(200, more=50)

    assert (refusal(unready), live.status_code) == ((503, "store_unavailable"), 200)
    assert unready.headers["retry-after"] == "1"
    assert set(load.answers) == {200, 201, 503}
    assert server.client.get("/health/ready").status_code == 200
    load.check(server.client)


def test_connections_that_postgres_has_dropped_are_replaced_unnoticed(start_postgres_server, postgres):
    server = start_postgres_server(database=postgres.new_database() + "&application_name=dropped")
    created = server.client.create()

    dropped = run_sql(
        postgres.url("postgres"),
        "SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity WHERE application_name = 'dropped'",
    )

    assert dropped
    after = server.client.act(created["match"], created["tokens"]["home"])
    assert after["version"] > created["match"]["version"]


def test_a_full_disk_is_a_503_and_leaves_nothing_in_the_cache(start_server):
    server = start_server()
    client, key = server.client, str(uuid.uuid4())
    created = client.create()
    match, token = created["match"], created["tokens"]["home"]
    action = match["decision"]["actions"][0]

    with full_disk(server):
        failed = client.command(match, token, action, key)
        assert (refusal(failed), failed.headers["retry-after"]) == ((503, "store_unavailable"), "1")
        assert client.view(match, token) == match
        eventually(
            lambda: client.command(match, token, action).is_error and client.get("/health/ready").is_error
        )

    played = ok(client.command(match, token, action, key))
    assert played["events"][0]["seq"] == match["version"] + 1
    assert client.get("/health/ready").status_code == 200
    server.kill()
    assert server.start().client.view(match, token) == played["match"]


def test_on_a_full_disk_every_read_goes_on_and_misses_nothing(start_server):
    server = start_server()
    client, token = server.client, server.client.register("Ada")["token"]
    reads = ("/v1/matches", "/v1/matches?manager=me", "/v1/managers/me/turns", "/v1/standings", "/v1/events")
    reads += ("/v1/events?types=GoalScored", "/v1/managers?q=ada", "/v1/competitions")

    def answers():
        return [ok(client.get(path, headers=auth(token))) for path in reads]

    ended = client.create(token=token)["match"]
    answers()
    ok(client.command(ended, token, {"type": "resign"}))
    client.create(GALEANO, {"ai": "random"})
    waiting = client.create(token=token)["match"]
    with full_disk(server):
        meanwhile = answers()
        assert client.command(waiting, token, {"type": "resign"}).status_code == 503

    assert [len(answer["items"]) for answer in meanwhile[:4]] == [3, 2, 1, 2]
    server.kill()
    client = server.start().client
    assert answers() == meanwhile


@contextmanager
def full_disk(server):
    """PostgreSQL is made to report one. A SQLite server's own writes fail in the kernel, its log's too."""
    if server.database.startswith("postgresql://"):
        run_sql(server.database, _REPORT_A_FULL_DISK)
        yield
        run_sql(server.database, "DROP FUNCTION full_disk CASCADE")
    elif hasattr(resource, "prlimit"):
        limits = resource.getrlimit(resource.RLIMIT_FSIZE)
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (0, limits[1]))
        yield
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, limits)
    else:
        pytest.skip("only Linux can limit another process's files")


_REPORT_A_FULL_DISK = """
    CREATE FUNCTION full_disk() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RAISE disk_full; END';
    CREATE TRIGGER full_disk AFTER INSERT ON touchline_commits EXECUTE FUNCTION full_disk();
    CREATE TRIGGER full_disk AFTER INSERT OR UPDATE ON touchline_tracking EXECUTE FUNCTION full_disk()
"""
