"""Tie-breaks."""

import csv
from pathlib import Path

import pytest
from msgspec import UNSET

from tests.domain.competition.desk import Desk
from touchline.domain.competition.model.fixtures import PlayerReport
from touchline.domain.competition.model.terms import USUAL_TIEBREAKS, TableTiebreak
from touchline.domain.match.model.sides import AWAY, HOME

GOAL_DIFFERENCE, GOALS_FOR, HEAD_TO_HEAD, WINS, FAIR_PLAY = TableTiebreak
LA_LIGA = Path(__file__).parents[4] / "shared/data/seasons/la-liga-2018-19.csv"


def order(desk):
    return [(row.entrant, row.separated_by) for row in desk.competition.tables]


def league(results, size=4, **terms):
    desk = Desk("league", size, **terms)
    for result in results:
        desk.beat(*result)
    return desk


def test_the_named_tiebreaks_apply_in_their_order():
    # e1 and e2 have six points, and e3 and e4 three. In each pair the first has won their meeting.
    results = [("e1", "e2"), ("e1", "e3"), ("e4", "e1"), ("e2", "e3", 5, 0), ("e2", "e4"), ("e3", "e4", 7, 2)]
    assert order(league(results)) == [
        ("e2", "goal_difference"),
        ("e1", "points"),
        ("e3", "goal_difference"),
        ("e4", None),
    ]
    assert order(league(results, tiebreaks=(HEAD_TO_HEAD, GOAL_DIFFERENCE)))[:2] == [
        ("e1", "head_to_head"),
        ("e2", "points"),
    ]


def test_goals_scored_separate_equal_differences():
    assert order(league([("e1", "e3", 1, 0), ("e2", "e4", 3, 2)])) == [
        ("e2", "goals_for"),
        ("e1", "points"),
        ("e4", "goals_for"),
        ("e3", None),
    ]


def test_head_to_head_among_three_goes_by_their_own_goal_difference():
    circle = [("e1", "e2", 1, 0), ("e2", "e3", 3, 0), ("e3", "e1", 1, 0)]
    desk = league([*circle, ("e1", "e4"), ("e2", "e4"), ("e3", "e4", 9, 0)], tiebreaks=(HEAD_TO_HEAD,))
    assert order(desk) == [("e2", "head_to_head"), ("e1", "head_to_head"), ("e3", "points"), ("e4", None)]


def test_head_to_head_counts_only_once_both_legs_are_played():
    desk = Desk("league", 3, legs=2, tiebreaks=(HEAD_TO_HEAD, GOAL_DIFFERENCE))
    desk.award(desk.between("e1", "e2"), 1, 0)
    desk.award(desk.between("e2", "e3"), 5, 0)
    assert order(desk)[0] == ("e2", "goal_difference")
    desk.award(desk.between("e2", "e1"), 0, 0)
    assert order(desk)[0] == ("e1", "head_to_head")


def test_a_win_outweighs_three_draws_if_wins_are_named():
    results = [("e1", "e3"), ("e2", "e3", 0, 0), ("e2", "e4", 0, 0), ("e2", "e5", 0, 0)]
    assert order(league(results, 5, tiebreaks=(WINS,)))[:2] == [("e1", "wins"), ("e2", "points")]


def test_fair_play_puts_two_yellows_above_a_red():
    desk = Desk("league", 2, tiebreaks=(FAIR_PLAY,))
    [fixture] = desk.due
    cards = [
        PlayerReport(HOME, "a", "A", sent_off=True),
        *(PlayerReport(AWAY, p, p, yellow_cards=1) for p in "bc"),
    ]
    desk.play(fixture, 0, 0, players=cards)
    assert order(desk) == [(fixture.entrants.away, "fair_play"), (fixture.entrants.home, None)]


def test_the_lots_settle_the_rest():
    desk = Desk("league", 6)
    desk.play_on(lambda: (1, 1))
    assert order(desk) == list(zip(desk.competition.lots, ["lots"] * 5 + [None], strict=True))
    assert desk.competition.winner == desk.competition.lots[0]


def test_form_is_the_last_five_in_the_order_of_the_rounds():
    desk = Desk("league", 8)
    for fixture, letter in reversed(list(zip(desk.of("e1"), "LLWDLWW", strict=True))):
        other = fixture.entrants[fixture.side_of("e1").opponent]
        desk.beat("e1", other, *{"W": (1, 0), "D": (0, 0), "L": (0, 1)}[letter])
    assert desk.rows["e1"].form == "WDLWW"


@pytest.mark.outside_data
@pytest.mark.skipif(not LA_LIGA.is_file(), reason="the public results files are not beside the repository")
@pytest.mark.parametrize(
    ("tiebreaks", "as_in_spain"),
    [((HEAD_TO_HEAD, GOAL_DIFFERENCE, GOALS_FOR), True), (USUAL_TIEBREAKS, False)],
)
def test_la_liga_2018_19_ends_as_it_did_only_with_head_to_head_first(tiebreaks, as_in_spain):
    results = list(csv.DictReader(LA_LIGA.read_text().splitlines()))
    ids = {club: f"e{n}" for n, club in enumerate(sorted({result["HomeTeam"] for result in results}), 1)}
    desk = Desk("league", 20, legs=2, tiebreaks=tiebreaks)
    for result in results:
        desk.award(
            desk.between(ids[result["HomeTeam"]], ids[result["AwayTeam"]]),
            int(result["FTHG"]),
            int(result["FTAG"]),
        )
    rows = {club: desk.rows[id] for club, id in ids.items()}
    assert (desk.competition.winner, rows["Barcelona"].points) == (ids["Barcelona"], 87)
    for above, below in (("Getafe", "Sevilla"), ("Valladolid", "Celta")):
        assert rows[above].points == rows[below].points
        assert (rows[above].position < rows[below].position) is as_in_spain


def test_head_to_head_is_applied_again_to_those_whom_it_leaves_level():
    # All three have six points. Among them e3 has the worst goal difference, and the other two the same.
    circle = [("e1", "e2", 2, 0), ("e2", "e3", 3, 0), ("e3", "e1", 1, 0)]
    results = [*circle, ("e1", "e4"), ("e2", "e4", 9, 0), ("e3", "e4")]
    tiebreaks = (HEAD_TO_HEAD, GOAL_DIFFERENCE)
    assert order(league(results, tiebreaks=tiebreaks))[0] == ("e1", "head_to_head")
    assert order(league(results, tiebreaks=tiebreaks, edition=UNSET))[0] == ("e2", "goal_difference")
