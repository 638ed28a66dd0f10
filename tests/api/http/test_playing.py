"""The loop at the heart of the contract."""

import signal

import pytest

from tests.support.client import ADA, GALEANO, GRACE, auth, ok
from touchline.domain.games import CURRENT


@pytest.mark.parametrize("ruleset", CURRENT)
def test_the_same_loop_finishes_every_game(client, ruleset):
    created = client.create(ADA, {"ai": CURRENT[ruleset].stand_in}, ruleset=ruleset, seed="loop")
    match = client.play_until(created["match"], created["tokens"]["home"])

    events = client.events(match)
    goals = [item["event"]["side"] for item in events if item["event"]["type"] == "GoalScored"]
    assert (match["status"], match["result"]["reason"]) == ("finished", "full_time")
    assert [item["seq"] for item in events] == list(range(1, match["version"] + 1))
    assert match["score"] == {"home": goals.count("home"), "away": goals.count("away")}
    assert match["audit"]["receipt"] == events[-1]["receipt"]


@pytest.mark.parametrize("ruleset", CURRENT)
def test_a_minimal_reply_is_part_of_the_full_one_and_enough_to_play_on(sqlite_client, ruleset):
    created = sqlite_client.create(ADA, {"ai": CURRENT[ruleset].stand_in}, ruleset=ruleset)
    match, token = created["match"], created["tokens"]["home"]

    def send(command, prefer):
        headers = auth(token) | {"Prefer": prefer}
        return sqlite_client.post(f"/v1/matches/{match['id']}/commands", json=command, headers=headers)

    for prefer in ("return=minimal", 'wait=5, RETURN = "minimal"; x', "return=minimal"):
        answer = send(
            match["decision"]["actions"][0] if "wait" in prefer else {"type": "delegate", "kinds": []}, prefer
        )
        whole, match = sqlite_client.view(match, token), ok(answer)["match"]
        assert (list(ok(answer)), answer.headers["preference-applied"]) == (["match"], "return=minimal")
        assert match == {
            key: whole[key] for key in ("id", "status", "version", "score", "result", "decision", "audit")
        }
    answer = send(match["decision"]["actions"][0], "return=representation, x-return=minimal")
    assert ("events" in ok(answer), "preference-applied" in answer.headers) == (True, False)
    assert (
        ok(send({"type": "resign"}, "return=minimal"))["match"]["audit"] == sqlite_client.view(match)["audit"]
    )


def test_a_match_between_two_ais_comes_back_finished(client):
    created = client.create(GALEANO, {"ai": "random"})

    assert (created["match"]["status"], created["tokens"], created["invites"]) == ("finished", {}, {})


def test_two_people_finish_a_match(client):
    created = client.create(ADA, GRACE)

    assert created["match"]["you"] is None
    assert client.play_both_until(created["match"], created["tokens"])["status"] == "finished"


def test_the_replies_to_commands_hold_every_event_once(client):
    created = client.create()
    match, token = created["match"], created["tokens"]["home"]
    seqs = list(range(1, match["version"] + 1))
    while match["decision"]:
        reply = ok(client.command(match, token, match["decision"]["actions"][-1]))
        match = reply["match"]
        seqs += [item["seq"] for item in reply["events"]]

    assert seqs == list(range(1, match["version"] + 1))


def test_the_same_seed_and_choices_give_the_same_play(client):
    def played(seed):
        created = client.create(seed=seed)
        match = client.play_until(created["match"], created["tokens"]["home"])
        assert match["seeded"]
        return [item["event"] for item in client.events(match)]

    assert played("one") == played("one")
    assert played("one")[1:] != played("two")[1:]


def test_resigning_gives_the_match_to_the_other_side(client):
    created = client.create()
    match = ok(client.command(created["match"], created["tokens"]["home"], {"type": "resign"}))["match"]

    assert (match["result"], match["decision"]) == (
        {"winner": "away", "reason": "resignation", "called_off": False, "shoot_out": None},
        None,
    )


@pytest.mark.parametrize("ruleset", CURRENT)
def test_delegating_everything_plays_the_match_out(client, ruleset):
    created = client.create(ADA, {"ai": "random"}, ruleset=ruleset, seed="delegated")
    match = ok(client.command(created["match"], created["tokens"]["home"], {"type": "delegate"}))["match"]

    assert match["result"]["reason"] == "full_time"


def test_entropy_is_the_first_decision_and_changes_the_dice(client):
    def dealt(entropy):
        created = client.create(seed="same", entropy=True)
        match, token = created["match"], created["tokens"]["home"]
        assert (match["decision"]["kind"], match["version"]) == ("add_entropy", 2)
        ok(client.command(match, token, {"type": "add_entropy", "entropy": entropy}))
        return client.events_of(match, "PlayersDealt")

    assert dealt("a") == dealt("a") != dealt("b")


@pytest.mark.parametrize("how", [signal.SIGTERM, signal.SIGKILL])
def test_a_match_goes_on_after_a_restart_as_if_there_had_been_none(start_server, client, how):
    server = start_server()
    created = server.client.create(seed="restart")
    match, token = created["match"], created["tokens"]["home"]
    for kind in ("choose_tactic", "play_boost"):
        match = server.client.play_until(match, token, kind)
        server.stop(how)
        assert server.start().client.view(match, token) == match
    match = server.client.play_until(match, token)

    unbroken = client.create(seed="restart")
    unbroken = client.play_until(unbroken["match"], unbroken["tokens"]["home"])
    assert [item["event"] for item in server.client.events(match)] == [
        item["event"] for item in client.events(unbroken)
    ]


def test_commentary_tells_each_goal_and_the_dice_behind_each_shot(client):
    match = client.create(GALEANO, GALEANO, seed="commentary")["match"]
    lines = ok(client.get(f"/v1/matches/{match['id']}/commentary", headers=auth(None)))["items"]

    assert sum(line["text"].startswith("Goal!") for line in lines) == sum(match["score"].values()) > 0
    assert all("d12" in line["dice"] for line in lines if " shoots" in line["text"])
    later = ok(client.get(f"/v1/matches/{match['id']}/commentary", params={"after": lines[9]["seq"]}))
    assert later["items"] == lines[10:]
