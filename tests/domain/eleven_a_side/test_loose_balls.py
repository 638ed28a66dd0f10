"""A ball to an empty position is a 50/50, whichever chart sends it there."""

import pytest
from msgspec.structs import replace

from tests.domain.eleven_a_side.scene import CHARTS, CROSS, OPP_2, OPP_P, OWN_P, PLAIN, scene
from touchline.domain.eleven_a_side.model.events import LooseBallContested
from touchline.domain.eleven_a_side.model.steps import BallInFlight
from touchline.domain.eleven_a_side.pack.charts import Chart, ChartRow
from touchline.domain.eleven_a_side.pack.outcomes import NextPlay
from touchline.domain.eleven_a_side.pack.pitch import Lane
from touchline.domain.match.model.sides import AWAY, HOME

BALLS = ("control", "shot", "header", "scramble", "solo_run", "cross", "through_ball", "breakaway")
TO_A_PLAYER = [*map(NextPlay, BALLS), NextPlay.FOUL]
ROLL = 37


def cross_to_slot_10(result, *, without=("h10",), every_chart=True):
    chart = Chart(20, (ChartRow(result, to=OPP_P, slot=10, d100=(1, 100), text="In it comes."),))
    numbers = replace(PLAIN.numbers, loose_ball_from_every_chart=every_chart)
    pack = replace(PLAIN, numbers=numbers, charts=replace(CHARTS, cross=chart))
    stage = scene("h5", OPP_2, Lane.RIGHT, pack=pack)
    for player in without:
        side = HOME if player[0] == "h" else AWAY
        stage.change_team(side, lineup=stage.team(side).without(player).lineup)
    return stage


@pytest.mark.parametrize("result", TO_A_PLAYER)
def test_on_01_to_50_the_outcome_goes_on_with_the_nearest_player(result):
    stage = cross_to_slot_10(result).send(CROSS, ROLL, 50)
    unopposed = cross_to_slot_10(result, without=()).send(CROSS, ROLL)

    assert stage.the(LooseBallContested) == LooseBallContested(HOME, 10, ROLL, 50, won=True, seconds=5)
    assert (stage.state.ball.player, stage.state.due) == ("h9", unopposed.state.due)


@pytest.mark.parametrize("result", [*TO_A_PLAYER, NextPlay.OFFSIDE])
def test_on_51_to_00_the_other_side_has_the_ball_where_it_fell(result):
    stage = cross_to_slot_10(result).send(CROSS, ROLL, 51)

    assert (stage.spot, stage.state.due, stage.seconds_used) == ((AWAY, OWN_P), BallInFlight(), 25)


def test_a_ball_to_an_empty_slot_of_the_other_side_is_theirs_to_win():
    stage = cross_to_slot_10(NextPlay.OPPOSING_BREAKAWAY, without=("a10",)).send(CROSS, ROLL, 51)

    assert (stage.the(LooseBallContested).side, stage.spot) == (AWAY, (HOME, OPP_P))


def test_a_chart_that_only_names_a_player_takes_the_nearest():
    stage = cross_to_slot_10(NextPlay.CONCEDE_FOUL, without=("h10", "a10")).send(CROSS, ROLL)

    assert (stage.story, stage.state.ball.player) == (["PlayMade", "ChartRead"], "a9")


def test_a_pack_without_the_rule_gives_the_ball_to_the_nearest_player():
    stage = cross_to_slot_10(NextPlay.HEADER, every_chart=False).send(CROSS, ROLL)

    assert (stage.state.ball.player, stage.prompt.kind) == ("h9", "offside_trap")
