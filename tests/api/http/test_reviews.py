"""Chances, reviews and reports: from a server, from a file, and in Python."""

import json
import lzma
from pathlib import Path

import pytest

from tests.support.cli import refused, touchline
from tests.support.client import ADA, GALEANO, auth, ok, refusal
from touchline import Client, Game, Refusal

ARCHIVE = Path(__file__).parents[2] / "archive" / "files"


def get(client, match, suffix, token=None):
    return client.get(f"/v1/matches/{match['id']}{suffix}", headers=auth(token))


@pytest.mark.parametrize(("ruleset", "ai"), [("five-a-side", "galeano"), ("eleven-a-side", "coach")])
def test_a_server_and_a_file_give_the_same_review_and_report(sqlite_client, tmp_path, ruleset, ai):
    match = sqlite_client.create({"ai": "random"}, {"ai": ai}, ruleset=ruleset, seed="same")["match"]
    file = tmp_path / "match.jsonl"
    file.write_bytes(get(sqlite_client, match, "/export").content)

    review, report = ok(get(sqlite_client, match, "/review")), get(sqlite_client, match, "/report")

    assert review == json.loads(touchline("review", file, "--json").stdout)
    assert report.text == touchline("review", file, "--markdown").stdout
    assert report.headers["content-type"].startswith("text/markdown")
    assert review["verdicts"]["home"] in touchline("review", file).stdout
    for point in (review["chances"][0], review["chances"][40], review["chances"][-1]):
        assert ok(get(sqlite_client, match, f"/chances?at={point['seq']}")) == point
    assert review["chances"][-1][match["result"]["winner"] or "draw"] == 1


def test_live_chances_show_a_seat_its_own_secret_and_nobody_else(sqlite_client):
    def after_choosing(tactic):
        created = sqlite_client.create(ADA, {"name": "Bea"}, seed="secret")
        match, tokens = created["match"], created["tokens"]
        while (view := sqlite_client.view(match))["state"]["stage"] == "draft":
            token = tokens[view["waiting_for"][0]]
            sqlite_client.act(sqlite_client.view(match, token), token)
        ok(sqlite_client.command(match, tokens["away"], {"type": "choose_tactic", "tactic": tactic}))
        return [ok(get(sqlite_client, match, "/chances", token)) for token in (None, *tokens.values())]

    (*others, own), (*others_again, own_again) = after_choosing("direct"), after_choosing("sit-deep")

    assert others == others_again
    assert own != own_again


def test_a_match_in_play_has_chances_but_no_review_until_it_is_resigned(sqlite_client):
    created = sqlite_client.create(ADA, GALEANO)
    match, token = created["match"], created["tokens"]["home"]

    assert refusal(get(sqlite_client, match, "/review", token)) == (409, "match_not_finished")
    assert refusal(get(sqlite_client, match, "/report")) == (409, "match_not_finished")
    assert refusal(get(sqlite_client, match, f"/chances?at={match['version'] + 1}")) == (400, "out_of_range")
    assert refusal(get(sqlite_client, match, "/chances?side=home")) == (401, "missing_token")
    assert refusal(get(sqlite_client, {"id": "nothing"}, "/review")) == (404, "match_not_found")

    ok(sqlite_client.command(match, token, {"type": "resign"}))
    assert (
        "Lorenzo Galeano won the match when Ada resigned before kick-off."
        in get(sqlite_client, match, "/report").text
    )


def test_a_servers_turn_has_the_same_values_as_one_in_memory(sqlite_client):
    game = Game("five-a-side", away="galeano", seed="values")
    with Client(str(sqlite_client.base_url)) as client:
        match = client.create("five-a-side", away="galeano", seed="values").match.id
        for _ in range(10):
            turn = client.turn(match)
            assert turn.values() == game.turn().values()
            assert len(turn.values()) == len(turn.actions)
            client.act(match, turn.actions[0])
            game.act(game.turn().actions[0])


def test_a_loaded_game_stands_at_a_mistake_and_plays_on_to_an_export_that_verifies(tmp_path):
    file = tmp_path / "match.jsonl"
    file.write_bytes(Game("eleven-a-side", home="random", away="coach", seed="load").export())
    mistake = json.loads(touchline("review", file, "--json").stdout)["mistakes"][0]

    game = Game.load(file, at=mistake["seq"], seed=1)
    chances, turn = game.chances(), game.turn()
    assert chances.home + chances.draw + chances.away == pytest.approx(1)
    assert turn.side == mistake["side"]
    game.act(mistake["better"])

    again = Game.load(file.read_bytes(), at=mistake["seq"], home="expert", away="coach")
    assert Game.load(Game.load(again.export()).export()).events == again.events


def test_a_file_that_does_not_verify_and_a_position_out_of_range_are_refused(tmp_path):
    export, file = (
        Game("five-a-side", home="galeano", away="galeano", seed=1).export(),
        tmp_path / "bad.jsonl",
    )
    file.write_bytes(export.replace(b'"own_goal":false', b'"own_goal":true', 1))

    result = touchline("review", file)
    assert (result.exit_code, result.stdout) == (1, "")
    assert "one of" in refused("review", file, "--json", "--markdown")
    for source, at, code in [
        (file, 5, "invalid_export"),
        (export, 9999, "out_of_range"),
        (export, 0, "out_of_range"),
        (tmp_path / "none", 5, "unreadable_file"),
    ]:
        with pytest.raises(Refusal) as raised:
            Game.load(source, at=at)
        assert raised.value.code == code


@pytest.mark.parametrize("packed", sorted(ARCHIVE.glob("*-side.*.jsonl.xz")), ids=lambda path: path.name)
def test_every_earlier_releases_export_is_reviewed(packed, tmp_path):
    file = tmp_path / "old.jsonl"
    file.write_bytes(lzma.decompress(packed.read_bytes()))
    ending = json.loads(file.read_bytes().splitlines()[-1])

    last = json.loads(touchline("review", file, "--json").stdout)["chances"][-1]

    assert (last["seq"], last[ending["event"]["winner"] or "draw"]) == (ending["seq"], 1)
    assert (
        "{home}–{away}".format(**ending["event"]["score"]) in touchline("review", file, "--markdown").stdout
    )
