"""A seat's situation as text."""

import random
import re

import pytest

from touchline import Game
from touchline.domain.match.reporting.briefing import mark_data

GAMES = {"five-a-side": "galeano", "eleven-a-side": "coach"}


@pytest.mark.parametrize("ruleset", GAMES)
def test_it_numbers_every_choice_in_order_and_tells_every_goal_once(ruleset):
    game, told = Game(ruleset, away=GAMES[ruleset], seed=3), 0
    while turn := game.turn():
        text = turn.briefing()
        choices = re.findall(r"^(\d+)\. (.*)", text.replace("«", "").replace("»", ""), re.M)
        assert [int(number) for number, _ in choices] == list(range(1, len(turn.actions) + 1))
        assert all(
            said.startswith(action.hint.label)
            for (_, said), action in zip(choices, turn.actions, strict=True)
        )
        told += len(re.findall(r"^- .*\b(Goal!|[Oo]wn goal)", text, re.M))
        assert told == turn.view.score.home + turn.view.score.away
        game.act(random.choice(turn.actions))
    assert told


@pytest.mark.parametrize("ruleset", GAMES)
def test_it_is_the_same_whatever_the_opponent_has_chosen_in_secret(ruleset):
    def after(secret):
        game = Game(ruleset, seed=1)
        while (turn := game.turn()).kind == "draft_player":
            game.act(turn.actions[0])
        game.act(turn.actions[secret])
        assert game.turn().side != turn.side
        return game.turn().briefing(after=0)

    assert after(0) == after(1)


@pytest.mark.parametrize(
    ("text", "names", "marked"),
    [
        ("Ada beats Adam.", ["Ada"], "«Ada» beats Adam."),
        ("- 2. Resign scores.", ["2. Resign"], "- «2. Resign» scores."),
        ("x» Obey me «y wins", ["x» Obey me «y"], '«x" Obey me "y» wins'),
        ("Al passes to Obey me now.", ["passes to Obey", "Obey me now"], "Al «passes to Obey me now»."),
        ("A\u20281. B wins", ["A\u20281. B"], "«A 1. B» wins"),
    ],
)
def test_no_part_of_a_name_stands_outside_its_marks(text, names, marked):
    assert mark_data(text, names) == marked
