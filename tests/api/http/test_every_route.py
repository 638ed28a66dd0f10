"""Refusals that hold on every route of the OpenAPI document, so that a new route is held to them too."""

import pytest

from tests.support.client import auth, ok, refusal
from tests.support.contract import ROUTES

NOTHING = "0" * 32
API = sorted(route for route in ROUTES if route[1].startswith("/v1/"))
TAKING_JSON = [
    path
    for (_, path), operation in ROUTES.items()
    if "application/json" in operation.get("requestBody", {}).get("content", ())
]
TEXTS = ("manager", "opponent", "q", "ticket", "match", "entrant")
QUERIES = [
    (method, path, parameter["name"])
    for (method, path), operation in ROUTES.items()
    for parameter in operation.get("parameters", ())
    if parameter["in"] == "query" and parameter["name"] not in TEXTS
]
BODY_LIMITS = {
    "/v1/commands": 2**20,
    "/v1/packs": 2**20,
    "/v1/verifications": 2**24,
    "/v1/verifications/competition": 2**24,
}


@pytest.fixture(scope="module")
def token(sqlite_server):
    return sqlite_server.client.register("Ada")["token"]


def url_of(path):
    return path.format(id=NOTHING, side="home", who="nobody")


def test_a_bad_token_is_never_taken_for_none(sqlite_client, token):
    answers = {
        (method, path, bad): refusal(sqlite_client.request(method, url_of(path), headers=auth(bad)))
        for method, path in API
        for bad in ("nonsense", f"{token[:-4]}AAAA")
        if not path.endswith("/seats/{side}/token")  # it looks for the match first
    }

    assert answers == dict.fromkeys(answers, (401, "bad_token"))


def test_a_route_that_needs_a_token_says_so(sqlite_client):
    guarded = [route for route in API if {} not in ROUTES[route]["security"]]
    answers = {
        (method, path): refusal(sqlite_client.request(method, url_of(path))) for method, path in guarded
    }

    assert ("POST", "/v1/matches/{id}/commands") in guarded
    assert answers == dict.fromkeys(guarded, (401, "missing_token"))


def test_the_authorization_header_must_be_a_bearer_token(sqlite_client, token):
    def sending(header):
        return sqlite_client.get("/v1/managers/me", headers={"Authorization": header.encode()})

    for header in ("", "Bearer", "Basic QWRh", "Bearer é", token):
        assert refusal(sending(header)) == (401, "bad_token"), header
    for header in (f"bearer {token}", f"BEARER   {token}"):
        assert ok(sending(header))["name"] == "Ada"


@pytest.mark.parametrize(
    ("body", "code"),
    [
        (b"", "invalid_json"),
        (b"name=Ada", "invalid_json"),
        (b'{"a": NaN}', "invalid_json"),
        ("{}".encode("utf-16"), "invalid_json"),
        (b"[" * 65 + b"]" * 65, "too_deep"),
        (b'{"a": 1e999}', "invalid_body"),
    ],
    ids=lambda value: str(value[:12]),
)
def test_a_body_that_cannot_be_read(sqlite_client, token, body, code):
    answers = {
        path: refusal(sqlite_client.post(url_of(path), content=body, headers=auth(token)))
        for path in TAKING_JSON
    }

    assert "/v1/matches" in answers
    assert answers == dict.fromkeys(TAKING_JSON, (400, code))


@pytest.mark.parametrize("framed", [bytes, lambda body: iter([body])], ids=["declared", "chunked"])
def test_a_body_that_is_too_large(sqlite_client, token, framed):
    def answer(path):
        body = framed(b" " * (BODY_LIMITS.get(path, 2**16) + 1))
        return refusal(sqlite_client.post(url_of(path), content=body, headers=auth(token)))

    answers = {path: answer(path) for method, path in API if method == "POST"}

    assert answers == dict.fromkeys(answers, (413, "too_large"))


@pytest.mark.parametrize("value", ["null", "NULL", "-1", "?"])
def test_a_bad_value_in_a_query_is_never_taken_for_none(sqlite_client, token, value):
    def answer(method, path, name):
        request = {"params": {name: value}, "headers": auth(token), "json": {"type": "resign"}}
        response = sqlite_client.request(method, url_of(path), **request)
        return response.status_code, response.json().get("code")

    answers = {query: answer(*query) for query in QUERIES}

    assert ("GET", "/v1/matches", "status") in answers
    assert answers == dict.fromkeys(QUERIES, (400, "invalid_query"))


def test_null_may_be_a_handle_and_unknown_names_are_ignored(sqlite_client):
    sqlite_client.create()

    assert ok(sqlite_client.get("/v1/matches?manager=null"))["items"] == []
    assert ok(sqlite_client.get("/v1/managers?q=null"))["items"] == []
    assert ok(sqlite_client.get("/v1/matches?unknown=null&request=null"))["items"]


def test_a_match_that_does_not_exist(sqlite_client, token):
    reads = [path for method, path in API if method == "GET" and path.startswith("/v1/matches/{id}")]
    answers = {path: refusal(sqlite_client.get(url_of(path), headers=auth(token))) for path in reads}

    assert answers == dict.fromkeys(reads, (404, "match_not_found"))


def test_a_seat_token_opens_nothing_of_another_match(sqlite_client):
    match, stranger = sqlite_client.create()["match"], sqlite_client.create()["tokens"]["home"]
    requests = [("GET", part) for part in ("", "/events", "/stream", "/commentary", "/stats", "/export")]
    requests += [("POST", "/seats/home/token"), ("POST", "/seats/home/tickets")]

    for method, part in requests:
        answer = sqlite_client.request(method, f"/v1/matches/{match['id']}{part}", headers=auth(stranger))
        assert refusal(answer) == (403, "not_your_seat"), part
