import pytest
from msgspec.structs import replace

from tests.domain.eleven_a_side.scene import (
    CHARTS,
    CROSS,
    FACES,
    KEEP,
    OPP_1,
    OPP_2,
    OPP_3,
    OPP_4,
    OPP_5,
    OWN_2,
    OWN_3,
    OWN_4,
    PLAIN,
    PRINTED,
    RULES,
    by_face,
    face,
    scene,
    to_slot,
)
from touchline.domain.eleven_a_side.model.commands import Marking
from touchline.domain.eleven_a_side.model.events import ChartRead, PowerContested, XChartDrawn
from touchline.domain.eleven_a_side.pack.charts import Area, ChartName, SlotChart, SlotRow
from touchline.domain.eleven_a_side.pack.pitch import Lane
from touchline.domain.football.events import GoalScored
from touchline.domain.match.interface.ruleset import Prompt
from touchline.domain.match.model.sides import AWAY, HOME

KEEPS_BALL = PRINTED.numbers.basic_roll.power_keeps_ball


@pytest.mark.parametrize(
    ("player", "contest", "neutral", "spot"),
    [
        ("h6", KEEPS_BALL, False, (HOME, OWN_4)),
        ("h6", KEEPS_BALL + 1, False, (AWAY, OPP_4)),
        ("a6", KEEPS_BALL, False, (AWAY, OWN_2)),
        ("a6", KEEPS_BALL + 1, False, (HOME, OPP_2)),
        ("a6", KEEPS_BALL, True, (AWAY, OWN_4)),
        ("h6", KEEPS_BALL + 1, True, (AWAY, OPP_2)),
    ],
)
def test_a_power_rating_moves_the_ball_the_home_way_or_at_a_neutral_venue_the_winners(
    player, contest, neutral, spot
):
    stage = scene(player, OWN_3, neutral_venue=neutral).send(KEEP, 5, 41, contest)

    assert (stage.spot, stage.seconds_used) == (spot, 30)


def test_the_stronger_team_keeps_the_ball_on_more_faces():
    stage = scene("h6", OWN_3)
    stage.change_team(HOME, ratings=stage.team().ratings.shifted(power=7))

    assert stage.send(KEEP, 5, 41, 1).the(PowerContested).needed == KEEPS_BALL + 7


def test_the_x_reading_over_all_faces():
    drawn = [scene("h6", OWN_4).send(KEEP, 5, 91, roll).the(XChartDrawn).chart for roll in FACES]

    assert drawn == ["team_x"] * 50 + ["general_x_1", "general_x_2"] * 25


@pytest.mark.parametrize(("d6", "row"), [(3, 0), (4, 5)])
def test_all_dice_are_rolled_again_on_an_x_chart(d6, row):
    read = scene("h6", OWN_4).send(KEEP, 5, 91, 51, d6, 1).the(ChartRead)

    assert (read.d6, read.roll, read.outcome) == (d6, 1, CHARTS.general_x_1.rows[row].outcome)


def test_the_work_rate_chart_is_read_at_the_roll_plus_the_difference_in_work_rates():
    stage = scene("h6", OWN_4, cards={"h3": {"work_rate": 9}}).send(KEEP, 5, 81, 99)

    assert (stage.the(ChartRead).modifier, stage.the(ChartRead).outcome) == (
        7,
        CHARTS.work_rate.rows[-1].outcome,
    )


def test_the_formation_chart_is_that_of_the_side_with_the_ball():
    stage = scene("h6", OWN_4).change_team(HOME, formation="5-3-2").send(KEEP, 6, 50, 1)

    assert stage.the(ChartRead).outcome == PRINTED.formations["5-3-2"].chart.rows[0].outcome


def test_an_own_goal_is_the_defenders_and_its_chance_is_recorded():
    stage = scene("h8", OPP_2, Lane.LEFT).send(CROSS, face(CHARTS.cross, result="own_goal"))

    assert stage.the(GoalScored) == GoalScored(HOME, "a2", own_goal=True)
    assert stage.the(ChartRead).chance == 100


def marking_scene():
    return scene("h2", OWN_2).change_team(HOME, marking=(Marking("h6", "a10"),))


def test_a_ball_to_a_marker_over_all_faces():
    balls = [marking_scene().send(KEEP, 1, 1, to_slot(6, OWN_3), roll).state.ball for roll in FACES]

    assert [(ball.side, ball.zone, ball.player) for ball in balls] == by_face(
        (1, 33, (HOME, OWN_3, "h6")), (34, 67, (AWAY, OPP_5, None)), (68, 100, (AWAY, OPP_3, None))
    )


def test_a_ball_to_anybody_else_needs_no_such_roll():
    assert marking_scene().send(KEEP, 1, 1, to_slot(7, OWN_3)).prompt == Prompt(HOME, "play")


def test_a_ball_to_an_empty_slot_is_a_fifty_fifty():
    def ball_after(roll):
        stage = scene("h2", OWN_2)
        stage.change(teams=stage.state.teams.put(HOME, stage.team().without("h6")))
        ball = stage.send(KEEP, 1, 1, to_slot(6, OWN_3), roll).state.ball
        return ball.side, ball.zone, ball.player

    assert list(map(ball_after, FACES)) == by_face(
        (1, 50, (HOME, OWN_3, "h5")), (51, 100, (AWAY, OPP_3, None))
    )


def test_a_fifty_fifty_uses_time_so_that_two_short_sides_cannot_lose_it_for_ever():
    stage = scene("h2", OWN_2)
    stage.change(teams=stage.state.teams.put(HOME, stage.team().without("h6")))

    assert stage.send(KEEP, 1, 1, to_slot(6, OWN_3), 51).seconds_used == 10 + 5


@pytest.mark.parametrize(
    "chart", ["cross", "through_ball", "indirect_free_kick", "indirect_chance", "off_target"]
)
def test_nobody_meets_his_own_delivery(chart):
    for_a_player = ("shot", "header", "scramble", "offside", "foul")
    rows = [row for row in getattr(CHARTS, chart).rows if row.result in for_a_player]
    assert rows
    for row in rows:
        stage = scene(f"h{row.slot}", OPP_2)
        read = ChartRead(HOME, ChartName(chart), row.d100[0], row.outcome, 10, None, 0, 0)
        assert RULES.evolve(stage.state, read).ball.player == f"h{row.slot - 1}"


def test_a_ball_chart_cannot_put_a_wing_in_the_penalty_area():
    wide = SlotChart((Area((0, 11), (SlotRow((1, 100), 10, Lane.LEFT),)),))
    pack = replace(PLAIN, formations={"4-4-2": replace(PLAIN.formations["4-4-2"], ball=wide)})

    lanes = [scene("h6", zone, pack=pack).send(KEEP, 1, 1, 1).state.ball.lane for zone in (OPP_2, OPP_1)]

    assert lanes == [Lane.LEFT, Lane.CENTRE]


def test_any_other_chart_takes_the_nearest_player_for_an_absent_one():
    stage = scene("h8", OPP_2, Lane.LEFT)
    stage.change(teams=stage.state.teams.put(HOME, stage.team().without("h10")))

    stage.send(CROSS, face(CHARTS.cross, result="header", slot=10))

    assert stage.state.ball.player == "h9"
