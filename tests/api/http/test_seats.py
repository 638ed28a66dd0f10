"""Joining, and the tokens that open a seat."""

from functools import partial
from uuid import uuid4

import pytest

from tests.support.client import ADA, GRACE, at_once, auth, messages, ok, refusal
from tests.support.contract import ROUTES


def join(client, match, body, token=None, key=None, side="away"):
    return client.post(f"/v1/matches/{match['id']}/seats/{side}", json=body, headers=auth(token, key))


def replace_token(client, match, token, key=None):
    return client.post(f"/v1/matches/{match['id']}/seats/home/token", headers=auth(token, key))


def test_a_match_waits_until_its_open_seat_is_taken(client):
    created = client.create(ADA, {"open": True})
    match = created["match"]
    assert (match["status"], match["waiting_for"], match["decision"]) == ("waiting", ["away"], None)
    assert refusal(client.command(match, created["tokens"]["home"], {"type": "pass"})) == (409, "not_started")

    joined = ok(join(client, match, GRACE))

    assert (joined["match"]["status"], joined["match"]["you"]) == ("playing", "away")
    tokens = created["tokens"] | {"away": joined["token"]}
    assert client.play_both_until(match, tokens, "choose_tactic")["state"]["stage"] == "tactics"


def test_twenty_joins_race_for_one_seat_and_exactly_one_wins(client):
    match = client.create(ADA, {"open": True})["match"]

    responses = at_once(*(partial(join, client, match, {"name": f"Runner {n}"}) for n in range(20)))

    [winner] = [n for n, response in enumerate(responses) if response.is_success]
    assert {refusal(response) for response in responses if not response.is_success} == {(409, "seat_taken")}
    assert [event["name"] for event in client.events_of(match, "SeatTaken")] == [f"Runner {winner}"]
    assert client.view(match, responses[winner].json()["token"])["you"] == "away"


def test_two_secret_choices_sent_at_once_both_land(client):
    created = client.create(ADA, GRACE)
    match, tokens = created["match"], created["tokens"]
    client.play_both_until(match, tokens, "choose_tactic")
    home, away = (client.view(match, tokens[side]) for side in ("home", "away"))

    at_once(partial(client.act, home, tokens["home"], 0), partial(client.act, away, tokens["away"], 1))

    chosen = {
        "home": home["decision"]["actions"][0]["tactic"],
        "away": away["decision"]["actions"][1]["tactic"],
    }
    assert [event["tactics"] for event in client.events_of(match, "TacticsRevealed")] == [chosen]


def test_an_invited_seat_needs_its_own_code(client):
    created = client.create({"invite": True}, {"invite": True})
    match, invites = created["match"], created["invites"]

    assert refusal(join(client, match, GRACE)) == (403, "bad_invite")
    assert refusal(join(client, match, GRACE | {"invite": invites["home"]})) == (403, "bad_invite")
    assert ok(join(client, match, GRACE | {"invite": invites["away"]}))["match"]["waiting_for"] == ["home"]
    assert refusal(join(client, match, GRACE | {"invite": invites["away"]})) == (409, "seat_taken")


def test_seats_that_cannot_be_joined(client):
    created = client.create(ADA, {"open": True})
    match = created["match"]

    assert refusal(join(client, match, GRACE, side="home")) == (409, "seat_taken")
    assert refusal(join(client, match, GRACE, side="stand")) == (404, "no_such_seat")
    assert refusal(join(client, match, {})) == (400, "invalid_body")
    called_off = ok(client.command(match, created["tokens"]["home"], {"type": "resign"}))["match"]
    assert called_off["result"] == {
        "winner": None,
        "reason": "resignation",
        "called_off": True,
        "shoot_out": None,
    }
    assert refusal(join(client, match, GRACE)) == (409, "match_over")


def test_replacing_a_token_ends_the_old_one_and_its_streams_and_adds_no_event(client):
    created = client.create()
    match, old = created["match"], created["tokens"]["home"]
    with client.follow(match, old) as stream:
        replaced = ok(replace_token(client, match, old))
        streamed = list(messages(stream))

    assert len(streamed) <= match["version"]
    assert replaced["match"] == match
    assert refusal(client.command(match, old, {"type": "resign"})) == (401, "bad_token")
    assert client.act(match, replaced["token"])["version"] > match["version"]


def test_only_its_own_holder_replaces_a_seats_token(client):
    created = client.create(ADA, GRACE)

    assert refusal(replace_token(client, created["match"], created["tokens"]["away"])) == (
        403,
        "not_your_seat",
    )
    assert refusal(replace_token(client, created["match"], None)) == (401, "missing_token")


def test_of_several_replacements_at_once_one_wins(client):
    created = client.create()
    responses = at_once(*[partial(replace_token, client, created["match"], created["tokens"]["home"])] * 8)

    assert sorted(response.status_code for response in responses) == [200] + [401] * 7


def test_a_replacement_whose_reply_was_lost_can_be_retried_with_the_old_token(client):
    created, key = client.create(), str(uuid4())
    match, old = created["match"], created["tokens"]["home"]

    assert ok(replace_token(client, match, old, key)) == ok(replace_token(client, match, old, key))
    assert refusal(replace_token(client, match, old, str(uuid4()))) == (401, "bad_token")


@pytest.mark.parametrize("kind", ["replaced", "altered", "invented", "not a bearer"])
def test_a_bad_token_is_a_401_on_every_route(client, kind):
    created = client.create()
    match, old = created["match"], created["tokens"]["home"]
    new = ok(replace_token(client, match, old))["token"]
    header = {
        "replaced": f"Bearer {old}",
        "altered": f"Bearer {new[:-2]}{'AA' if new[-2:] != 'AA' else 'BB'}",
        "invented": "Bearer letmein",
        "not a bearer": f"Basic {new}",
    }[kind]
    routes = [(method, path) for method, path in ROUTES if path.startswith("/v1")]

    assert routes
    for method, path in routes:
        response = client.request(
            method, path.format(id=match["id"], side="home", who="ada"), headers={"Authorization": header}
        )
        assert refusal(response) == (401, "bad_token"), path
        assert response.headers["www-authenticate"] == "Bearer"
