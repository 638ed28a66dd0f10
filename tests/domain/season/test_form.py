from itertools import permutations

import pytest

from touchline.domain.match.model.sides import Pair
from touchline.domain.season.fixtures import Averages, Fixture, league_table
from touchline.domain.season.form import form_of
from touchline.domain.season.replay import Prospects, Replays


def result(home, away, *goals, **counts):
    counts = {measure: Pair(*count) for measure, count in counts.items()}
    return Fixture(Pair(home, away), {"goals": Pair(*goals), **counts} if goals else {})


def test_the_table_goes_by_points_then_difference_then_goals():
    results = [result("A", "X", 1, 0), result("B", "Y", 3, 2), result("C", "Z", 2, 0), result("X", "Y", 1, 1)]

    table = league_table([*results, result("A", "B")])

    assert [(line.club, line.played, line.points) for line in table] == [
        ("C", 1, 3),
        ("B", 1, 3),
        ("A", 1, 3),
        ("Y", 2, 1),
        ("X", 2, 1),
        ("Z", 1, 0),
    ]


def test_an_average_is_over_the_matches_that_record_it():
    averages = Averages([result("A", "B", 1, 0, fouls=(10, 14)), result("B", "A", 2, 2), result("A", "C")])

    assert [averages.get(measure) for measure in ("goals", "fouls", "corners")] == [2.5, 24, None]


def test_form_finds_the_rates_that_made_the_results():
    makes, allows = {"A": 3, "B": 2, "C": 1, "D": 2}, {"A": 1, "B": 2, "C": 2, "D": 3}
    season = [
        result(h, a, 0, 0, shots=(3 * makes[h] * allows[a], 2 * makes[a] * allows[h]))
        for h, a in permutations(makes, 2)
    ]

    form = form_of([fixture for fixture in season if fixture.clubs != Pair("A", "D")] * 50)

    shots = form.expected(Pair("A", "D")).counts["shots"]
    assert (shots.home, shots.away) == pytest.approx((27, 4), rel=0.02)


def test_unplayed_fixtures_change_no_rate_and_a_club_yet_to_play_is_average():
    played = [result("A", "B", 4, 0), result("B", "C", 1, 1)]

    before, after = (
        form_of(f).rates["goals"] for f in (played, [*played, result("A", "C"), result("D", "A")])
    )

    assert (after.mean, after.makes, after.allows) == (
        before.mean,
        before.makes | {"D": 1},
        before.allows | {"D": 1},
    )


def test_of_two_clubs_with_the_same_goals_the_one_with_more_points_is_rated_higher():
    narrow = [result("Narrow", "X", *score) for score in ((1, 0), (1, 0), (1, 0), (0, 1))]
    wild = [result("Wild", "X", *score) for score in ((3, 0), (0, 0), (0, 0), (0, 1))]

    rates = form_of(narrow + wild).rates["goals"]

    assert rates.makes["Narrow"] > rates.makes["Wild"]
    assert rates.allows["Narrow"] < rates.allows["Wild"]


def test_prospects_over_replays_with_a_dead_heat_shared():
    replays = Replays()
    replays.add([result("A", "B", 1, 0), result("B", "C", 1, 0), result("C", "A", 0, 1)])
    replays.add([result("A", "B", 0, 0), result("B", "C", 2, 0), result("C", "A", 0, 2)])

    assert replays.prospects("A", relegated=1) == Prospects(mean_points=5, spread=1, title=0.75, relegation=0)
    assert replays.prospects("B", relegated=2) == Prospects(3.5, 0.5, title=0.25, relegation=0.75)
    real = league_table([result("A", "B", 1, 0), result("B", "C", 1, 0), result("C", "A", 0, 1)])
    assert replays.agreement(real) == pytest.approx((15 / (18 * 79 / 6) ** 0.5, (1.25 / 3) ** 0.5))
