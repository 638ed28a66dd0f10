"""Each bad request gets its 4xx, with a code and a useful message, and appends nothing."""

import pytest

from tests.support.client import ADA, GALEANO, GRACE, auth, ok, refusal


class Table:
    """Ada's match against Galeano, at her first decision of a kind."""

    def __init__(self, client, kind="draft_player", **terms):
        created = client.create(seed="bad input", **terms)
        self.client, self.token = client, created["tokens"]["home"]
        self.match = client.play_until(created["match"], self.token, kind)

    def refuses(self, command=None, **request):
        url = f"/v1/matches/{self.match['id']}/commands"
        response = self.client.post(url, json=command, **{"headers": auth(self.token), **request})
        assert self.client.view(self.match, self.token) == self.match
        self.detail = response.json().get("detail")
        return refusal(response)


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        (b"", (400, "invalid_json")),
        (b'{"type": "resign"', (400, "invalid_json")),
        (b'{"type": "resign"} and more', (400, "invalid_json")),
        (b'{"type": "draft_player", "player": "\xff"}', (400, "invalid_json")),
        (b'{"type": "draft_player", "player": "\\ud800"}', (400, "invalid_json")),
        (b"[" * 30_000, (400, "too_deep")),
        (b'{"type": "resign", "hint": ' + b'{"a":' * 10_000, (400, "too_deep")),
        (b"[" * 65 + b"]" * 65, (400, "too_deep")),
        (b'["\\\\", ' + b"[" * 64 + b"]" * 65, (400, "too_deep")),
        (b"[" * 64 + b"]" * 64, (400, "invalid_body")),
        (b'{"type": "draft_player", "player": "\\"' + b"[" * 70 + b'"}', (422, "not_in_pool")),
        (b"[]", (400, "invalid_body")),
        (b"{}", (400, "invalid_body")),
        (b'{"type": "bribe"}', (400, "invalid_body")),
        (b'{"type": "draft_player"}', (400, "invalid_body")),
        (b'{"type": "draft_player", "player": 7}', (400, "invalid_body")),
        (b'{"type": "resign", "decision": "1"}', (400, "invalid_body")),
        (b'{"type": "resign", "decision": true}', (400, "invalid_body")),
        (b'{"type": "resign", "decision": 1e999}', (400, "invalid_body")),
        (b'{"type": "resign", "because": "rain"}', (400, "invalid_body")),
        (b'{"type": "resign", "decision": 99999999999999999999999999}', (409, "stale_decision")),
        (b'{"type": "draft_player", "player": "nobody"}', (422, "not_in_pool")),
        (b'{"type": "choose_tactic", "tactic": "direct"}', (409, "wrong_decision")),
        (b'{"type": "delegate", "ai": "oracle"}', (422, "unknown_ai")),
        (b'{"type": "delegate", "kinds": ["weather"]}', (422, "unknown_decision_kind")),
    ],
    ids=lambda value: str(value[:50]),
)
def test_a_bad_command(client, body, expected):
    assert Table(client).refuses(content=body) == expected


def test_a_problems_title_does_not_depend_on_the_version_of_python(sqlite_client):
    unknown_ai = {"ruleset": "five-a-side", "seats": {"home": ADA, "away": {"ai": "oracle"}}}

    assert sqlite_client.post("/v1/matches", json=unknown_ai).json()["title"] == "Unprocessable Content"
    assert sqlite_client.post("/v1/matches", content=b" " * 70_000).json()["title"] == "Content Too Large"


def test_a_body_may_have_64_kb_and_no_more(client):
    table = Table(client)
    full = b'{"type": "draft_player", "player": "nobody"}'.ljust(64 * 1024)

    assert table.refuses(content=full) == (422, "not_in_pool")
    assert table.refuses(content=full + b" ") == (413, "too_large")
    assert table.refuses(content=iter([full, b" "])) == (413, "too_large")


def test_the_message_names_the_field(client):
    table = Table(client)
    table.refuses({"type": "draft_player", "player": 7})

    assert "Expected `str`, got `int` - at `$.player`" in table.detail


@pytest.mark.parametrize("hint", ["anything", {"label": 7, "more": [1.5]}, None])
def test_a_hint_is_ignored_on_the_way_back(client, hint):
    table = Table(client)
    action = table.match["decision"]["actions"][0] | {"hint": hint}

    accepted = ok(client.command(table.match, table.token, action))["events"][0]["event"]
    assert accepted["command"] == {"type": "draft_player", "player": action["player"]}


def test_an_unknown_tactic(client):
    table = Table(client, "choose_tactic")

    assert table.refuses({"type": "choose_tactic", "tactic": "hoof"}) == (422, "unknown_tactic")
    assert "sit-deep" in table.detail


def test_bad_lineups(client):
    table = Table(client, "select_lineup")
    good = table.match["decision"]["actions"][0]["lineup"]

    def refuses(**changes):
        return table.refuses({"type": "select_lineup", "lineup": good | changes})

    assert refuses(S=good["D"]) == (422, "player_twice")
    assert refuses(S="nobody") == (422, "not_in_squad")
    assert refuses(GK=good["S"], S=good["GK"]) == (422, "out_of_position")
    assert refuses(S=None) == (422, "wrong_number_of_players")
    assert refuses(LB=good["D"]) == (400, "invalid_body")


def test_a_boost_that_is_not_held(client):
    table = Table(client, "play_boost")
    deck = ok(client.get(f"/v1/packs/{table.match['pack']}"))
    hand = table.match["state"]["teams"]["home"]["hand"]
    other = next(boost["id"] for boost in deck["boosts"] if boost["id"] not in hand)

    assert table.refuses({"type": "play_boost", "boost": other}) == (422, "boost_not_held")


def test_a_stale_decision(client):
    table = Table(client)
    stale = table.match["decision"]["id"]
    table.match = client.act(table.match, table.token)

    assert table.refuses(table.match["decision"]["actions"][0] | {"decision": stale}) == (
        409,
        "stale_decision",
    )


def test_a_finished_match(client):
    assert Table(client, kind=None).refuses({"type": "resign"}) == (409, "match_over")


def test_the_wrong_seat(client):
    table = Table(client)
    elsewhere = client.create()["tokens"]["home"]
    stranger = client.register("Stranger")["token"]

    assert table.refuses({"type": "resign"}, headers={}) == (401, "missing_token")
    assert table.refuses({"type": "resign"}, headers=auth(elsewhere)) == (403, "not_your_seat")
    assert table.refuses({"type": "resign"}, headers=auth(stranger)) == (403, "not_your_seat")
    assert table.refuses({"type": "resign"}, params={"side": "away"}) == (403, "not_your_seat")


def test_out_of_turn(client):
    created = client.create(ADA, GRACE)
    [side] = {"home", "away"} - set(created["match"]["waiting_for"])
    pick = {"type": "draft_player", "player": created["match"]["state"]["pool"][0]["id"]}

    assert refusal(client.command(created["match"], created["tokens"][side], pick)) == (409, "not_your_turn")


@pytest.mark.parametrize(
    ("change", "expected"),
    [
        ({"ruleset": "cricket"}, (422, "unknown_ruleset")),
        ({"pack": "missing"}, (422, "unknown_pack")),
        ({"pack": "0" * 64}, (422, "unknown_pack")),
        ({"pack": "printed"}, (422, "wrong_pack")),
        ({"options": {"var": True}}, (400, "invalid_options")),
        ({"options": {"referee": "yes"}}, (400, "invalid_options")),
        ({"seats": {"home": ADA}}, (400, "invalid_body")),
        ({"seats": {"home": ADA, "away": {}}}, (400, "invalid_body")),
        ({"seats": {"home": ADA, "away": ADA | GALEANO}}, (400, "invalid_body")),
        ({"seats": {"home": ADA, "away": {"ai": "coach"}}}, (422, "unknown_ai")),
        ({"seats": {"home": ADA | {"team": "rovers"}, "away": GALEANO}}, (422, "unknown_team")),
        ({"clock": {"seconds": 0}}, (400, "invalid_body")),
        ({"clock": {"seconds": 14 * 86400 + 1}}, (400, "invalid_body")),
        ({"visibility": "secret"}, (400, "invalid_body")),
        ({"seed": 7}, (400, "invalid_body")),
        ({"weather": "wet"}, (400, "invalid_body")),
    ],
    ids=str,
)
def test_a_bad_creation(client, change, expected):
    newest = ok(client.get("/v1/matches", params={"limit": 1}))["items"]
    body = {"ruleset": "five-a-side", "seats": {"home": ADA, "away": GALEANO}} | change

    assert refusal(client.post("/v1/matches", json=body)) == expected
    assert [m["id"] for m in ok(client.get("/v1/matches", params={"limit": 1}))["items"]] == [
        m["id"] for m in newest
    ]


@pytest.mark.parametrize(
    "name",
    ["李" * 80, "👩‍👩‍👧" * 16, " مريم ", "e\u0301", "<b>{0}</b> %s", "'); DROP TABLE x;--", "a\u2028b"],
)
def test_a_name_comes_back_as_sent(client, name):
    match = client.create({"name": name})["match"]

    assert client.view(match)["seats"]["home"]["name"] == name
    assert ok(client.get("/v1/matches"))["items"][0]["seats"]["home"]["name"] == name
    assert ok(client.get(f"/v1/matches/{match['id']}/commentary"))["items"][0]["text"].startswith(name)


@pytest.mark.parametrize("name", ["", "   ", "x" * 81, "a\0b", "Ada\n", "\x1b[2J", "a\x7f", "a\x85b"])
def test_a_bad_name_is_refused_wherever_a_name_is_taken(client, name):
    waiting = client.create(ADA, {"open": True})["match"]
    requests = {
        "/v1/matches": {"ruleset": "five-a-side", "seats": {"home": {"name": name}, "away": GALEANO}},
        f"/v1/matches/{waiting['id']}/seats/away": {"name": name},
        "/v1/managers": {"name": name},
    }

    assert {refusal(client.post(url, json=body)) for url, body in requests.items()} == {(400, "invalid_body")}


@pytest.mark.parametrize(
    ("path", "expected"),
    [
        ("{match}?at=0", (400, "out_of_range")),
        ("{match}?at=9999", (400, "out_of_range")),
        ("{match}?at=first", (400, "invalid_query")),
        ("{match}?at=1&after=1", (400, "invalid_query")),
        ("{match}?after=1&wait=61", (400, "invalid_query")),
        ("{match}?after=1&wait=nan", (400, "invalid_query")),
        ("{match}/events?limit=0", (400, "invalid_query")),
        ("{match}/events?limit=1001", (400, "invalid_query")),
        ("{match}/events?limit=", (400, "invalid_query")),
        ("{match}/events?after=-1", (400, "invalid_query")),
        ("{match}/events?after=99999999999999999999", (400, "invalid_query")),
        ("/v1/matches?status=late", (400, "invalid_query")),
        ("/v1/matches?status=null", (400, "invalid_query")),
        ("/v1/matches?ruleset=cricket", (400, "invalid_query")),
        ("/v1/matches?manager=%00", (400, "invalid_query")),
        ("/v1/matches?cursor=%ff", (400, "invalid_query")),
        ("/v1/events?cursor=99999999999999999999", (400, "invalid_query")),
        ("/v1/matches/nothing", (404, "match_not_found")),
        ("/v1/matches/%00/events", (404, "match_not_found")),
        (f"/v1/matches/{'0' * 32}/stream", (404, "match_not_found")),
        ("/v1/packs/%00", (404, "pack_not_found")),
        ("/v1/rulesets/cricket", (404, "ruleset_not_found")),
        ("/v1/nothing", (404, "no_such_route")),
        ("{match}/commands", (405, "method_not_allowed")),
    ],
)
def test_a_bad_query(client, path, expected):
    match = client.create()["match"]

    assert refusal(client.get(path.format(match=f"/v1/matches/{match['id']}"))) == expected


def test_the_fault_in_a_query_is_named(sqlite_client):
    assert sqlite_client.get("/v1/matches?status=playing&limit=x").json()["detail"].endswith("`limit`.")
