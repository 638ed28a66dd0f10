"""Handles, names, profiles and tokens."""

import socket
from uuid import uuid4

import pytest

from tests.support.client import GALEANO, auth, messages, ok, refusal
from tests.support.contract import ROUTES
from touchline.domain.account.handles import handles_for

TOKENS = "/v1/managers/me/tokens"


def add_token(client, account, scope="play", label="Phone"):
    return ok(client.post(TOKENS, json={"label": label, "scope": scope}, headers=auth(account["token"])))


@pytest.mark.parametrize(
    ("name", "handle"),
    [
        ("Ada Lovelace", "ada-lovelace"),
        ("  Łukasz O'Brien-Müller! ", "lukasz-obrien-muller"),
        ("x" * 80, "x" * 24),
        ("Al", "al-2"),
        ("李小龍", "manager-012345"),
        ("Lorenzo Galeano", "manager-012345"),
        ("Coach", "manager-012345"),
    ],
)
def test_a_handle_is_made_from_the_name(name, handle):
    assert next(handles_for(name, "0123456789abcdef" * 2)) == handle


def test_a_handle_is_one_accounts_only(client):
    handle = uuid4().hex[:20]

    def register(handle):
        return client.post("/v1/managers", json={"name": "Ada", "handle": handle})

    ada = ok(register(handle))

    assert (ada["handle"], client.register(handle)["handle"]) == (handle, f"{handle[:17]}-2")
    for taken in (handle, "galeano", "lorenzo-galeano", "lorenzogaleano", "admin"):
        assert refusal(register(taken)) == (409, "handle_taken")
    for bad in ("me", "Ada", "x" * 25, "a b c", "ada\n", "ädä"):
        assert refusal(register(bad)) == (400, "invalid_body")
    for who in (ada["id"], handle, f"@{handle.upper()}"):
        assert ok(client.get(f"/v1/managers/{who}"))["id"] == ada["id"]
    for who in ("nobody-at-all", "0" * 32, "%00"):
        assert refusal(client.get(f"/v1/managers/{who}")) == (404, "manager_not_found")


@pytest.mark.parametrize(
    "name", ["\u200b", "\u3164", "\u2800\u2800", " \u200d\ufe0f\u0301", "Ada\u202eonaelaG", "\u2067A"]
)
def test_a_name_that_is_invisible_or_turns_the_text_round_is_refused(sqlite_client, name):
    token = sqlite_client.register("Ada")["token"]
    bodies = {
        "/v1/managers": {"name": name},
        "/v1/managers/me/name": {"name": name},
        "/v1/pairings": {"ruleset": "five-a-side", "name": name},
        "/v1/matches": {"ruleset": "five-a-side", "seats": {"home": {"name": name}, "away": GALEANO}},
    }

    answers = {
        refusal(sqlite_client.post(url, json=body, headers=auth(token))) for url, body in bodies.items()
    }
    assert answers == {(400, "invalid_body")}


@pytest.mark.parametrize(
    "name", ["علی\u200cمحمد", "\u200fמשה", "ශ්\u200dරී", "សុខ\u200bដារា", "김민재", "⠁⠙⠁", "🇫🇷"]
)
def test_the_names_of_real_scripts_are_kept(sqlite_client, name):
    assert sqlite_client.register(name)["name"] == name


def test_search_takes_text_as_text_and_puts_an_exact_handle_first(client):
    stem = uuid4().hex[:8]
    for name in (f"A {stem} 100%", f"{stem}", f"Ørjan_{stem}"):
        client.register(name)

    def found(text, **query):
        page = ok(client.get("/v1/managers", params={"q": text, **query}))
        return [manager["name"] for manager in page["items"]], page["next"]

    assert found(f"@{stem}", limit=2) == ([stem, f"A {stem} 100%"], "2")
    assert found(stem, cursor="2") == found(f"øRJAN_{stem}") == ([f"Ørjan_{stem}"], None)
    assert (found(f"{stem} 100%")[0], found(f"{stem}%1")[0], found(f"a_{stem}")[0]) == (
        [f"A {stem} 100%"],
        [],
        [],
    )
    assert refusal(client.get("/v1/managers?q=%00")) == (400, "invalid_query")


def test_a_seat_and_a_standing_show_the_accounts_handle_whatever_name_it_plays_under(client):
    ada = client.register("Ada")
    match = client.create({"name": "Lorenzo Galeano"}, token=ada["token"])["match"]
    client.command(client.act(match, ada["token"]), ada["token"], {"type": "resign"})
    ok(client.post("/v1/managers/me/name", json={"name": "Ada L."}, headers=auth(ada["token"])))

    [listed] = ok(client.get("/v1/matches", params={"manager": ada["handle"]}))["items"]
    for seats in (match["seats"], client.view(match)["seats"], listed["seats"]):
        shown = [(seat["name"], seat["kind"], seat.get("handle")) for seat in seats.values()]
        assert shown == [("Lorenzo Galeano", "person", ada["handle"]), ("Lorenzo Galeano", "ai", None)]
    [standing] = ok(client.get(f"/v1/managers/{ada['handle']}"))["standings"]
    table = ok(client.get("/v1/standings?ruleset=five-a-side&limit=1000"))["items"]
    assert (standing["name"], standing["handle"], table[standing["rank"] - 1]) == (
        "Ada L.",
        ada["handle"],
        standing,
    )
    [change] = ok(client.get(f"/v1/managers/{ada['handle']}/ratings"))["items"]
    assert (change["match"], change["elo"]) == (match["id"], standing["elo"])
    assert round(change["elo"] - change["change"]) == 1500


def test_every_token_plays_all_the_seats_until_it_is_revoked(client):
    ada = client.register("Ada")
    match, phone = client.create(token=ada["token"])["match"], add_token(client, ada)
    match = client.act(match, phone["token"])
    ticket = ok(client.post(f"/v1/matches/{match['id']}/seats/home/tickets", headers=auth(phone["token"])))[
        "ticket"
    ]
    listed = ok(client.get(TOKENS, headers=auth(phone["token"])))["items"]
    assert [(token["label"], token["current"]) for token in listed] == [
        ("Main token", False),
        ("Phone", True),
    ]

    last = match["version"]
    with (
        client.follow(match, phone["token"], last) as by_token,
        client.follow(match, None, last, ticket=ticket) as by_ticket,
    ):
        assert client.delete(f"{TOKENS}/{phone['id']}", headers=auth(ada["token"])).status_code == 204
        assert list(messages(by_token)) == list(messages(by_ticket)) == []

    assert refusal(client.command(match, phone["token"], {"type": "resign"})) == (401, "bad_token")
    assert refusal(client.delete(f"{TOKENS}/{phone['id']}", headers=auth(ada["token"]))) == (
        404,
        "token_not_found",
    )
    client.act(match, ada["token"])


def test_a_revocation_leaves_its_connection_fit_for_the_next_request(sqlite_server):
    ada = sqlite_server.client.register("Ada")
    request = (
        f"DELETE {TOKENS}/{add_token(sqlite_server.client, ada)['id']} HTTP/1.1\r\nConnection: close\r\n"
    )

    with socket.create_connection(("127.0.0.1", sqlite_server.port)) as connection:
        connection.sendall(f"{request}Authorization: Bearer {ada['token']}\r\n\r\n".encode())
        answer = connection.makefile("rb").read()

    assert (answer[:12], answer[-4:], b"content-length" in answer) == (b"HTTP/1.1 204", b"\r\n\r\n", False)


def test_only_the_account_learns_which_unlisted_match_moved_its_rating(sqlite_client):
    ada = sqlite_client.register("Ada")
    match = sqlite_client.create(token=ada["token"], visibility="unlisted")["match"]
    sqlite_client.command(sqlite_client.act(match, ada["token"]), ada["token"], {"type": "resign"})

    pages = [
        ok(sqlite_client.get(f"/v1/managers/{ada['id']}/ratings", headers=auth(t)))
        for t in (None, ada["token"])
    ]

    assert [page["items"][0]["match"] for page in pages] == [None, match["id"]]


def test_replacing_a_token_leaves_the_others_alone(sqlite_client):
    ada = sqlite_client.register("Ada")
    phone = add_token(sqlite_client, ada)

    renewed = ok(sqlite_client.post("/v1/managers/me/token", headers=auth(phone["token"])))

    answers = [
        sqlite_client.get("/v1/managers/me", headers=auth(each["token"])) for each in (ada, phone, renewed)
    ]
    assert [answer.status_code for answer in answers] == [200, 401, 200]


def test_a_token_that_only_reads_sees_the_seat_and_changes_nothing(sqlite_client):
    ada = sqlite_client.register("Ada")
    match, reader = sqlite_client.create(token=ada["token"])["match"], add_token(sqlite_client, ada, "read")

    for method, path in ROUTES:
        if method != "GET" and not path.startswith("/v1/verifications"):
            url = path.format(id=match["id"], side="home")
            answer = sqlite_client.request(
                method, url, json={"type": "resign"}, headers=auth(reader["token"])
            )
            assert refusal(answer) == (403, "read_only"), path

    assert sqlite_client.view(match, reader["token"]) == match


def test_no_number_of_sign_ins_drops_a_token(sqlite_client):
    ada = sqlite_client.register("Ada")
    tokens = [ada, add_token(sqlite_client, ada, label="Bot")]

    tokens += [add_token(sqlite_client, ada) for _ in range(60)]

    assert {sqlite_client.get(TOKENS, headers=auth(each["token"])).status_code for each in tokens} == {200}


def test_an_account_has_at_most_a_thousand_tokens_and_at_least_one_that_plays(sqlite_client):
    ada = sqlite_client.register("Ada")
    for _ in range(999):
        add_token(sqlite_client, ada, "read")
    headers = auth(ada["token"])

    assert refusal(sqlite_client.post(TOKENS, json={"label": "More"}, headers=headers)) == (
        422,
        "too_many_tokens",
    )
    assert refusal(sqlite_client.delete(f"{TOKENS}/main", headers=headers)) == (409, "last_token")
