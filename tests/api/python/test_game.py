import json
import pickle
from random import Random

import pytest
from click.testing import CliRunner

from tests.support.games import RULESETS, STAND_INS, as_json, played, turns, until
from touchline import Game, Refusal
from touchline.api.cli.main import main
from touchline.domain.games import CURRENT


@pytest.mark.parametrize(
    ("ruleset", "away", "options"),
    [
        ("five-a-side", "galeano", {}),
        ("five-a-side", None, {"referee": False}),
        ("eleven-a-side", "coach", {"substitutes": 3}),
    ],
)
def test_a_server_gives_the_same_turns_and_events_for_the_same_seed_and_choices(
    sqlite_client, ruleset, away, options
):
    seats = ({"name": "Home"}, {"ai": away} if away else {"name": "Away"})
    created = sqlite_client.create(*seats, ruleset=ruleset, seed="same", options=options)
    match, tokens = created["match"], created["tokens"]
    game, choose = Game(ruleset, away=away, seed="same", options=options), Random(1).randrange

    while turn := game.turn():
        view = (
            sqlite_client.view(match, tokens[turn.side]) if match["you"] != turn.side or not away else match
        )
        assert (as_json(turn.view), as_json(turn.actions)) == (view["state"], view["decision"]["actions"])
        choice = choose(len(turn.actions))
        game.act(turn.actions[choice])
        match = sqlite_client.act(view, tokens[turn.side], choice)

    assert as_json(game.events) == [envelope["event"] for envelope in sqlite_client.events(match)]
    assert as_json([game.score, game.result]) == [match["score"], match["result"]]


@pytest.mark.parametrize("ruleset", RULESETS)
def test_its_export_verifies_and_imports(ruleset, tmp_path):
    game = played(Game(ruleset, away=STAND_INS[ruleset], seed="export"))
    (file := tmp_path / "match.jsonl").write_bytes(game.export())

    for command in (["verify", str(file)], ["import", str(file), "--database", str(tmp_path / "store.db")]):
        result = CliRunner().invoke(main, command)
        assert result.exit_code == 0, result.output
    assert [json.loads(line)["event"] for line in file.read_bytes().splitlines()[1:]] == as_json(game.events)


def test_only_a_finished_real_match_has_an_export():
    game = Game("five-a-side", seed=1)

    with pytest.raises(Refusal, match="only once it is finished"):
        game.export()
    with pytest.raises(Refusal, match="imagined"):
        played(game.turn().imagine(1)).export()


def test_a_clone_goes_its_own_way_with_the_same_dice():
    game = Game("five-a-side", away="galeano", seed="twins")
    turn = until(game, "choose_tactic")
    before, same, other = game.events, game.clone(), game.clone()

    played(same, whim=1), played(other, whim=2)

    assert (game.events, game.turn(), game.result) == (before, turn, None)
    assert played(game, whim=1).events == same.events != other.events


@pytest.mark.parametrize("ruleset", RULESETS)
def test_a_pickled_game_plays_on_as_the_original_does(ruleset):
    game = Game(ruleset, away=STAND_INS[ruleset], seed="jar")
    game.act(game.turn().actions[0])

    assert played(pickle.loads(pickle.dumps(game))).events == played(game).events


def test_a_turn_stays_as_it_was_when_play_goes_on():
    game = Game("five-a-side", seed="kept")
    turn = until(game, "select_lineup")
    read_at_once = game.turn()
    assert read_at_once == game.turn()

    played(game)

    assert turn == read_at_once
    assert turn.events[0].seed is None


def test_a_side_can_be_given_as_plain_text():
    teams = Game("eleven-a-side", teams=("mossgrave", "caldermouth")).turn().view.teams

    assert (teams["home"].id, teams["away"].id) == ("mossgrave", "caldermouth")
    with pytest.raises(ValueError, match="'left'"):
        teams["left"]


def test_a_made_up_seed_plays_the_match_again():
    first, second = (Game("five-a-side", home="random", away="galeano") for _ in range(2))

    assert (first.turn(), first.result.reason) == (None, "full_time")
    assert Game("five-a-side", home="random", away="galeano", seed=first.seed).events == first.events
    assert first.events != second.events


def test_any_command_can_be_given_as_json_and_for_either_side():
    game = Game("eleven-a-side", seed=1, teams=("mossgrave", "caldermouth"))
    sheet = game.turn().actions[0]
    swapped = sheet.lineup | {"9": sheet.lineup["10"], "10": sheet.lineup["9"]}

    game.act({"type": "submit_team_sheet", "formation": "5-3-2", "lineup": swapped})
    game.act(game.turn().actions[0])
    home = game.turn().view.teams.home
    game.act({"type": "resign"}, "away")

    assert (home.id, home.formation, home.lineup[10].id) == ("mossgrave", "5-3-2", sheet.lineup["9"])
    assert (game.result.winner, game.result.reason) == ("home", "resignation")


def test_an_action_goes_to_the_side_that_was_offered_it():
    game = Game("eleven-a-side", seed=1)
    ahead = game.clone()
    ahead.act(ahead.turn().actions[0])

    game.act(ahead.turn().actions[0])

    assert (game.turn().side, game.turn().kind) == ("home", "team_sheet")


def test_a_pack_is_read_from_a_path(tmp_path):
    deck = json.loads(CURRENT["five-a-side"].packs()["standard"].document)
    (tmp_path / "plain.json").write_text(json.dumps(deck | {"boosts": []}))
    (tmp_path / "flawed.json").write_text(json.dumps(deck | {"players": []}))

    assert "play_boost" not in {
        turn.kind for turn in turns(Game("five-a-side", pack=tmp_path / "plain.json", seed="plain"))
    }
    with pytest.raises(Refusal, match="the draft needs 16 players"):
        Game("five-a-side", pack=tmp_path / "flawed.json")
    with pytest.raises(Refusal, match="is for five-a-side"):
        Game("eleven-a-side", pack=tmp_path / "plain.json")


@pytest.mark.parametrize(
    ("terms", "advice"),
    [
        ({"ruleset": "rugby"}, "Choose from: five-a-side"),
        ({"away": "coach"}, "Choose from: galeano"),
        ({"options": {"offside": True}}, "has: referee"),
        ({"teams": ("ashcombe", None)}, "names no team"),
        ({"teams": "ab"}, "is a pair"),
        ({"pack": "no-such-pack"}, "built-in pack: standard"),
        ({"seed": "\udcff"}, "seed"),
    ],
)
def test_bad_terms_are_refused_with_advice(terms, advice):
    with pytest.raises(Refusal, match=advice):
        Game(**{"ruleset": "five-a-side"} | terms)


@pytest.mark.parametrize(
    ("arguments", "advice"),
    [
        ([None], "None is not an action"),
        ([0], "0 is not an action"),
        ([{"type": "pray"}], "not a command"),
        ([{"type": "draft_player", "player": object()}], "not a command"),
        ([{"type": "draft_player", "player": "pele"}], "not in the pool"),
        ([{"type": "pass"}], "Answer it with `draft_player`"),
        ([{"type": "resign"}, "away"], "is an AI's"),
        ([{"type": "resign"}, "left"], "`home` and `away`"),
    ],
)
def test_a_refused_action_names_its_cause_and_changes_nothing(arguments, advice):
    game = Game("five-a-side", away="galeano", seed=1)
    before = game.events

    with pytest.raises(Refusal, match=advice):
        game.act(*arguments)
    assert game.events == before


def test_an_offered_line_up_can_be_edited_and_is_checked_as_on_a_server():
    game = Game("five-a-side", away="galeano", seed=1)
    action = until(game, "select_lineup").actions[0]
    action.lineup["LB"] = action.lineup["S"]
    with pytest.raises(Refusal, match="'LB'"):
        game.act(action)

    del action.lineup["LB"]
    game.act(action)
    before = as_json(game.events)
    action.lineup.clear()
    assert as_json(game.events) == before


def test_an_old_turns_action_is_refused():
    game = Game("five-a-side", away="galeano", seed=1)
    first, second, *_ = game.turn().actions
    game.act(first)

    with pytest.raises(Refusal, match="Decision 1 is not open"):
        game.act(second)
    with pytest.raises(Refusal, match="is over"):
        played(game).act(second)
