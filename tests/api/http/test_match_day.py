"""Pauses, play by mail and drawn ties, as a client meets them."""

from datetime import UTC, datetime, timedelta

import pytest

from tests.support.client import ADA, GALEANO, GRACE, auth, ok, refusal
from tests.support.server import eventually

ELEVEN, COACH, OPEN = "eleven-a-side", {"ai": "coach"}, {"open": True}
ATTACK = {"when": {"minute": 60, "score": "behind"}, "do": {"type": "change_formation", "formation": "4-3-3"}}


def listed(client, match, token=None, **query):
    page = ok(client.get("/v1/matches", params=query, headers=auth(token)))
    return next(item for item in page["items"] if item["id"] == match["id"])


def test_a_shoot_out_is_in_the_view_the_list_and_the_verdict(sqlite_client):
    client = sqlite_client
    created = client.create(ADA, GALEANO, seed="example", options={"tiebreak": "penalties"})
    match = ok(client.command(created["match"], created["tokens"]["home"], {"type": "delegate"}))["match"]
    result, kicks = match["result"], match["state"]["shoot_out"]
    verdict = ok(
        client.post("/v1/verifications", content=client.get(f"/v1/matches/{match['id']}/export").content)
    )

    assert match["score"]["home"] == match["score"]["away"]
    assert (result["winner"], result["reason"], result["shoot_out"]) == (
        kicks["winner"],
        "full_time",
        kicks["score"],
    )
    for report in (listed(client, match), verdict["findings"]):
        assert (report["score"], report["result"]) == (match["score"], result)


def test_a_pause_is_a_turn_until_the_delegation_is_taken_back(sqlite_client):
    client = sqlite_client
    created = client.create(ADA, GRACE, ruleset=ELEVEN)
    match, tokens = created["match"], created["tokens"]
    ok(client.command(match, tokens["away"], {"type": "delegate"}))
    paused = ok(client.command(match, tokens["home"], {"type": "delegate", "pause": "stoppages"}))["match"]

    assert [action["type"] for action in paused["decision"]["actions"]] == ["continue"]
    assert listed(client, match)["waiting_for"] == ["home"]

    ok(client.command(match, tokens["away"], {"type": "delegate", "kinds": [], "pause": "stoppages"}))
    client.act(paused, tokens["home"])
    after = ok(client.command(match, tokens["home"], {"type": "delegate"}))["match"]
    assert listed(client, match)["waiting_for"] == after["waiting_for"] == ["away"]


def test_the_clock_hands_a_seat_over_and_the_match_is_played_out(sqlite_client):
    match = sqlite_client.create(clock={"seconds": 1, "hand_over_after": 1})["match"]
    eventually(lambda: sqlite_client.view(match)["result"])

    assert len(sqlite_client.events_of(match, "DecisionTimedOut")) == 1
    assert sqlite_client.view(match)["delegations"]["home"]["handed_over"]


def test_a_plan_handed_in_early_does_not_stop_a_match_being_called_off(sqlite_client):
    starts_by = (datetime.now(UTC) + timedelta(seconds=2)).isoformat()
    created = sqlite_client.create(ADA, OPEN, ruleset=ELEVEN, starts_by=starts_by)
    ok(
        sqlite_client.command(
            created["match"], created["tokens"]["home"], {"type": "set_plan", "orders": [ATTACK]}
        )
    )

    assert eventually(lambda: sqlite_client.view(created["match"])["result"])["called_off"]


@pytest.mark.parametrize(
    ("terms", "answer", "rule"),
    [
        ({"options": {"tiebreak": "extra_time"}}, (400, "invalid_options"), "no extra time"),
        ({"clock": {"seconds": 5, "hand_over_after": 0}}, (400, "invalid_body"), "hand_over_after"),
        (
            {
                "ruleset": ELEVEN,
                "seats": {"home": ADA | {"unavailable": ["calley", "blackbury"]}, "away": COACH},
            },
            (422, "too_few_players"),
            "a keeper and ten outfielders",
        ),
    ],
)
def test_impossible_terms_are_refused_with_the_rule(sqlite_client, terms, answer, rule):
    body = {"ruleset": "five-a-side", "seats": {"home": ADA, "away": GALEANO}} | terms
    response = sqlite_client.post("/v1/matches", json=body)

    assert refusal(response) == answer
    assert rule in response.json()["detail"]


@pytest.mark.parametrize(
    ("orders", "answer"),
    [
        ([ATTACK] * 21, (422, "plan_too_long")),
        ([ATTACK | {"when": {"booked": "nobody"}}], (422, "not_in_squad")),
        ([ATTACK | {"when": {"score": "winning"}}], (400, "invalid_body")),
        ([ATTACK | {"do": {"type": "resign"}}], (400, "invalid_body")),
    ],
)
def test_a_bad_plan_is_refused(sqlite_client, orders, answer):
    created = sqlite_client.create(ADA, COACH, ruleset=ELEVEN)
    plan = {"type": "set_plan", "orders": orders}

    assert refusal(sqlite_client.command(created["match"], created["tokens"]["home"], plan)) == answer


def test_each_game_lists_its_own_tiebreaks(sqlite_client):
    games = ok(sqlite_client.get("/v1/rulesets"))["items"]
    choices = [
        option["choices"] for game in games for option in game["options"] if option["id"] == "tiebreak"
    ]

    assert choices == [["none", "penalties"], ["none", "penalties", "extra_time"]]
