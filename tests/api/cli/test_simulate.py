import json

import pytest
from click.testing import CliRunner

from touchline.api.cli.main import main
from touchline.domain.games import CURRENT

DECK = CURRENT["five-a-side"].packs()["standard"]


def run(*arguments):
    return CliRunner().invoke(main, ["simulate", "--jobs", "1", "--matches", "4", *map(str, arguments)])


def report(*arguments):
    result = run(*arguments, "--json")
    assert (result.exit_code, result.stderr) == (0, "")
    return json.loads(result.stdout)


def refusal(*arguments):
    result = run(*arguments)
    assert (result.exit_code, result.stdout) == (2, "")
    return result.stderr


@pytest.fixture
def deck_file(tmp_path):
    def write(**changes):
        path = tmp_path / "deck.json"
        path.write_text(json.dumps(json.loads(DECK.document) | changes), encoding="utf-8-sig")
        return path

    return write


@pytest.mark.parametrize("rules", CURRENT.values(), ids=CURRENT)
def test_json_has_shares_scores_and_means_for_every_game(rules):
    summary = report(rules.id)

    results, home = summary["results"], summary["score"]["home"]
    assert summary["matches"] == 4
    assert summary["ais"] == {"home": rules.stand_in, "away": rules.stand_in}
    assert results["home"] + results["draw"] + results["away"] == 1
    assert home["low"] <= home["mean"] == results["home"] + results["draw"] / 2 <= home["high"]
    assert {"goals", "shots", "fouls", "yellow_cards", "red_cards"} <= set(summary["per_match"])
    assert summary["per_match"]["shots"]["away"] > 0


def test_the_table_shows_the_same_figures():
    arguments = ("five-a-side", "--away", "random")
    summary, table = report(*arguments), run(*arguments).stdout

    away = summary["score"]["away"]
    assert "random (away)" in table
    assert f"{away['low']:.1%} to {away['high']:.1%}" in table
    assert f"{summary['per_match']['goals']['home']:.2f}" in table


def test_two_jobs_give_exactly_the_result_of_one():
    arguments = ("five-a-side", "--matches", 55)
    summary = report(*arguments, "--jobs", 2)

    assert summary == report(*arguments)
    assert summary["matches"] == 55


def test_another_seed_gives_other_matches():
    first, second = (report("five-a-side", "--seed", seed)["per_match"] for seed in "ab")

    assert first != second


def test_an_option_reaches_the_matches():
    assert report("five-a-side")["per_match"]["fouls"] != {"home": 0, "away": 0}
    assert report("five-a-side", "--option", "referee=False")["per_match"]["fouls"] == {"home": 0, "away": 0}


def test_a_pack_is_found_by_name_or_read_from_a_file(deck_file):
    assert report("five-a-side", "--pack", "standard") == report("five-a-side", "--pack", deck_file())

    no_boosts = report("five-a-side", "--pack", deck_file(boosts=[]))
    assert no_boosts["per_match"]["boosts_used"] == {"home": 0, "away": 0}


@pytest.mark.parametrize(
    ("arguments", "advice"),
    [
        (["rugby"], "Choose from: five-a-side"),
        (["five-a-side", "--home", "nobody"], "Choose from: galeano"),
        (["five-a-side", "--away", ""], "Choose from: galeano"),
        (["five-a-side", "--matches", "0"], "--matches"),
        (["five-a-side", "--jobs", "0"], "--jobs"),
        (["five-a-side", "--seed", "\udcff"], "not printable"),
        (["five-a-side", "--option", "referee"], "NAME=VALUE"),
        (["five-a-side", "--option", "referee=maybe"], "Expected `bool`"),
        (["five-a-side", "--option", "offside=true"], "has: referee, ask_always"),
        (["five-a-side", "--pack", "no-such-pack"], "a built-in pack: standard"),
    ],
)
def test_unusable_arguments_exit_2_with_advice(arguments, advice):
    assert advice in refusal(*arguments)


@pytest.mark.parametrize(
    "content", [b"", b"{", b"[" * 50_000, b'{"name": "\xff"}', b'{"ruleset": "rugby"}'], ids=range(5)
)
def test_a_file_that_is_no_pack_is_refused(tmp_path, content):
    (tmp_path / "pack").write_bytes(content)

    assert "is not a pack for five-a-side" in refusal("five-a-side", "--pack", tmp_path / "pack")


def test_every_flaw_of_a_pack_is_listed(deck_file):
    message = refusal("five-a-side", "--pack", deck_file(players=[], managers=[]))

    assert "the draft needs 16 players" in message
    assert "needs the script 'galeano'" in message
