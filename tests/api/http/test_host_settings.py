"""The host key, CORS and rate limits."""

import os

import pytest

from tests.support.client import ADA, GRACE, auth, ok, refusal
from tests.support.contract import ROUTES
from tests.support.server import run_cli

KEY = "the key to the ground"


@pytest.mark.parametrize(("flags", "variables"), [(["--host-key", ""], {}), ([], {"TOUCHLINE_HOST_KEY": ""})])
def test_an_empty_host_key_does_not_open_the_server(flags, variables, tmp_path):
    done = run_cli("serve", "--port", "0", "--database", tmp_path / "db", *flags, env=os.environ | variables)

    assert (done.returncode, "The host key is empty" in done.stderr) == (2, True)


def test_a_host_key_guards_creating_and_nothing_else(start_server):
    server = start_server(env=os.environ | {"TOUCHLINE_HOST_KEY": KEY})
    client = server.client
    body = {"ruleset": "five-a-side", "seats": {"home": ADA, "away": {"open": True}}}
    manager = ok(client.post("/v1/managers", json=ADA, headers={"X-Host-Key": KEY}))
    guarded = [path for (_, path), operation in ROUTES.items() if {"hostKey": []} in operation["security"]]

    assert {"/v1/matches", "/v1/managers"} <= set(guarded)
    for path in guarded:
        sent = {"ruleset": "five-a-side", "name": "Ada"} if path == "/v1/pairings" else body
        for headers in ({}, {"X-Host-Key": "a guéss".encode()}, auth(manager["token"])):
            assert refusal(client.post(path.format(id="0" * 32), json=sent, headers=headers)) == (
                401,
                "host_key_needed",
            )
    assert refusal(client.post("/v1/matches", json=body, headers=auth(KEY))) == (401, "bad_token")
    match = ok(client.post("/v1/matches", json=body, headers={"X-Host-Key": KEY} | auth(manager["token"])))[
        "match"
    ]
    ok(client.post(f"/v1/matches/{match['id']}/seats/away", json=GRACE))
    assert ok(client.command(match, manager["token"], {"type": "resign"}))["match"]["status"] == "finished"
    assert KEY not in server.log


def test_only_the_named_origins_may_call_from_a_browser(start_sqlite_server, sqlite_client):
    friendly = start_sqlite_server("--cors-origins", "https://club.example, https://bots.example/").client
    match = friendly.create()["match"]

    def allowed(client, origin, path="/v1/rulesets"):
        with client.stream("GET", path, headers={"Origin": origin}) as response:
            return response.headers.get("access-control-allow-origin") == origin

    preflight = friendly.options(
        f"/v1/matches/{match['id']}/commands",
        headers={
            "Origin": "https://club.example",
            "Access-Control-Request-Method": "POST",
            "Access-Control-Request-Headers": "authorization, content-type, idempotency-key",
        },
    )
    assert (preflight.status_code, preflight.headers["access-control-allow-origin"]) == (
        204,
        "https://club.example",
    )
    for path in ("/v1/rulesets", "/v1/matches/nothing", "/v1/nothing", f"/v1/matches/{match['id']}/stream"):
        assert allowed(friendly, "https://bots.example", path), path
    assert not allowed(friendly, "https://other.example")
    for origin, header in (("https://other.example", "authorization"), ("https://club.example", "x-other")):
        asked = {"Access-Control-Request-Method": "POST", "Access-Control-Request-Headers": header}
        assert friendly.options("/v1/matches", headers={"Origin": origin} | asked).status_code == 400
    assert not allowed(sqlite_client, "https://club.example")


def test_past_the_rate_limit_a_client_is_told_how_long_to_wait(start_sqlite_server):
    client = start_sqlite_server("--rate-limit", "0.01").client

    first, second = client.get("/v1/rulesets"), client.get("/v1/rulesets")

    assert (first.status_code, refusal(second)) == (200, (429, "rate_limited"))
    assert 50 < int(second.headers["retry-after"]) <= 100
    assert client.get("/health/ready").status_code == 200


def test_on_loopback_there_is_no_rate_limit_and_no_warning(sqlite_server):
    assert {sqlite_server.client.get("/v1/managers/me").status_code for _ in range(600)} == {401}
    assert "--host-key" not in sqlite_server.log


@pytest.mark.parametrize(("flags", "warned"), [((), True), (("--host-key", KEY), False)])
def test_serving_beyond_loopback_without_a_key_gives_a_warning(start_sqlite_server, flags, warned):
    assert ("no --host-key" in start_sqlite_server("--host", "0.0.0.0", *flags).log) is warned
