"""Idempotency-Key."""

import base64
from functools import partial
from uuid import uuid4

import pytest

from tests.support.client import ADA, GRACE, at_once, auth, ok, refusal
from tests.support.service import opened


def new_key():
    return str(uuid4())


def test_a_keyed_command_sent_twenty_times_at_once_and_after_a_restart_applies_once(start_server):
    server = start_server()
    created, key = server.client.create(), new_key()
    match, token = created["match"], created["tokens"]["home"]
    action = match["decision"]["actions"][0]

    answers = [
        ok(response)
        for response in at_once(*[partial(server.client.command, match, token, action, key)] * 20)
    ]
    assert server.client.view(match, token) == answers[0]["match"]
    finished = server.client.play_until(answers[0]["match"], token)
    server.kill()
    answers.append(ok(server.start().client.command(match, token, action, key)))

    assert all(answer == answers[0] for answer in answers)
    assert server.client.view(match, token) == finished


def test_a_retry_that_would_be_legal_again_is_not_applied_again(client):
    created, key = client.create(), new_key()
    match, token, command = created["match"], created["tokens"]["home"], {"type": "delegate", "kinds": []}

    assert ok(client.command(match, token, command, key)) == ok(client.command(match, token, command, key))
    assert len(client.events_of(match, "DecisionsDelegated")) == 1


def test_creations_sent_at_once_make_one_match_with_working_tokens(client):
    manager, key = client.register("Once"), new_key()

    answers = at_once(*[partial(client.create, ADA, {"invite": True}, token=manager["token"], key=key)] * 20)

    assert all(answer == answers[0] for answer in answers)
    assert len(ok(client.get("/v1/matches", params={"manager": manager["id"]}))["items"]) == 1
    assert client.view(answers[0]["match"], answers[-1]["tokens"]["home"])["you"] == "home"


def test_joins_accounts_and_tickets_give_their_first_answer_again(client):
    created = client.create(ADA, {"open": True})
    seats, key = f"/v1/matches/{created['match']['id']}/seats", new_key()
    requests = [
        partial(client.post, f"{seats}/away", json=GRACE, headers=auth(None, key)),
        partial(client.post, "/v1/managers", json=GRACE, headers=auth(None, key)),
        partial(client.post, f"{seats}/home/tickets", headers=auth(created["tokens"]["home"], key)),
    ]

    for request in requests:
        first, second = request(), request()
        assert (first.status_code, ok(first)) == (second.status_code, ok(second))


def test_the_same_key_with_another_body_is_refused(client):
    created, key = client.create(), new_key()
    match, token = created["match"], created["tokens"]["home"]
    after = ok(client.command(match, token, match["decision"]["actions"][0], key))["match"]

    for other in (match["decision"]["actions"][1], after["decision"]["actions"][0]):
        assert refusal(client.command(match, token, other, key)) == (422, "idempotency_key_reused")
    assert client.view(match, token) == after


def test_spacing_and_the_order_of_keys_do_not_make_another_body(client):
    headers = auth(None, new_key())
    first = b'{"ruleset":"five-a-side","seats":{"home":{"name":"Ada"},"away":{"ai":"random"}}}'
    second = (
        b'{ "seats": {"away": {"ai": "random"}, "home": {"name": "\\u0041da"}}, "ruleset": "five-a-side" }'
    )

    answers = [ok(client.post("/v1/matches", content=body, headers=headers)) for body in (first, second)]

    assert answers[0] == answers[1]


def test_a_key_is_scoped_by_credential(client):
    key, tokens = new_key(), [None, client.register("One")["token"], client.register("Two")["token"]]

    assert len({client.create(token=token, key=key)["match"]["id"] for token in tokens}) == 3


def test_a_refusal_is_not_remembered(client):
    created, key = client.create(), new_key()
    match, token = created["match"], created["tokens"]["home"]

    assert refusal(client.command(match, token, {"type": "pass"}, key)) == (409, "wrong_decision")
    assert client.command(match, token, match["decision"]["actions"][0], key).status_code == 200


def test_a_retry_does_not_revive_a_replaced_token(client):
    key = new_key()
    created = client.create(key=key)
    match, old = created["match"], created["tokens"]["home"]
    new = ok(client.post(f"/v1/matches/{match['id']}/seats/home/token", headers=auth(old)))["token"]

    assert client.create(key=key)["tokens"]["home"] == old != new
    assert refusal(client.command(match, old, {"type": "resign"})) == (401, "bad_token")


@pytest.mark.parametrize("key", ["k" * 22, "~" * 128, f'"{"k" * 128}"', f'"{"k" * 20}"'])
def test_a_key_has_22_to_128_visible_characters(client, key):
    assert client.post("/v1/managers", json=ADA, headers=auth(None, key)).status_code == 201


@pytest.mark.parametrize("key", ["", "k" * 21, "k" * 129, "a key with spaces in it, and long", "é" * 22])
def test_any_other_key_is_refused(sqlite_client, key):
    answer = sqlite_client.post("/v1/managers", json=ADA, headers={"Idempotency-Key": key.encode()})

    assert refusal(answer) == (400, "invalid_idempotency_key")


def test_a_quoted_key_is_the_bare_one(sqlite_client):
    def register(key):
        return ok(sqlite_client.post("/v1/managers", json=ADA, headers=auth(None, key)))

    first, second = new_key(), new_key()

    assert register(first) == register(f'"{first}"')
    assert register(f'"{second}"') == register(second)


def test_neither_the_database_nor_the_log_holds_a_token_or_a_key(start_server):
    server = start_server()
    client, keys = server.client, [new_key() for _ in range(3)]
    manager = ok(client.post("/v1/managers", json=ADA, headers=auth(None, keys[0])))
    created = client.create(ADA, {"invite": True}, token=manager["token"], key=keys[1])
    body = GRACE | {"invite": created["invites"]["away"]}
    joined = ok(
        client.post(
            f"/v1/matches/{created['match']['id']}/seats/away", json=body, headers=auth(None, keys[2])
        )
    )
    tokens = [manager["token"], created["tokens"]["home"], joined["token"]]
    server.stop()

    with opened(server.database) as store:
        streams = {row.originator_id for row in store.select("1 = 1", most=None)}
        documents = [document for stream in streams for _, document in store.read(stream)]
    sealed = [
        base64.b64decode(each.split(b'"sealed":"')[1][:-2]) for each in documents if b'"sealed"' in each
    ]
    everything = b"".join([*sealed, *documents, *map(str.encode, streams), server.log.encode()])

    assert len(sealed) == 3
    for secret in [*keys, body["invite"], *(token[-43:] for token in tokens)]:
        assert secret.encode() not in everything
