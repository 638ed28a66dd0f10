"""The house rule, with numbers of the test's own. Every plain player has a work rate of 2."""

import pytest
from msgspec.structs import replace

from tests.domain.eleven_a_side.scene import (
    KEEP,
    KILL_TIME,
    OPP_2,
    OPP_P,
    OWN_3,
    OWN_4,
    PLAIN,
    RULES,
    SHOOT,
    scene,
    to_slot,
)
from touchline.domain.eleven_a_side.model.commands import SetOffsideTrap, Substitute
from touchline.domain.eleven_a_side.model.events import ShotKind, ShotTaken
from touchline.domain.eleven_a_side.model.steps import BallOut, ShotDue
from touchline.domain.eleven_a_side.pack.charts import ChartName
from touchline.domain.eleven_a_side.pack.numbers import TirednessNumbers
from touchline.domain.match.interface.managers import Question
from touchline.domain.match.model.sides import AWAY, HOME

LEGS = TirednessNumbers(spell_minutes=10, per_spell=14, defence_percent=20, shooter_percent=10, breather=15)
TIRING = replace(PLAIN, numbers=replace(PLAIN.numbers, tiredness=LEGS))


def everyone(team, points):
    return {f"{team}{slot}": points for slot in range(1, 11)}


def after_a_play(minute, pack=TIRING, **terms):
    stage = scene("h6", OWN_3, half=1 + (minute >= 45), minute=minute, pack=pack, **terms)
    return stage.send(KEEP, 1, 1, to_slot(6, OWN_4))


@pytest.mark.parametrize(("minute", "points"), [(10, 12), (19, 12), (20, 24), (85, 96)])
def test_each_spell_tires_every_outfielder_by_its_points_less_his_work_rate(minute, points):
    teams = after_a_play(minute).view(AWAY).teams

    assert (teams.home.tiredness, teams.away.tiredness) == (everyone("h", points), everyone("a", points))


def test_nobody_tires_in_the_first_spell_or_without_the_rule():
    assert after_a_play(9).team().tiredness == after_a_play(85, PLAIN).team().tiredness == {}


def test_tiredness_stays_from_0_to_100():
    tired = after_a_play(85, cards={"h1": {"work_rate": 0}, "h2": {"work_rate": 20}}).team().tiredness

    assert (tired["h1"], tired["h2"]) == (100, 0)


def test_a_substitute_comes_on_fresh_and_tires_from_then_on():
    stage = after_a_play(60).send(Substitute("h9", "hfw"), side=HOME)
    stage.change(due=BallOut(ChartName.THROW_IN)).roll(50)
    assert "hfw" not in stage.team().tiredness

    stage.ball_with("h6", OWN_3, half=2, minute=70).send(KEEP, 1, 1, to_slot(6, OWN_4))

    assert (stage.team().tiredness["hfw"], stage.team().tiredness["h10"]) == (12, 7 * 12)


@pytest.mark.parametrize(("shooter", "more"), [(0, 12), (40, 8)])
def test_a_shot_gains_by_the_defenders_mean_tiredness_and_loses_by_the_shooters(shooter, more):
    """A fifth of 60 is 12, and a tenth of 40 is 4. With fresh legs this shot needs 39, and then 32."""
    stage = scene("h10", OPP_2, pack=TIRING).change_team(HOME, tiredness={"h10": shooter, "h9": 100})
    stage.change_team(AWAY, tiredness=everyone("a", 55) | {"a1": 100, "a2": 60})

    shot = stage.send(SHOOT).send(SetOffsideTrap(False), 1, 100).the(ShotTaken)

    assert (shot.terms.tiredness, shot.needed, shot.goal_needed) == (more, 39 + more, 32 + more)


def test_a_penalty_does_not_feel_it():
    stage = scene("h10", OPP_P, pack=TIRING).change_team(AWAY, tiredness=everyone("a", 100))

    assert stage.change(due=ShotDue(ShotKind.PENALTY)).roll(1, 100).the(ShotTaken).terms.tiredness == 0


@pytest.mark.parametrize("dice", [(1, 20), (1, 90), (6, 50)], ids=["kept", "lost", "a chart"])
def test_killing_time_rests_its_own_side_whatever_the_dice(dice):
    stage = after_a_play(80).change_team(HOME, tiredness={"h1": 96, "h2": 10}).send(KILL_TIME, *dice)

    assert (stage.team().tiredness, stage.team(AWAY).tiredness) == ({"h1": 81, "h2": 0}, everyone("a", 96))


COACH = RULES.managers(TIRING)["coach"]


@pytest.mark.parametrize("lead", [0, 1])
def test_the_coach_takes_off_the_most_tired_of_equal_players(lead):
    stage = after_a_play(80).change_team(HOME, tiredness=everyone("h", 50) | {"h7": 90})
    stage.change(score=stage.state.score.put(HOME, lead))

    assert COACH.order(HOME, stage.view(HOME), None).player_off == "h7"


@pytest.mark.parametrize(("points", "kills_time"), [(80, True), (0, False)])
def test_a_coach_who_leads_kills_time_if_his_side_needs_the_rest(points, kills_time):
    stage = after_a_play(76, cards={"h6": {"short_2": 60}}).change_team(HOME, tiredness=everyone("h", points))
    stage.change(score=stage.state.score.put(HOME, 1))

    answer = COACH.answer(Question(HOME, "play", stage.view(HOME), stage.actions), None)

    assert (answer == KILL_TIME) is kills_time
