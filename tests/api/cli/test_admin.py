"""The host's acts, beside a running server."""

from uuid import uuid4

import pytest
from click.testing import CliRunner

from tests.support.client import ADA, GALEANO, auth, messages, ok, refusal
from tests.support.contract import ROUTES
from touchline.api.cli.main import main

RESIGN = {"type": "resign"}


@pytest.fixture
def admin(server):
    def run(*arguments, code=0):
        result = CliRunner().invoke(
            main, ["admin", *arguments, "--database", server.database], catch_exceptions=False
        )
        assert result.exit_code == code, result.output
        return result.output.strip()

    return run


def a_finished_match(client, word):
    """Rated, with the word in both the creation and the join. Gives its tokens too."""
    rude, other = client.register(f"{word} Rovers"), client.register("Grace")
    match = client.create({"name": f"{word} United"}, {"open": True}, token=rude["token"], entropy=True)[
        "match"
    ]
    joined = ok(client.post(f"/v1/matches/{match['id']}/seats/away", json={}, headers=auth(other["token"])))
    client.play_both_until(match, {"home": rude["token"], "away": other["token"]}, "choose_tactic")
    ok(client.command(match, rude["token"], RESIGN))
    return match, rude, joined["token"]


def all_that_is_shown(client, match, account, but=()):
    """Every answer that anybody can get without a token, exports apart."""
    paths = [path for method, path in ROUTES if method == "GET" and "export" not in path and path not in but]
    urls = [path.format(id=match["id"], who=account["id"]) + "?limit=200" for path in paths]
    shown = [client.get(url).text for url in (*urls, f"/v1/matches/{match['id']}?at=3")]
    feed = {"next": "0"}
    while feed["next"]:
        shown.append((page := client.get("/v1/events", params={"cursor": feed["next"]})).text)
        feed = page.json()
    return " ".join(shown).lower()


def test_a_reset_leaves_the_account_one_new_token(client, admin):
    ada = client.register("Ada")
    stolen = ok(client.post("/v1/managers/me/tokens", json={"label": "Thief"}, headers=auth(ada["token"])))

    token = admin("reset-token", ada["handle"], "--reason", "Her phone was stolen")

    answers = [client.get("/v1/managers/me", headers=auth(t)) for t in (ada["token"], stolen["token"], token)]
    assert [answer.status_code for answer in answers] == [401, 401, 200]
    assert admin("log").endswith(f"reset-token  {ada['id']}  Her phone was stolen")


def test_a_renamed_name_is_masked_on_every_route_and_kept_only_for_those_who_may_audit(client, admin):
    word = f"rude{uuid4().hex[:6]}"
    match, rude, seat = a_finished_match(client, word)
    url, again = (
        f"/v1/matches/{match['id']}",
        {"at": 9, "nearest": True, "seats": {"home": GALEANO, "away": GALEANO}},
    )
    fork = ok(client.post(f"{url}/forks", json=again))["match"]
    assert word in all_that_is_shown(client, match, rude)

    admin("rename", rude["handle"], "Polite Rovers", "--reason", "Abuse")

    assert word not in all_that_is_shown(client, match, rude) + all_that_is_shown(client, fork, rude)
    assert client.view(match)["seats"]["home"]["name"] == "Polite Rovers"
    undoing = client.post("/v1/managers/me/name", json={"name": word}, headers=auth(rude["token"]))
    assert refusal(undoing) == (403, "name_imposed")
    for refused in (
        client.get(f"{url}/export"),
        client.post(f"{url}/forks", json=again),
        client.get(f"/v1/matches/{fork['id']}/export"),
    ):
        assert refusal(refused) == (403, "names_masked")
    export = client.get(f"{url}/export", headers=auth(seat))
    assert (word in export.text, ok(client.post("/v1/verifications", content=export.content))["valid"]) == (
        True,
        True,
    )


def test_a_hidden_match_leaves_the_lists_and_shows_none_of_its_peoples_words(client, admin):
    word = f"rude{uuid4().hex[:6]}"
    created = client.create({"name": word}, entropy=True, token=client.register(word)["token"])
    match, token = created["match"], created["tokens"]["home"]
    ok(client.command(match, token, {"type": "add_entropy", "entropy": word}))
    ok(client.command(match, token, RESIGN))
    assert word in all_that_is_shown(client, match, {"id": "nobody"})

    admin("hide", match["id"], "--reason", "Abuse")

    assert word not in all_that_is_shown(
        client, match, {"id": "nobody"}, but=("/v1/managers", "/v1/standings")
    )
    assert match["id"] not in client.get("/v1/matches").text
    assert refusal(client.get(f"/v1/matches/{match['id']}/export")) == (403, "names_masked")
    admin("unhide", match["id"])
    assert word in client.get("/v1/matches").text


def test_a_hidden_match_leaves_others_view_of_a_history_and_its_rematch_has_the_accounts_name(client, admin):
    match, rude, _ = a_finished_match(client, "Rude")
    history, his = f"/v1/managers/{rude['id']}/ratings", auth(rude["token"])
    assert match["id"] in client.get(history).text

    admin("hide", match["id"])

    named = [ok(client.get(history, headers=headers))["items"][0]["match"] for headers in ({}, his)]
    assert named == [None, match["id"]]
    again = ok(client.post(f"/v1/matches/{match['id']}/rematch", json={}, headers=his))["match"]
    assert again["seats"]["away"]["name"] == "Rude Rovers"


def test_the_host_key_opens_a_masked_export(start_sqlite_server):
    server, key = start_sqlite_server("--host-key", "the key"), {"X-Host-Key": "the key"}
    body = {"ruleset": "five-a-side", "seats": {"home": GALEANO, "away": GALEANO}}
    match = ok(server.client.post("/v1/matches", json=body, headers=key))["match"]

    CliRunner().invoke(
        main, ["admin", "hide", match["id"], "--database", server.database], catch_exceptions=False
    )

    exports = [
        server.client.get(f"/v1/matches/{match['id']}/export", headers=headers) for headers in ({}, key)
    ]
    assert [export.status_code for export in exports] == [403, 200]
    by_command = ["export", match["id"], "--server", server.url, "--host-key", "the key"]
    assert CliRunner().invoke(main, by_command).stdout_bytes == exports[1].content


def test_a_banned_account_can_do_nothing_until_the_ban_is_lifted(client, admin):
    _, cheat, _ = a_finished_match(client, "Cheat")
    created, banned = client.create(token=cheat["token"]), (403, "banned")
    match, challenge = created["match"], {"home": ADA, "away": {"manager": cheat["handle"]}}

    def standings():
        return client.get("/v1/standings?limit=1000").text

    with client.follow(match, cheat["token"], match["version"]) as stream:
        admin("ban", cheat["id"], "--reason", "Spare accounts")
        assert list(messages(stream)) == []

    for token in (cheat["token"], created["tokens"]["home"]):
        assert refusal(client.command(match, token, RESIGN)) == banned
    assert refusal(client.post("/v1/matches", json={"ruleset": "five-a-side", "seats": challenge})) == banned
    assert (cheat["id"] in standings(), ok(client.get(f"/v1/managers/{cheat['id']}"))["banned"]) == (
        False,
        True,
    )
    admin("unban", cheat["id"])
    client.act(match, cheat["token"])
    assert cheat["id"] in standings()


def test_nobody_is_seated_against_a_banned_account_and_it_does_not_enter_the_standings(client, admin):
    cheat, grace = client.register("Cheat"), client.register("Grace")
    clock, hers = {"seconds": 54_321}, auth(grace["token"])
    first, seeking = (
        client.create(ADA, {"open": True}, token=cheat["token"], clock=clock)["match"] for _ in "12"
    )
    client.create(ADA, {"manager": grace["id"]}, token=cheat["token"])
    ok(client.post(f"/v1/matches/{first['id']}/seats/away", json={}, headers=hers))
    client.play_both_until(first, {"home": cheat["token"], "away": grace["token"]}, "choose_tactic")

    admin("ban", cheat["id"])

    assert ok(client.command(first, grace["token"], RESIGN))["match"]["rated"]
    assert cheat["id"] not in client.get("/v1/standings?limit=1000").text
    assert ok(client.get("/v1/managers/me/challenges", headers=hers))["items"] == []
    assert refusal(client.post(f"/v1/matches/{seeking['id']}/seats/away", json={}, headers=hers)) == (
        403,
        "banned",
    )
    paired = ok(client.post("/v1/pairings", json={"ruleset": "five-a-side", "clock": clock}, headers=hers))
    assert paired["match"]["status"] == "waiting"


def test_an_annulled_match_is_taken_back_once_and_stays_so_after_a_rebuild(client, admin, server):
    match, loser, _ = a_finished_match(client, "Ada")

    def history():
        changes = ok(client.get(f"/v1/managers/{loser['id']}/ratings"))["items"]
        return [(change["elo"], change["annulled"]) for change in changes]

    admin("annul", match["id"], "--reason", "Thrown")

    assert "annulled" in admin("annul", match["id"], code=2)
    assert (client.view(match)["rated"], history()) == (False, [(1488, False), (1500, True)])
    CliRunner().invoke(main, ["rebuild", "--database", server.database], catch_exceptions=False)
    assert history() == [(1488, False), (1500, True)]
    assert not ok(client.get("/v1/matches", params={"manager": loser["id"]}))["items"][0]["rated"]


def test_an_act_that_cannot_be_done_says_why_and_is_not_logged(client, admin):
    ada, live, log = client.register("Ada"), client.create()["match"], admin("log")

    assert "No account has" in admin("ban", "nobody-at-all", code=2)
    assert "not banned" in admin("unban", ada["id"], code=2)
    assert "no match" in admin("hide", "nothing", code=2)
    assert "belongs to no account" in admin("annul", live["id"], code=2)
    assert "invisible" in admin("rename", ada["id"], "\u200b", code=2)
    assert "taken" in admin("rename", ada["id"], "Ada", "--handle", "galeano", code=2)
    assert "control" in admin("ban", ada["id"], "--reason", "\x1b[2J", code=2)
    assert admin("log") == log
