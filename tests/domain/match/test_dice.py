from collections import Counter
from hashlib import blake2b

import pytest

from tests.support.dice import ScriptedDice
from touchline.domain.match.model.dice import Dice

KEY = bytes(range(32))


def faces(dice, count=20, sides=100):
    return [dice.roll(sides) for _ in range(count)]


def number(counter, attempt=0):
    return int.from_bytes(blake2b(f"play:{counter}:{attempt}".encode(), key=KEY, digest_size=8).digest())


def test_a_face_is_the_keyed_hash_of_the_stream_and_its_counter():
    assert faces(Dice(KEY, "play")) == [number(counter) % 100 + 1 for counter in range(20)]


def test_a_number_from_the_incomplete_last_round_is_drawn_again_without_moving_the_counter():
    sides = 2**63 + 1
    accepted = [next(n for a in range(99) if (n := number(counter, a)) < sides) for counter in range(20)]

    assert accepted != [number(counter) for counter in range(20)]
    assert faces(Dice(KEY, "play"), sides=sides) == [n + 1 for n in accepted]


def test_a_stream_resumes_from_its_counter():
    assert faces(Dice(KEY, "play", counter=5), 15) == faces(Dice(KEY, "play"))[5:]


@pytest.mark.parametrize("other", [(KEY, "home"), (KEY[::-1], "play")], ids=["stream", "key"])
def test_another_stream_or_key_rolls_differently(other):
    assert faces(Dice(*other)) != faces(Dice(KEY, "play"))


def test_a_d12_is_fair():
    counts = Counter(faces(Dice(KEY, "play"), 12_000, sides=12))
    chi_squared = sum((counts[face] - 1000) ** 2 / 1000 for face in range(1, 13))

    assert chi_squared < 31.3, "the 99.9th percentile for 11 degrees of freedom"


def test_cards_are_drawn_from_what_remains_and_the_rolls_are_taken_once():
    dice = ScriptedDice(2, 2, 1)

    assert dice.draw("abcd", 3) == ["b", "c", "a"]
    assert (dice.take_rolls(), dice.take_rolls()) == (((4, 2), (3, 2), (2, 1)), ())
