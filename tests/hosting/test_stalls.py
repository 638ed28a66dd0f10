"""PostgreSQL is frozen, as by a paused machine."""

import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import psycopg
import pytest

from tests.support.client import at_once, refusal

pytestmark = pytest.mark.both_databases

FORFEIT = {"seconds": 3, "on_timeout": "forfeit"}


def prompt_players_keep_their_matches(clients, stall):
    """Each answers one decision as the stall begins, and the next a moment after it ends."""
    created = at_once(*[partial(client.create, clock=FORFEIT) for client in clients * 4])

    def play(client, match, token):
        match = client.act(match, token)
        time.sleep(0.5)
        return client.act(match, token)["status"]

    with ThreadPoolExecutor(len(created)) as threads:
        with stall:
            playing = [threads.submit(play, clients[0], c["match"], c["tokens"]["home"]) for c in created]
            time.sleep(FORFEIT["seconds"] + 2)
        assert [player.result() for player in playing] == ["playing"] * len(created)

    idle = clients[0].view(created[0]["match"])
    assert clients[0].view(idle, after=idle["version"], wait=30)["result"]["reason"] == "forfeit"


def test_a_frozen_database_costs_no_seat_its_time(start_postgres_server, postgres):
    prompt_players_keep_their_matches([start_postgres_server().client], postgres.frozen())


def test_nor_do_writes_that_stall_on_one_server_while_another_keeps_the_clocks(start_postgres_server):
    one = start_postgres_server()
    other = start_postgres_server(database=one.database)

    class WritesBlocked:
        def __enter__(self):
            self.connection = psycopg.connect(one.database)
            self.connection.execute("LOCK TABLE touchline_commits IN SHARE MODE")

        def __exit__(self, *_):
            self.connection.close()

    prompt_players_keep_their_matches([one.client, other.client], WritesBlocked())


def test_nobody_waits_twice_for_a_hung_store_and_sigterm_does_not_wait_for_the_thaw(
    start_postgres_server, postgres
):
    server = start_postgres_server()
    created = server.client.create()

    def timed(delay):
        time.sleep(delay)
        started = time.monotonic()
        answer = server.client.command(created["match"], created["tokens"]["home"], {"type": "resign"})
        return refusal(answer), time.monotonic() - started

    with postgres.frozen():
        answers, seconds = zip(*at_once(*[partial(timed, delay) for delay in (0, 0, 0.5, 1)]), strict=True)
        assert server.stop() == 0

    assert set(answers) == {(503, "store_unavailable")}
    assert max(seconds) < 1.5 * 10, "two waits of ten seconds would be twenty"
