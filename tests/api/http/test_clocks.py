"""Clocks, on a real server and in real time."""

import time
from datetime import UTC, datetime, timedelta

import pytest

from tests.support.client import ADA, GRACE, auth, ok
from tests.support.server import eventually
from touchline.domain.games import CURRENT


def timeouts(client, match):
    return [item for item in client.events(match) if item["event"]["type"] == "DecisionTimedOut"]


def test_a_deadline_is_in_the_log_and_in_the_decision(client):
    match = client.create(clock={"seconds": 3600})["match"]
    opened = client.events(match)[-1]

    assert opened["event"]["deadline"] == match["decision"]["deadline"]
    assert datetime.fromisoformat(opened["event"]["deadline"]) - datetime.fromisoformat(
        opened["time"]
    ) == timedelta(hours=1)


@pytest.mark.parametrize("ruleset", CURRENT)
def test_on_a_timeout_the_stand_in_answers(client, ruleset):
    created = client.create(ADA, {"ai": "random"}, ruleset=ruleset, clock={"seconds": 1})
    match, token = created["match"], created["tokens"]["home"]

    [timeout, *_] = eventually(lambda: timeouts(client, match))
    answer = client.events(match, token)[timeout["seq"]]["event"]
    client.command(match, token, {"type": "resign"})

    assert datetime.fromisoformat(timeout["time"]) >= datetime.fromisoformat(match["decision"]["deadline"])
    assert (answer["by"], answer["ai"]) == (
        "clock",
        {"five-a-side": "galeano", "eleven-a-side": "coach"}[ruleset],
    )
    assert answer["decision"] == match["decision"]["id"]


def test_on_a_timeout_the_seat_can_forfeit(client):
    match = client.create(ADA, GRACE, clock={"seconds": 1, "on_timeout": "forfeit"})["match"]
    [winner] = {"home", "away"} - set(match["waiting_for"])

    assert client.view(match, after=match["version"], wait=30)["result"] == {
        "winner": winner,
        "reason": "forfeit",
        "called_off": False,
        "shoot_out": None,
    }


def test_if_both_seats_let_one_deadline_pass_neither_wins_and_nobody_is_rated(client):
    manager = client.register("Absent")
    terms = {"entropy": True, "clock": {"seconds": 1, "on_timeout": "forfeit"}}
    match = client.create(ADA, {"open": True}, token=manager["token"], **terms)["match"]
    rival = auth(client.register("Also absent")["token"])
    joined = ok(client.post(f"/v1/matches/{match['id']}/seats/away", json={}, headers=rival))["match"]

    assert client.view(match, after=joined["version"], wait=30)["result"] == {
        "winner": None,
        "reason": "forfeit",
        "called_off": False,
        "shoot_out": None,
    }
    assert [item["event"]["side"] for item in timeouts(client, match)] == ["home", "away"]
    assert manager["id"] not in client.get("/v1/standings").text


def test_a_deadline_pending_across_a_kill_fires_once_and_a_full_clock_after_the_restart(start_server):
    server = start_server()
    match = server.client.create(clock={"seconds": 2, "on_timeout": "forfeit"})["match"]
    server.kill()
    time.sleep(2)
    restarted = datetime.now(UTC)

    server.start()
    [timeout] = eventually(lambda: timeouts(server.client, match))
    server.kill()

    assert datetime.fromisoformat(timeout["time"]) >= restarted + timedelta(seconds=2)
    assert timeouts(server.start().client, match) == [timeout]


def test_an_untouched_match_ends_as_abandoned_and_keeps_its_events(start_server):
    client = start_server("--abandon-after", "1s").client
    for match in [client.create()["match"], client.create(ADA, {"open": True})["match"]]:
        ended = client.view(match, after=match["version"], wait=30)

        assert ended["result"] == {
            "winner": None,
            "reason": "abandoned",
            "called_off": match["status"] == "waiting",
            "shoot_out": None,
        }
        assert len(client.events(match)) == match["version"] + 1
