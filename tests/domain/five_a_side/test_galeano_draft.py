import pytest

from tests.domain.five_a_side.stories import GALEANO, Story, keeper, outfielder
from touchline.domain.five_a_side.model.state import Drafting
from touchline.domain.match.model.sides import HOME

D12 = range(1, 13)


def pick(pool, *faces, keepers=1):
    """The rank of his pick from a pool such as "KOO": a keeper and two outfielders, by falling salary."""
    cards = [
        (keeper if kind == "K" else outfielder)(str(rank), 99 - rank) for rank, kind in enumerate(pool, 1)
    ]
    story = Story(GALEANO).squads([keeper(f"own-{n}") for n in range(keepers)], pool=cards)
    return int(story.given(phase=Drafting(tuple(cards), HOME)).choice_of("galeano", HOME, *faces).player)


@pytest.mark.parametrize("size", [3, 10])
def test_over_the_d12_he_takes_the_three_highest_salaries_7_to_3_to_2(size):
    assert [pick("O" * size, face) for face in D12] == [1] * 7 + [2] * 3 + [3] * 2


def test_with_no_third_he_takes_the_highest():
    assert [pick("OO", face) for face in D12] == [1] * 7 + [2] * 3 + [1] * 2


def test_with_no_second_he_takes_the_highest():
    assert [pick("O", face) for face in D12] == [1] * 12


def test_he_takes_a_second_keeper():
    assert pick("KOO", 1, keepers=1) == 1


def test_a_roll_that_would_give_him_a_third_keeper_is_rolled_again():
    assert pick("KOO", 7, 11, keepers=2) == 3


def test_he_rolls_as_often_as_it_takes():
    assert pick("KKOO", 1, 8, 10, 7, 12, keepers=2) == 3


def test_he_rolls_again_when_the_missing_third_falls_back_on_a_keeper():
    assert pick("KO", 11, 8, keepers=2) == 2


def test_when_every_face_would_give_a_third_keeper_he_takes_the_best_paid_outfielder_without_rolling():
    assert pick("KKKOO", keepers=2) == 4


def test_when_only_keepers_remain_he_takes_the_best_paid_without_rolling():
    assert pick("KK", keepers=2) == 1
