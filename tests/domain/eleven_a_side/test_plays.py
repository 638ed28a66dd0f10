import pytest
from msgspec.structs import replace

from tests.domain.eleven_a_side.scene import (
    AGGRESSIVE_KEEP,
    CHARTS,
    CROSS,
    FACES,
    KEEP,
    KILL_TIME,
    LONG_PASS,
    OPP_1,
    OPP_2,
    OPP_3,
    OPP_4,
    OPP_5,
    OPP_P,
    OWN_3,
    OWN_4,
    OWN_5,
    PRINTED,
    SHOOT,
    SHORT_PASS,
    by_face,
    face,
    refusal,
    scene,
    to_slot,
)
from touchline.domain.eleven_a_side.model.clock import MatchClock
from touchline.domain.eleven_a_side.model.events import ChartRead, PlayMade
from touchline.domain.eleven_a_side.pack.pitch import Ball, Lane
from touchline.domain.match.interface.ruleset import Prompt
from touchline.domain.match.model.sides import AWAY, HOME

WING = Lane.LEFT


def outcomes(play, lane=Lane.CENTRE, **when):
    """What each d100 makes of an option on a d6 of 1. A second roll, if there is one, is 01."""

    def outcome(roll):
        stage = scene("h6", OWN_4, lane, **when)
        again = [1] if (play, roll, lane) == (AGGRESSIVE_KEEP, 100, Lane.CENTRE) else []
        found = stage.send(play, 1, roll, *again).the(PlayMade).outcome
        return found.result if found.result not in ("advance", "lose") else f"{found.result} {found.move}"

    return [outcome(roll) for roll in FACES]


@pytest.mark.parametrize(
    ("play", "gains", "odd", "even", "on_00"),
    [
        (KEEP, [(1, 70, "advance 1")], 1, 0, "lose 0"),
        (
            AGGRESSIVE_KEEP,
            [(1, 5, "breakaway"), (6, 30, "advance 2"), (31, 60, "advance 1")],
            2,
            1,
            "solo_run",
        ),
        (SHORT_PASS, [(1, 40, "advance 2"), (41, 70, "advance 1")], 2, 1, "lose 1"),
        (LONG_PASS, [(1, 5, "through_ball"), (6, 25, "advance 3"), (26, 50, "advance 2")], 3, 2, "goal_kick"),
    ],
    ids=["keep", "aggressive keep", "short pass", "long pass"],
)
def test_each_option_over_all_faces(play, gains, odd, even, on_00):
    top = gains[-1][1]
    fouled_to = top + getattr(PRINTED.numbers.plays, play.option).fouled
    losses = [(roll, roll, f"lose {odd if roll % 2 else even}") for roll in range(fouled_to + 1, 100)]

    assert outcomes(play) == by_face(*gains, (top + 1, fouled_to, "foul"), *losses, (100, 100, on_00))


@pytest.mark.parametrize("d6", range(1, 7))
def test_the_basic_roll_over_all_faces(d6):
    printed = {
        5: by_face((1, 80, "power_rating"), (81, 90, "work_rate"), (91, 100, "x_reading")),
        6: ["formation"] * 100,
    }
    readings = [scene("h6", OWN_4).send(KEEP, d6, roll).the(PlayMade).reading for roll in FACES]

    assert readings == printed.get(d6, ["normal"] * 100)


@pytest.mark.parametrize(
    ("play", "seconds"), [(KEEP, 10), (AGGRESSIVE_KEEP, 20), (SHORT_PASS, 20), (LONG_PASS, 30)]
)
def test_each_option_uses_its_printed_time(play, seconds):
    assert scene("h6", OWN_4).send(play, 1, 20).seconds_used == seconds


def test_charts_use_their_printed_times():
    thirty = [CHARTS.goal_kick, CHARTS.general_x_1, CHARTS.general_x_2, CHARTS.work_rate]
    thirty += [*PRINTED.x_charts.values(), *(formation.chart for formation in PRINTED.formations.values())]
    ten = [
        CHARTS.indirect_free_kick,
        CHARTS.indirect_chance,
        CHARTS.driven_free_kick,
        CHARTS.curled_free_kick,
    ]

    assert {chart.seconds for chart in thirty} == {30}
    assert {CHARTS.corner.seconds, CHARTS.cross.seconds} == {20}
    assert {chart.seconds for chart in ten} == {10}


def test_a_charts_time_replaces_the_options():
    stage = scene("h6", OWN_4).send(LONG_PASS, 6, 50, 1)

    assert (stage.the(ChartRead).chart, stage.seconds_used) == ("formation", 30)


def test_a_gain_moves_the_ball_and_the_ball_chart_names_who_has_it():
    stage = scene("h6", OWN_4).send(SHORT_PASS, 4, 40, to_slot(8, OPP_5))

    assert stage.state.ball == Ball(HOME, OPP_5, Lane.LEFT, "h8")
    assert stage.prompt == Prompt(HOME, "play")


def test_a_ball_lost_two_zones_on_is_the_opponents_there():
    assert scene("h6", OPP_5).send(SHORT_PASS, 1, 97).spot == (AWAY, OWN_3)


def test_moves_stop_at_the_penalty_area():
    assert scene("h9", OPP_1).send(LONG_PASS, 1, 20).spot == (HOME, OPP_P)


@pytest.mark.parametrize(("beyond", "result"), [(3, "foul"), (4, "lose")])
def test_an_aggressive_team_fouls_on_more_faces(beyond, result):
    stage = scene("h6", OWN_4)
    stage.change_team(AWAY, ratings=replace(stage.team(AWAY).ratings, aggression=3))

    stage.send(KEEP, 1, 70 + PRINTED.numbers.plays.keep.fouled + beyond)

    assert stage.the(PlayMade).outcome.result == result


def test_an_aggressive_keeps_00_is_lost_one_zone_on_above_the_first_number():
    assert scene("h6", OWN_4).send(AGGRESSIVE_KEEP, 1, 100, 6).spot == (AWAY, OPP_5)


def test_at_the_first_number_he_runs_in_for_a_goal_or_a_corner():
    stories = [scene("h6", OWN_4).send(AGGRESSIVE_KEEP, 1, 100, 5, roll).story[2] for roll in FACES]

    assert stories == by_face((1, 11, "GoalScored"), (12, 100, "CornerAwarded"))


def test_a_long_pass_00_is_a_goal_kick():
    stage = scene("h6", OWN_4).send(LONG_PASS, 1, 100, 1)

    assert (stage.the(ChartRead).side, stage.the(ChartRead).chart) == (AWAY, "goal_kick")


@pytest.mark.parametrize(
    "play", [KEEP, AGGRESSIVE_KEEP, SHORT_PASS, LONG_PASS, KILL_TIME], ids=lambda p: p.option
)
def test_on_a_wing_98_to_00_is_out_of_bounds_before_anything_else(play):
    on_wing = outcomes(play, WING, half=2, minute=80)

    assert on_wing[:97] == outcomes(play, half=2, minute=80)[:97]
    assert on_wing[97:] == ["throw_in", "throw_in", "opposing_throw_in"]


def test_the_throw_in_over_all_faces():
    spots = [scene("h8", OWN_3, WING).send(KEEP, 1, 98, roll).spot for roll in FACES]

    assert spots == by_face((1, 10, (HOME, OPP_4)), (11, 67, (HOME, OWN_5)), (68, 100, (AWAY, OPP_5)))


def test_on_00_the_defence_takes_the_throw():
    assert scene("h8", OPP_3, WING).send(KEEP, 1, 100, 11).spot == (AWAY, OWN_5)


def test_killing_time_over_all_faces():
    passes = [(roll, roll, "advance -1" if roll % 2 else "advance 0") for roll in range(11, 41)]
    printed = by_face((1, 10, "foul"), *passes, (41, 99, "lose 0"), (100, 100, "opposing_breakaway"))

    assert outcomes(KILL_TIME, half=2, minute=75) == printed


def test_a_time_killing_pass_uses_twenty_seconds():
    assert scene("h6", OWN_4, half=2, minute=75).send(KILL_TIME, 1, 12).seconds_used == 20


def test_an_intercepted_time_killing_pass_is_the_opponents_breakaway():
    read = scene("h6", OWN_4, half=2, minute=75).send(KILL_TIME, 1, 100, 100).the(ChartRead)

    assert (read.side, read.chart) == (AWAY, "breakaway")


@pytest.mark.parametrize(("half", "seconds"), [(1, 44 * 60), (2, 30 * 60 - 1)])
def test_time_may_not_be_killed_before_the_last_fifteen_minutes(half, seconds):
    stage = scene("h6", OWN_4).change(clock=MatchClock(half, seconds))

    refused = refusal(stage, KILL_TIME)

    assert KILL_TIME not in stage.actions
    assert refused.code == "too_early_to_kill_time"
    assert "last 15 minutes" in refused.detail


@pytest.mark.parametrize("zone", range(12))
def test_shots_come_from_opposing_4_to_p(zone):
    stage = scene("h9", zone)

    assert (SHOOT in stage.actions) == (zone >= OPP_4)
    if zone < OPP_4:
        assert refusal(stage, SHOOT).code == "out_of_shooting_range"


@pytest.mark.parametrize(("zone", "lane"), [(OPP_4, WING), (OPP_2, Lane.CENTRE)])
def test_a_cross_needs_a_wing_near_goal(zone, lane):
    stage = scene("h8", zone, lane)

    assert CROSS not in stage.actions
    assert refusal(stage, CROSS).code == "out_of_crossing_range"


def test_a_cross_goes_straight_to_its_chart():
    stage = scene("h8", OPP_3, WING).send(CROSS, face(CHARTS.cross, result="corner"))

    assert stage.story == ["PlayMade", "ChartRead", "CornerAwarded"]
    assert stage.seconds_used == 20


def test_the_odds_of_a_pass_are_exact():
    normal, fouled = 4 / 6, PRINTED.numbers.plays.short_pass.fouled / 100

    assert scene("h6", OWN_4).odds(SHORT_PASS) == pytest.approx(
        {
            "gain_2": normal * 0.4,
            "gain_1": normal * 0.3,
            "foul": normal * fouled,
            "lose": normal * (0.3 - fouled),
            "power_rating": 0.8 / 6,
            "work_rate": 0.1 / 6,
            "x_reading": 0.1 / 6,
            "formation": 1 / 6,
        }
    )


def test_the_odds_of_a_solo_run_take_in_its_second_roll():
    odds = scene("h6", OWN_4).odds(AGGRESSIVE_KEEP)

    assert odds["solo_run"] == pytest.approx(4 / 6 * 0.01 * 0.05)
    assert sum(odds.values()) == pytest.approx(1)
