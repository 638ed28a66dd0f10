"""The match list, the rule sets and the built-in packs."""

from hashlib import sha256

import pytest

from tests.support.client import ADA, GALEANO, auth, ok

pytestmark = pytest.mark.both_databases


def listed(client, token=None, **query):
    return [
        match["id"] for match in ok(client.get("/v1/matches", params=query, headers=auth(token)))["items"]
    ]


def test_the_list_is_newest_first_filtered_and_paged(start_server):
    client = start_server().client
    manager = client.register("Lister")
    playing = client.create(token=manager["token"])["match"]["id"]
    waiting = client.create(ADA, {"open": True}, ruleset="eleven-a-side")["match"]["id"]
    finished = client.create(GALEANO, GALEANO)["match"]["id"]
    unlisted = client.create(token=manager["token"], visibility="unlisted")["match"]["id"]

    assert listed(client) == [finished, waiting, playing]
    assert [listed(client, status=s) for s in ("waiting", "playing", "finished")] == [
        [waiting],
        [playing],
        [finished],
    ]
    assert listed(client, ruleset="five-a-side") == [finished, playing]
    assert listed(client, manager=manager["id"]) == [playing]
    assert listed(client, manager["token"], manager="me") == [unlisted, playing]
    cursor = ok(client.get("/v1/matches", params={"limit": 2}))["next"]
    client.create()
    assert listed(client, cursor=cursor) == [playing]
    assert ok(client.get("/v1/matches", params={"limit": 4}))["next"] is None


def test_the_list_agrees_with_the_view_after_every_command(client):
    created = client.create()
    match = created["match"]
    while match["decision"]:
        match = client.act(match, created["tokens"]["home"])
        [summary] = ok(client.get("/v1/matches", params={"limit": 1}))["items"]

        for field in ("id", "ruleset", "status", "seats", "score", "result"):
            assert summary[field] == match[field]


def test_a_rule_set_lists_all_that_a_match_can_ask_for(client):
    rulesets = ok(client.get("/v1/rulesets"))["items"]

    assert [ruleset["id"] for ruleset in rulesets] == ["five-a-side", "eleven-a-side"]
    for ruleset in rulesets:
        assert ok(client.get(f"/v1/rulesets/{ruleset['id']}")) == ruleset
        options = {option["id"]: option["default"] for option in ruleset["options"]}
        for pack, ai in zip(ruleset["packs"], ruleset["ai_managers"], strict=False):
            away = {"ai": ai["id"], "team": pack["teams"][-1] if pack["teams"] else None}
            match = client.create(ADA, away, ruleset=ruleset["id"], pack=pack["name"])["match"]
            assert (match["pack"], match["options"], match["seats"]["away"]["name"]) == (
                pack["id"],
                options,
                ai["name"],
            )


def test_a_packs_id_is_the_hash_of_its_document(client):
    pack = client.create()["match"]["pack"]
    response = client.get(f"/v1/packs/{pack}")

    assert sha256(response.content).hexdigest() == pack
    assert client.get("/v1/packs/standard").content == response.content
    assert (len(response.json()["players"]), len(response.json()["tactics"])) == (32, 6)
