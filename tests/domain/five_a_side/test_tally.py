from collections import Counter

import pytest

from tests.domain.five_a_side.stories import DIRECT, LOSS, RULES, STRIKER_ON_DEFENDER, TIE, WIN, attack, hand
from touchline.domain.five_a_side.model.commands import PlayBoost
from touchline.domain.five_a_side.model.state import BetweenAttacks
from touchline.domain.match.model.sides import HOME

EVEN_SHOT = 66 / 144


def totals(story):
    sums = Counter()
    for mark in RULES.tally(story.events):
        sums[mark.measure, mark.player or mark.side] += mark.amount
    return pytest.approx(dict(sums), abs=1e-4)


def test_an_attack_that_is_stopped_is_a_tackle():
    story = attack().given(phase=BetweenAttacks())
    story.roll(1, *STRIKER_ON_DEFENDER, *LOSS)

    assert totals(story) == {("attacks", HOME): 1, ("tackles", "away-D"): 1}


def test_a_foul_a_booking_and_a_saved_free_kick():
    story = attack()
    story.roll(*STRIKER_ON_DEFENDER, *TIE, 1, DIRECT, *LOSS)

    assert totals(story) == {
        ("fouls", "away-D"): 1,
        ("yellow_cards", "away-D"): 1,
        ("shots", "home-S"): 1,
        ("expected_goals", "home-S"): EVEN_SHOT,
        ("saves", "away-GK"): 1,
    }


def test_a_rerolled_shot_is_one_shot_with_a_second_chance():
    story = attack(home=hand("luck"))
    story.roll(*STRIKER_ON_DEFENDER, *WIN, 1, 9)
    story.send(HOME, PlayBoost("luck"), 10)

    assert totals(story) == {
        ("shots", "home-S"): 1,
        ("expected_goals", "home-S"): EVEN_SHOT + 3 / 12,
        ("boosts_used", HOME): 1,
        ("goals", "home-S"): 1,
    }
