"""Rounds, defaults, withdrawals and corrections."""

import random
from collections import Counter

import pytest
from msgspec import UNSET

from tests.domain.competition.desk import Desk
from tests.support.table import refused
from touchline.domain.competition.model.events import RoundStarted
from touchline.domain.competition.report import RoundReport
from touchline.domain.competition.rules import decider
from touchline.domain.competition.rules.decider import Decider
from touchline.domain.match.model.secrecy import Names
from touchline.domain.match.model.sides import AWAY, HOME, SIDES, Pair
from touchline.domain.match.model.terms import Reason, Result
from touchline.domain.refusals import NotNow, Refusal


def check_finished(desk):
    competition, rows = desk.competition, desk.competition.tables
    assert (competition.status, competition.winner in competition.entrants) == ("finished", True)
    counted = [f.settlement for f in desk.fixtures if not f.is_tie and f.settlement.counts]
    draws = sum(bool(each.score) and each.score.home == each.score.away for each in counted)
    both_lost = sum(each.score is None for each in counted)
    assert sum(row.played for row in rows) == 2 * len(counted)
    assert sum(row.points for row in rows) == 3 * (len(counted) - both_lost) - draws
    assert sum(row.goal_difference for row in rows) == -6 * both_lost
    assert all(row.won + row.drawn + row.lost == row.played for row in rows)
    if ties := [fixture for fixture in desk.fixtures if fixture.is_tie]:
        losers = Counter(tie.entrants[tie.settlement.winner.opponent] for tie in ties)
        assert set(losers.values()) == {1}
        assert {tie.winner for tie in ties} - set(losers) == {competition.winner}


@pytest.mark.parametrize(
    ("format", "sizes"), [("league", range(2, 33)), ("cup", range(2, 129)), ("groups", range(2, 129))]
)
def test_at_every_size_there_is_one_winner_and_the_tables_add_up(format, sizes):
    dice = random.Random(format)
    for size in sizes:
        desk = Desk(format, size, seed=str(size))
        while due := desk.due:
            for fixture in due:
                home = dice.randrange(4)
                desk.award(
                    fixture,
                    home,
                    dice.choice([goals for goals in range(4) if goals != home or not fixture.is_tie]),
                )
        check_finished(desk)


@pytest.mark.parametrize("format", ["league", "cup", "groups"])
def test_whatever_people_do_it_comes_to_an_end(format):
    for seed in range(60):
        dice = random.Random(seed)
        desk = Desk(
            format, dice.randint(2, 9), seed=str(seed), legs=1 if format == "cup" else dice.randint(1, 2)
        )
        while desk.competition.status == "running":
            fixture, before = dice.choice(desk.fixtures), desk.competition
            try:
                match dice.randrange(12):
                    case 0:
                        desk.withdraw(dice.choice(list(before.entrants)))
                    case 1 | 2:
                        desk.award(fixture, dice.randrange(3), dice.randrange(3))
                    case 3:
                        desk.do(Decider.replay, fixture.id, "Test")
                    case 4:
                        desk.play(desk.due[0], result=Result(None, Reason.FORFEIT))
                    case _:
                        desk.play(dice.choice(desk.due), dice.randrange(3), dice.randrange(3))
            except Refusal:
                assert desk.competition is before
        check_finished(desk)


def test_a_round_starts_when_the_one_before_is_complete_and_a_bye_holds_nothing_up():
    desk = Desk("league", 5)
    first, second = desk.due
    desk.play(first)
    assert (desk.competition.round, desk.due) == (1, [second])
    [started] = [event for event in desk.award(second, 0, 0) if isinstance(event, RoundStarted)]
    assert (started.round, list(started.fixtures)) == (2, [fixture.id for fixture in desk.due])


def test_unplayed_fixtures_are_not_draws():
    desk = Desk("league", 4)
    desk.kick_off(desk.due[0])
    assert {(row.played, row.drawn, row.points, row.form) for row in desk.rows.values()} == {(0, 0, 0, "")}


@pytest.mark.parametrize(
    ("score", "counts"),
    [((0, 2), (3, 0)), ((2, 0), (3, 0)), ((5, 3), (3, 0)), ((4, 1), (4, 1)), ((6, 0), (6, 0))],
)
@pytest.mark.parametrize("reason", [Reason.RESIGNATION, Reason.FORFEIT])
def test_a_default_is_three_nil_unless_the_score_was_better_for_the_winner(score, counts, reason):
    desk = Desk("league", 2)
    desk.play(desk.due[0], *score, result=Result(HOME, reason))
    assert desk.fixtures[0].settlement.score == Pair(*counts)


def test_an_abandoned_match_is_lost_by_the_side_that_it_waited_for():
    desk = Desk("league", 2)
    desk.play(desk.due[0], 1, 0, result=Result(None, Reason.ABANDONED), awaited=[HOME])
    assert (desk.fixtures[0].settlement.score, desk.fixtures[0].settlement.winner) == (Pair(0, 3), AWAY)


@pytest.mark.parametrize("reason", [Reason.FORFEIT, Reason.ABANDONED])
def test_if_neither_turns_up_both_lose_in_a_league_and_the_lots_decide_a_tie(reason):
    league, cup = Desk("league", 2), Desk("cup", 4)
    league.play(league.due[0], 0, 0, result=Result(None, reason), awaited=SIDES)
    assert {(row.lost, row.goals_for, row.goals_against, row.points) for row in league.rows.values()} == {
        (1, 0, 3, 0)
    }
    while cup.due:
        cup.play(cup.due[0], 0, 0, result=Result(None, reason), awaited=SIDES)
    assert cup.competition.winner == cup.competition.lots[0]


def test_whoever_leaves_an_odd_field_early_is_struck_out_and_the_other_pairings_stand():
    desk = Desk("league", 5)
    desk.play_round()
    leaver, drawn = desk.fixtures[0].winner, [(f.round, f.entrants) for f in desk.fixtures]
    desk.withdraw(leaver)
    desk.play_on()
    assert [(f.round, f.entrants) for f in desk.fixtures] == drawn
    assert {entrant: row.played for entrant, row in desk.rows.items()} == {
        entrant: 0 if entrant == leaver else 3 for entrant in desk.competition.entrants
    }
    assert list(desk.rows)[-1] == leaver
    with refused("struck_out", NotNow):
        desk.award(desk.of(leaver)[0], 1, 0)


def test_a_rounds_report_announces_no_fixture_that_is_struck_out():
    desk = Desk("league", 4)
    desk.play_round()
    desk.withdraw(desk.fixtures[0].winner)

    coming = RoundReport(desk.competition, 1, Names()).markdown({}).partition("## Next")[2]

    assert coming.count(" against ") == 1


def test_whoever_leaves_at_half_way_keeps_his_results_loses_the_rest_and_cannot_come_back():
    desk = Desk("league", 5)
    for fixture in desk.of("e1")[:2]:
        desk.award(fixture, 1, 1)
    desk.withdraw("e1")
    row = desk.rows["e1"]
    assert (row.form, row.points, row.goals_against, row.withdrawn) == ("DDLL", 2, 8, True)
    with refused("already_started", NotNow):
        desk.do(Decider.enter, "ada", "Ada", None)
    with refused("already_withdrawn", NotNow):
        desk.withdraw("e1")
    with refused("already_withdrawn", NotNow):
        desk.do(Decider.replay, desk.of("e1")[0].id, "Test")


def test_a_group_winner_who_has_withdrawn_gives_up_his_place_in_the_cup():
    desk = Desk("groups", 3)
    desk.beat("e1", "e2")
    desk.beat("e1", "e3")
    desk.withdraw("e1")
    desk.beat("e3", "e2")
    assert desk.due[0].entrants == Pair("e3", "e2")


def test_a_corrected_tie_changes_who_is_in_the_next_until_that_has_begun():
    desk = Desk("cup", 4)
    first, second, final = desk.fixtures
    desk.play(first, 2, 0)
    assert desk.now(final).entrants == Pair(first.entrants.home, None)
    desk.award(first, 0, 3)
    assert desk.now(final).entrants == Pair(first.entrants.away, None)
    desk.do(Decider.replay, first.id, "Test")
    assert desk.now(final).entrants == Pair(None, None)
    with refused("tie_not_filled", NotNow):
        desk.award(final, 1, 0)
    with refused("tie_needs_winner"):
        desk.award(second, 1, 1)

    desk.play_round()
    begun = [desk.kick_off(final).match]
    with refused("too_late", NotNow):
        desk.do(Decider.award, first.id, Pair(0, 3), "Test", begun)
    with refused("too_late", NotNow):
        desk.do(Decider.replay, second.id, "Test", begun)
    desk.do(Decider.replay, second.id, "Test")
    assert (desk.now(final).match, desk.now(final).entrants.away, desk.due) == (
        None,
        None,
        [desk.now(second)],
    )
    desk.play_on()
    with refused("too_late", NotNow):
        desk.award(first, 0, 3)
    desk.award(final, 0, 1)
    assert desk.competition.winner == second.entrants.home


def test_a_corrected_group_changes_its_qualifiers_until_the_cup_has_begun():
    desk = Desk("groups", 6)
    a, b, c = (entrant.id for entrant in desk.competition.members("A"))
    for winner, loser in ((a, b), (a, c), (b, c)):
        desk.beat(winner, loser)
    assert [tie.entrants for tie in desk.fixtures[-3:-1]] == [Pair(a, None), Pair(None, b)]
    desk.beat(c, b)
    assert desk.fixtures[-2].entrants == Pair(None, c)
    while not desk.due[0].is_tie:
        desk.play_round()
    desk.beat(b, c)
    assert desk.due[1].entrants.away == b
    desk.play(desk.due[0])
    with refused("too_late", NotNow):
        desk.award(desk.competition.leagues["A"][0], 0, 0)


def test_under_the_first_edition_a_tie_stands_once_the_next_round_has_started():
    desk = Desk("cup", 4, edition=UNSET)
    desk.play_round()
    with refused("too_late", NotNow):
        desk.award(desk.fixtures[0], 0, 3)


def test_whoever_has_withdrawn_is_below_all_who_stayed_and_neither_wins_nor_qualifies():
    league = Desk("league", 3, legs=2)
    for fixture in league.of("e1")[:3]:
        league.award(fixture, *((9, 0) if fixture.entrants.home == "e1" else (0, 9)))
    league.withdraw("e1")
    league.play_on(lambda: (0, 0))
    assert [(row.points, row.withdrawn) for row in league.rows.values()] == [
        (5, False),
        (2, False),
        (9, True),
    ]

    cup = Desk("cup", 2)
    cup.withdraw(cup.fixtures[0].entrants.home)
    with refused("already_withdrawn", NotNow):
        cup.award(cup.fixtures[0], 3, 0)

    groups = Desk("groups", 6)
    stayer, *leavers = (entrant.id for entrant in groups.competition.members("A"))
    for leaver in leavers:
        groups.withdraw(leaver)
    groups.play_on()
    ties = [fixture for fixture in groups.fixtures if fixture.is_tie]
    assert not any(tie.side_of(leaver) for tie in ties for leaver in leavers)
    assert groups.competition.winner == stayer


def test_only_what_has_been_played_can_be_replayed_and_only_so_often(monkeypatch):
    monkeypatch.setattr(decider, "MOST_CORRECTIONS", 1)
    desk = Desk("league", 4)
    for fixture in (desk.fixtures[0], desk.fixtures[-1]):
        with refused("not_played", NotNow):
            desk.do(Decider.replay, fixture.id, "Test")
    desk.award(desk.fixtures[0], 1, 0)
    with refused("too_many_corrections"):
        desk.award(desk.fixtures[0], 2, 0)


def test_the_draw_is_fair():
    openers = Counter(Desk("cup", 3, seed=str(seed)).fixtures[0].entrants for seed in range(600))
    assert len(openers) == 6
    assert sum((count - 100) ** 2 / 100 for count in openers.values()) < 20.5  # χ², five degrees, p = 0.001


def test_teams_are_dealt_evenly_to_those_who_named_none():
    desk = Desk("league", 0, game="eleven-a-side", teams=["fennick", "fennick", *[None] * 22])
    held = Counter(entrant.team for entrant in desk.competition.entrants.values())
    assert (len(held), set(held.values()), desk.competition.entrants["e2"].team) == (12, {2}, "fennick")


def test_a_walkover_in_a_later_round_does_not_count_as_played():
    desk = Desk("league", 5)
    desk.play_round()
    desk.play_round()
    rested = next(entrant for entrant, row in desk.rows.items() if row.played == 1)
    yet_to_meet = (f.entrants[f.side_of(rested).opponent] for f in desk.of(rested) if f.round > 3)
    first = next(entrant for entrant in yet_to_meet if desk.rows[entrant].played == 2)
    assert [desk.withdraw(entrant)[0].struck_out for entrant in (first, rested)] == [False, True]
