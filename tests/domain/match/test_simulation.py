from collections import Counter
from dataclasses import replace

import pytest

from tests.support.games import simulate
from touchline.domain.five_a_side.ruleset import FIVE_A_SIDE
from touchline.domain.match.model.sides import AWAY, HOME, Pair
from touchline.domain.simulation.summary import Totals, fixtures

PACK = FIVE_A_SIDE.packs()["standard"]


def results(home, draws, away):
    return Totals(Counter({HOME: home, None: draws, AWAY: away}))


def test_a_draw_scores_a_half():
    assert (results(5, 2, 1).score(HOME), results(5, 2, 1).score(AWAY)) == (0.75, 0.25)


@pytest.mark.parametrize(("counts", "margin"), [((5000, 0, 5000), 0.0098), ((1250, 7500, 1250), 0.0049)])
def test_over_many_matches_the_interval_is_1_96_standard_errors_either_way(counts, margin):
    assert results(*counts).score_interval(HOME) == pytest.approx((0.5 - margin, 0.5 + margin), abs=1e-5)


def test_three_wins_in_three_prove_nothing():
    low, high = results(3, 0, 0).score_interval(HOME)

    assert 0 < low < 0.5
    assert high == 1


def test_any_split_of_the_work_adds_up_to_the_whole():
    whole, first, second = (
        simulate(FIVE_A_SIDE, PACK, Pair("galeano", "random"), "split", numbers)
        for numbers in (range(10), range(0, 10, 2), range(1, 10, 2))
    )
    first.add(second)

    assert (first.wins, first.sums) == (whole.wins, pytest.approx(whole.sums))


def test_teams_meet_at_home_and_away():
    rules = replace(FIVE_A_SIDE, teams=lambda pack: "abc")

    assert [f.home + f.away for f in fixtures(rules, PACK)] == ["ab", "ac", "ba", "bc", "ca", "cb"]
