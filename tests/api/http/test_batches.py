"""`POST /v1/commands`."""

from uuid import uuid4

import pytest

from tests.support.client import auth, ok, refusal

RESIGN, TAKE_BACK = {"type": "resign"}, {"type": "delegate", "kinds": []}


@pytest.fixture
def token(client):
    return client.register("Ada")["token"]


def send(client, token, *pairs, key=None):
    body = {"commands": [{"match": match["id"], "command": command} for match, command in pairs]}
    return client.post("/v1/commands", json=body, headers=auth(token, key))


def test_each_command_succeeds_or_fails_alone(client, token):
    first, second, third, fourth = (client.create(token=token)["match"] for _ in range(4))
    pairs = [
        (first, first["decision"]["actions"][0]),
        (second, {"type": "continue"}),
        (client.create()["match"], RESIGN),
        ({"id": "0" * 32}, RESIGN),
        (third, {"type": "resing"}),
        (fourth, RESIGN),
    ]

    items = ok(send(client, token, *pairs))["items"]

    assert [item["status"] for item in items] == [200, 409, 403, 404, 400, 200]
    assert "Did you mean `resign`" in items[4]["detail"]
    assert items[0]["match"]["decision"] == client.view(first, token)["decision"] != first["decision"]
    assert (items[5]["match"]["result"]["reason"], client.view(third, token)) == ("resignation", third)


@pytest.mark.both_databases
def test_a_retry_repeats_nothing_even_after_a_kill_and_another_body_is_refused(start_server):
    server, key = start_server(), str(uuid4())
    token = server.client.register("Ada")["token"]
    pairs = [(server.client.create(token=token)["match"], TAKE_BACK) for _ in range(4)]

    first = ok(send(server.client, token, *pairs[:3], key=key))
    server.kill()
    client = server.start().client

    assert ok(send(client, token, *pairs[:3], key=key)) == first
    assert refusal(send(client, token, *pairs, key=key)) == (422, "idempotency_key_reused")
    versions = [*(item["match"]["version"] for item in first["items"]), pairs[3][0]["version"]]
    assert [client.view(match)["version"] for match, _ in pairs] == versions


def test_a_bad_batch_changes_nothing(client, token):
    created = client.create(token=token)
    match, many = created["match"], [({"id": f"{n:032x}"}, RESIGN) for n in range(100)]

    assert (
        refusal(send(client, token))
        == refusal(send(client, token, (match, RESIGN), *many))
        == (400, "invalid_body")
    )
    assert refusal(send(client, token, (match, TAKE_BACK), (match, RESIGN))) == (422, "match_twice")
    assert refusal(send(client, created["tokens"]["home"], (match, RESIGN))) == (403, "not_your_seat")
    assert client.view(match, token) == match


def test_each_command_counts_against_the_rate_limit(start_server):
    client = start_server("--rate-limit", "2").client
    token = client.register("Ada")["token"]

    ok(send(client, token, *(({"id": f"{n:032x}"}, RESIGN) for n in range(100))))

    refused = client.get("/v1/rulesets")
    assert (refused.status_code, int(refused.headers["retry-after"]) > 30) == (429, True)
