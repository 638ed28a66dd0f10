"""Chi-square tests of the dice. Each limit is the 99.9th percentile for its degrees of freedom."""

from collections import Counter
from itertools import permutations, product

import pytest

from touchline.domain.match.model.dice import PLAY_STREAM, Dice, dice_key, seed_from
from touchline.domain.match.model.sides import Pair

LIMITS = {5: 20.515, 7: 24.322, 11: 31.264, 35: 66.619, 99: 148.230, 119: 172.418}


def dice(seed):
    return Dice(dice_key(seed_from(seed), Pair(None, None)), PLAY_STREAM)


def looks_fair(results, outcomes):
    counts, outcomes = Counter(results), list(outcomes)
    assert set(counts) <= set(outcomes)
    expected = counts.total() / len(outcomes)
    return (
        sum((counts[outcome] - expected) ** 2 / expected for outcome in outcomes) < LIMITS[len(outcomes) - 1]
    )


@pytest.mark.parametrize("sides", [6, 8, 12, 100])
def test_each_face_is_as_likely_as_the_next(sides):
    die = dice(f"d{sides}")
    assert looks_fair((die.roll(sides) for _ in range(60_000)), range(1, sides + 1))


def test_each_order_of_a_shuffle_is_as_likely_as_the_next():
    deck = dice("shuffle")
    assert looks_fair((tuple(deck.draw("abcde", 5)) for _ in range(12_000)), permutations("abcde"))


def test_a_roll_says_nothing_of_the_next():
    die = dice("pairs")
    assert looks_fair(((die.roll(6), die.roll(6)) for _ in range(18_000)), product(range(1, 7), repeat=2))


def test_the_first_rolls_of_matches_with_similar_seeds_are_fair():
    assert looks_fair((dice(str(number)).roll(12) for number in range(12_000)), range(1, 13))


def test_a_byte_taken_modulo_100_would_not_pass():
    die = dice("biased")
    assert not looks_fair(((die.roll(256) - 1) % 100 + 1 for _ in range(60_000)), range(1, 101))
