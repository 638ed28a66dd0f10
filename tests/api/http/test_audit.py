"""Statistics, exports, verifications and forks, through a real server."""

import json
from uuid import uuid4

import pytest

from tests.support.client import ADA, GALEANO, GRACE, auth, ok, refusal
from tests.support.service import create

COACH = {"ai": "coach"}
GAMES = {"five-a-side": GALEANO, "eleven-a-side": COACH}


def exported(client, match):
    response = client.get(f"/v1/matches/{match['id']}/export")
    assert response.status_code == 200, response.text
    return response.content


def verified(client, export, **query):
    return ok(client.post("/v1/verifications", content=export, params=query))


def fork(client, match, at, home=ADA, away=GALEANO, key=None, **terms):
    body = {"at": at, "seats": {"home": home, "away": away}, **terms}
    return client.post(f"/v1/matches/{match['id']}/forks", json=body, headers=auth(None, key))


def stats(client, match, **query):
    return ok(client.get(f"/v1/matches/{match['id']}/stats", params=query))


@pytest.fixture(scope="module", params=GAMES)
def finished(request, server):
    ai = GAMES[request.param]
    return server.client.create(ai, ai, ruleset=request.param, seed="audit")["match"]


@pytest.fixture(scope="module")
def five(server):
    return server.client.create(GALEANO, GALEANO, seed="audit")["match"]


def test_an_export_is_a_header_and_then_the_events(client, finished):
    header, *log = map(json.loads, exported(client, finished).splitlines())
    assert (header["format"], header["version"], header["match"]) == ("touchline-export", 1, finished["id"])
    assert header["pack"] == ok(client.get(f"/v1/packs/{finished['pack']}"))
    assert header["seed"] == finished["audit"]["seed"]
    assert log == client.events(finished)


def test_an_export_verifies(client, finished):
    verdict = verified(client, exported(client, finished), receipt=finished["audit"]["receipt"])
    assert (verdict["valid"], verdict["first_mismatch"]) == (True, None)
    assert verdict["findings"]["score"] == finished["score"]
    assert verdict["findings"]["receipt_covers"] == finished["version"]


def test_a_match_in_play_is_neither_exported_nor_forked(client):
    match = client.create()["match"]
    assert refusal(client.get(f"/v1/matches/{match['id']}/export")) == (409, "match_not_finished")
    assert refusal(fork(client, match, match["version"])) == (409, "match_not_finished")


def test_an_export_holds_no_credential_and_answers_to_a_receipt_from_mid_match(client):
    key, account = str(uuid4()), client.register("Grace")
    made = client.create(ADA, {"invite": True}, key=key, entropy=True)
    match, invite = made["match"], made["invites"]["away"]
    seat = f"/v1/matches/{match['id']}/seats/away"
    joined = ok(client.post(seat, json=GRACE | {"invite": invite}, headers=auth(account["token"])))
    tokens = {"home": made["tokens"]["home"], "away": joined["token"]}
    then = client.play_both_until(match, tokens, "choose_tactic")
    ok(client.command(match, tokens["away"], {"type": "resign"}))

    export = exported(client, match)
    for secret in (key, invite, account["token"], *tokens.values()):
        assert secret.encode() not in export
    assert b"digest" not in export
    verdict = verified(client, export, receipt=then["audit"]["receipt"])
    assert verdict["findings"]["receipt_covers"] == then["version"]


def test_a_changed_export_is_invalid_at_the_changed_event(client, five):
    lines = exported(client, five).splitlines()
    seq = next(n for n, line in enumerate(lines) if b"HalfStarted" in line)
    lines[seq] = lines[seq].replace(b'"half":1', b'"half":2')
    verdict = verified(client, b"\n".join(lines))
    mismatch = verdict["first_mismatch"]
    assert (verdict["valid"], mismatch["seq"]) == (False, seq)
    assert (mismatch["expected"]["half"], mismatch["found"]["half"]) == (1, 2)


def test_what_is_not_an_export_is_refused_with_its_cause(client, five):
    export = exported(client, five)

    def refused(body, **query):
        return refusal(client.post("/v1/verifications", content=body, params=query))

    assert refused(export[:-30]) == (400, "truncated")
    assert refused(b"") == refused(b"Date,HomeTeam\n") == (400, "not_an_export")
    assert refused(export.replace(b'"version":1', b'"version":2', 1)) == (400, "newer_export")
    assert refused(export, receipt="abc") == (400, "invalid_query")
    assert refused(export + b" " * 2**24) == (413, "too_large")


def test_a_keyed_verification_gives_the_same_verdict_and_stores_nothing(run):
    async def story(service, client):
        match = ok(await create(client, home=GALEANO))["match"]
        export, head = (
            (await client.get(f"/v1/matches/{match['id']}/export")).content,
            service.log.store.head(),
        )
        headers = auth(None, str(uuid4()))

        first, again = [
            ok(await client.post("/v1/verifications", content=export, headers=headers)) for _ in "12"
        ]

        assert (first["valid"], again, service.log.store.head()) == (True, first, head)

    run(story)


def test_statistics_agree_with_the_events(client, finished):
    found = stats(client, finished)
    assert found["version"] == finished["version"]
    fouls = client.events_of(finished, "FoulCommitted")
    for side in ("home", "away"):
        totals = found[side]["totals"]
        assert list(totals) == found["measures"]
        assert totals["goals"] == finished["score"][side]
        assert totals["fouls"] == sum(foul["side"] == side for foul in fouls)
        assert found[side]["luck"] == pytest.approx(totals["goals"] - totals["expected_goals"])
        assert sum(player["totals"]["shots"] for player in found[side]["players"]) == totals["shots"] > 0


def test_statistics_can_stop_at_an_earlier_event(client, five):
    goal = next(item for item in client.events(five) if item["event"]["type"] == "GoalScored")
    side, seq = goal["event"]["side"], goal["seq"]
    assert [stats(client, five, at=at)[side]["totals"]["goals"] for at in (seq - 1, seq)] == [0, 1]
    beyond = client.get(f"/v1/matches/{five['id']}/stats", params={"at": five["version"] + 1})
    assert refusal(beyond) == (400, "out_of_range")


def test_a_fork_shares_its_parents_past_and_verifies_alone(client, finished):
    ai = GAMES[finished["ruleset"]]
    made = ok(fork(client, finished, finished["version"] // 2, away=ai, nearest=True))
    match, token = made["match"], made["tokens"]["home"]
    assert (match["parent"], match["you"], match["audit"]["seed"]) == (finished["id"], "home", None)
    assert match["audit"]["commitment"] != finished["audit"]["commitment"]
    ok(client.command(match, token, {"type": "delegate"}))

    log, before = client.events(match), client.events(finished)
    at = next(item["seq"] for item in log if item["event"]["type"] == "MatchForked") - 1
    assert [(i["time"], i["event"]) for i in log[:at]] == [(i["time"], i["event"]) for i in before[:at]]
    assert client.view(match, at=at)["state"] == client.view(finished, at=at)["state"]
    lines = ok(client.get(f"/v1/matches/{match['id']}/commentary"))["items"]
    assert any(line["seq"] == at + 1 and line["text"].startswith("Ada and") for line in lines)
    assert stats(client, match)["home"]["totals"]["goals"] == client.view(match)["score"]["home"]
    assert verified(client, exported(client, match))["findings"]["parent"] == finished["id"]


def test_a_fork_between_decisions_is_told_where_to_go(client, five):
    goal = next(item["seq"] for item in client.events(five) if item["event"]["type"] == "GoalScored")
    response = fork(client, five, goal)
    assert refusal(response) == (422, "not_a_decision")
    earlier = int(response.json()["detail"].split("Fork at ")[1].split()[0].rstrip(","))
    assert earlier < goal
    assert fork(client, five, earlier).status_code == 201
    assert refusal(fork(client, five, five["version"] + 1, nearest=True)) == (422, "out_of_range")


def test_a_retried_fork_is_the_same_fork(client, five):
    key = str(uuid4())
    first, again = (ok(fork(client, five, 20, key=key, nearest=True)) for _ in "12")
    assert first == again


def test_the_feed_has_only_a_forks_own_events_and_a_host_key_guards_forking(start_server):
    client = start_server("--host-key", "sesame").client
    client.headers["X-Host-Key"] = "sesame"
    parent = client.create(GALEANO, {"ai": "random"})["match"]
    rated = ok(client.get("/v1/standings"))
    cursor = ok(client.get("/v1/events"))["cursor"]
    match = ok(fork(client, parent, 20, GALEANO, {"ai": "random"}, nearest=True))["match"]

    feed = ok(client.get("/v1/events", params={"cursor": cursor}))["items"]
    assert next(i["event"]["type"] for i in feed if i["match"] == match["id"]) == "MatchForked"
    listed = ok(client.get("/v1/matches"))["items"][0]
    assert (listed["id"], listed["score"]) == (match["id"], match["score"])
    assert ok(client.get("/v1/standings")) == rated
    del client.headers["X-Host-Key"]
    assert refusal(fork(client, parent, 20, nearest=True)) == (401, "host_key_needed")
