from dataclasses import replace

import pytest
from msgspec import structs

from tests.support.exports import AWKWARD_NAME, five_a_side, hosted
from tests.support.table import ADA, BEN, Table
from touchline.domain.eleven_a_side.model.events import KickedOff
from touchline.domain.eleven_a_side.ruleset import ELEVEN_A_SIDE
from touchline.domain.football.events import Card, CardShown, GoalScored, HalfStarted
from touchline.domain.games import CURRENT
from touchline.domain.match.interface.statistics import EXPECTED_GOALS, GOALS, StatCount
from touchline.domain.match.model.secrecy import SPECTATOR, redact
from touchline.domain.match.model.sides import AWAY, HOME
from touchline.domain.match.reporting.scoresheet import Incident, statistics_of
from touchline.domain.simulation.headless import ai_seat


def test_marks_add_up_by_side_and_player_and_luck_is_goals_beyond_the_odds():
    table = five_a_side()
    scorer, other = table.pack.content.players[:2]
    marks = [
        StatCount(EXPECTED_GOALS, HOME, other.id, 0.5),
        StatCount(EXPECTED_GOALS, HOME, scorer.id, 0.25),
        StatCount(GOALS, HOME, scorer.id),
        StatCount(GOALS, HOME),
    ]
    rules = replace(table.rules, measures=(GOALS, EXPECTED_GOALS), tally=lambda events: marks)
    found = statistics_of(structs.replace(table.match, rules=rules), table.events)

    assert (found.home.totals, found.home.luck) == ({GOALS: 2, EXPECTED_GOALS: 0.75}, 1.25)
    assert [(p.name, p.luck) for p in found.home.players] == [(scorer.name, 0.75), (other.name, -0.5)]
    assert (found.away.name, found.away.luck, found.away.players) == (AWKWARD_NAME, 0, [])


@pytest.mark.parametrize("rules", CURRENT.values(), ids=CURRENT)
def test_statistics_need_no_secret_and_can_be_counted_after_any_event(rules):
    table = hosted(rules, ai_seat("random"), ai_seat("random"))
    public = [redact(event, SPECTATOR) for event in table.events]
    for seq in (*range(1, len(public), len(public) // 15), len(public)):
        assert statistics_of(table.match, public[:seq]) == statistics_of(table.match, table.events[:seq])
    final = statistics_of(table.match, public)
    assert (final.home.totals[GOALS], final.away.totals[GOALS]) == (
        table.match.score[HOME],
        table.match.score[AWAY],
    )


def test_a_team_that_plays_itself_has_two_sets_of_players():
    team = ELEVEN_A_SIDE.teams(next(iter(ELEVEN_A_SIDE.packs().values())).content)[0]
    table = hosted(ELEVEN_A_SIDE, ai_seat("random", team), ai_seat("random", team))
    found = statistics_of(table.match, table.events)
    home, away = ({player.id for player in side.players} for side in (found.home, found.away))
    assert home
    assert away
    assert home.isdisjoint(away)


def test_every_goal_and_card_is_listed_with_its_minute_and_an_own_goal_counts_for_the_other_side():
    table = Table(ELEVEN_A_SIDE, ADA, BEN)
    events = [
        *table.events,
        HalfStarted(2),
        KickedOff(HOME, seconds=30),
        GoalScored(HOME, "oakcombe", own_goal=True),
        KickedOff(AWAY, seconds=30),
        CardShown(AWAY, "oakcombe", Card.YELLOW),
        GoalScored(HOME, "garenko"),
    ]

    found = statistics_of(table.match, events)

    assert (found.home.totals[GOALS], found.home.own_goals, found.away.own_goals) == (2, 1, 0)
    assert found.incidents == (
        Incident(len(events) - 3, "46'", "own_goal", HOME, "oakcombe", "Bram Oakcombe"),
        Incident(len(events) - 1, "47'", "yellow", AWAY, "oakcombe", "Bram Oakcombe"),
        Incident(len(events), "47'", "goal", HOME, "garenko", "Cormac Garenko"),
    )
