"""A seat's token ends with the account's token that obtained it."""

import pytest

from tests.support.client import ADA, GALEANO, GRACE, auth, messages, ok, refusal
from tests.support.server import run_cli

TOKENS, RESIGN, DEAD = "/v1/managers/me/tokens", {"type": "resign"}, (401, "bad_token")


def post(client, path, token, **body):
    return ok(client.post(path, json=body, headers=auth(token)))


def add_token(client, account):
    return post(client, TOKENS, account["token"], label="Phone")


def revoke(client, account, device):
    assert client.delete(f"{TOKENS}/{device['id']}", headers=auth(account["token"])).status_code == 204


def seat_in(answer):
    [token] = [answer["token"]] if "token" in answer else filter(None, answer["tokens"].values())
    return answer["match"], token


def creating(client, token):
    return seat_in(client.create(token=token))


def joining(client, token):
    match = client.create(GRACE, {"open": True})["match"]
    return seat_in(post(client, f"/v1/matches/{match['id']}/seats/away", token))


def opening_a_pairing(client, token):
    return seat_in(post(client, "/v1/pairings", token, ruleset="five-a-side", clock={"seconds": 7001}))


def being_paired(client, token):
    terms = {"ruleset": "five-a-side", "clock": {"seconds": 7002}}
    post(client, "/v1/pairings", None, **GRACE, **terms)
    return seat_in(post(client, "/v1/pairings", token, **terms))


def forking(client, token):
    match, seats = client.create(GALEANO)["match"], {"home": ADA, "away": GALEANO}
    return seat_in(post(client, f"/v1/matches/{match['id']}/forks", token, at=9, nearest=True, seats=seats))


def offering_a_rematch(client, token):
    match, _ = creating(client, token)
    ok(client.command(match, token, RESIGN))
    return seat_in(post(client, f"/v1/matches/{match['id']}/rematch", token))


def accepting_a_rematch(client, token):
    match, grace = seat_in(client.create(GRACE, {"open": True}))
    post(client, f"/v1/matches/{match['id']}/seats/away", token)
    ok(client.command(match, token, RESIGN))
    post(client, f"/v1/matches/{match['id']}/rematch", grace)
    return seat_in(post(client, f"/v1/matches/{match['id']}/rematch", token))


def replacing_it_with_itself(client, token):
    match, first = creating(client, token)
    return seat_in(post(client, f"/v1/matches/{match['id']}/seats/home/token", first))


def replacing_another_devices(client, token):
    match, _ = creating(client, post(client, TOKENS, token, label="Laptop")["token"])
    return seat_in(post(client, f"/v1/matches/{match['id']}/seats/home/token", token))


@pytest.mark.parametrize(
    "obtain",
    [
        creating,
        joining,
        opening_a_pairing,
        being_paired,
        forking,
        offering_a_rematch,
        accepting_a_rematch,
        replacing_it_with_itself,
        replacing_another_devices,
    ],
)
def test_however_it_was_obtained_it_ends_with_that_token_and_with_no_other(sqlite_client, obtain):
    client, ada = sqlite_client, sqlite_client.register("Ada")
    phone = add_token(client, ada)
    match, seat = obtain(client, phone["token"])
    revoke(client, ada, add_token(client, ada))
    side = client.view(match, seat)["you"]

    revoke(client, ada, phone)

    url = f"/v1/matches/{match['id']}"
    assert refusal(client.get(url, headers=auth(seat))) == DEAD
    assert refusal(client.command(match, seat, RESIGN)) == DEAD
    for part in ("token", "tickets"):
        assert refusal(client.post(f"{url}/seats/{side}/{part}", headers=auth(seat))) == DEAD
    assert ok(client.command(match, ada["token"], RESIGN))["match"]["you"] == side


def test_replacing_the_accounts_token_ends_it_and_its_stream(client):
    ada = client.register("Ada")
    match, seat = creating(client, ada["token"])

    with client.follow(match, seat, match["version"]) as stream:
        post(client, "/v1/managers/me/token", ada["token"])

        assert refusal(client.command(match, seat, RESIGN)) == DEAD
        assert list(messages(stream)) == []


def test_the_hosts_reset_ends_it(server):
    ada = server.client.register("Ada")
    match, seat = creating(server.client, ada["token"])

    done = run_cli("admin", "reset-token", ada["id"], "--reason", "Stolen", "--database", server.database)

    assert done.returncode == 0, done.stderr
    assert refusal(server.client.command(match, seat, RESIGN)) == DEAD
