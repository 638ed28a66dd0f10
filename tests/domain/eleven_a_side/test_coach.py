import pytest

from tests.domain.eleven_a_side.scene import (
    AGGRESSIVE_KEEP,
    KEEP,
    KILL_TIME,
    OPP_3,
    OPP_4,
    OPP_5,
    OPP_P,
    OWN_3,
    OWN_5,
    PLAIN,
    RULES,
    SHOOT,
    SHORT_PASS,
    scene,
)
from tests.support.dice import ScriptedDice
from touchline.domain.eleven_a_side.model.commands import (
    Challenge,
    Marking,
    SetOffsideTrap,
    StandOff,
    Substitute,
)
from touchline.domain.eleven_a_side.model.steps import BallOut, OnTheBall
from touchline.domain.eleven_a_side.pack.charts import ChartName
from touchline.domain.football.discipline import Conduct
from touchline.domain.match.interface.managers import Question
from touchline.domain.match.model.sides import HOME, Pair

COACH = RULES.managers(PLAIN)["coach"]
LEADING, LEVEL, TRAILING = Pair(2, 0), Pair(0, 0), Pair(0, 1)


def answer(stage):
    side, kind = stage.prompt.side, stage.prompt.kind
    return COACH.answer(Question(side, kind, stage.view(side), stage.actions), ScriptedDice())


def orders(stage):
    """Every order that he gives at this point of the match, each carried out before the next."""
    given = []
    while order := COACH.order(HOME, stage.view(HOME), ScriptedDice()):
        given.append(order)
        stage.change(due=OnTheBall()).send(order, side=HOME)
        assert COACH.order(HOME, stage.view(HOME), ScriptedDice()) is None
        stage.change(due=BallOut(ChartName.THROW_IN)).roll(*[50] * isinstance(order, Substitute))
    return given


def late(score, minute=85, **terms):
    return scene("h6", OPP_5, half=2, minute=minute, **terms).change(score=score)


def test_he_shoots_from_the_box_and_not_from_far_out():
    assert answer(scene("h10", OPP_P)) == SHOOT
    assert answer(scene("h10", OPP_4, cards={"h10": {"on_target": 35}})) != SHOOT


def test_he_asks_of_a_player_what_he_is_good_at():
    dribbler = {"aggressive_2": 60, "aggressive_1": 85, "short_2": 10, "short_1": 30}
    passer = {"aggressive_2": 10, "aggressive_1": 30, "short_2": 60, "short_1": 85, "aggressive_breakaway": 0}

    assert answer(scene("h6", OWN_5, cards={"h6": dribbler})) == AGGRESSIVE_KEEP
    assert answer(scene("h6", OWN_5, cards={"h6": passer})) == SHORT_PASS


def test_he_kills_time_only_with_something_to_protect():
    assert [answer(late(score)) == KILL_TIME for score in (LEADING, LEVEL, TRAILING)] == [True, False, False]


@pytest.mark.parametrize(("zone", "trap"), [(OPP_P, True), (OPP_3, False)])
def test_he_traps_against_close_shots(zone, trap):
    assert answer(scene("h10", zone).send(SHOOT)) == SetOffsideTrap(trap)


@pytest.mark.parametrize(("booked", "choice"), [((), Challenge("a3")), (("a3",), StandOff())])
def test_he_challenges_with_a_good_tackler_who_is_not_booked(booked, choice):
    stage = scene("h2", OWN_3, cards={"a4": {"defence": 1}}).change(conduct=Conduct(booked))

    assert answer(stage.send(KEEP, 5, 14, 1, 50)) == choice


def test_he_leaves_a_level_first_half_alone():
    assert orders(scene("h6", OWN_5, minute=40)) == []


def test_to_protect_a_lead_he_stiffens_the_defence_and_marks_their_best_finisher():
    stage = late(LEADING, cards={"h9": {"defence": 0}, "hdf2": {"defence": 5}, "a7": {"in_goal": 70}})

    given = orders(stage)

    assert (given[0], stage.team().formation) == (Substitute("h9", "hdf2"), "5-3-2")
    assert [job.opponent for job in stage.team().marking] == ["a7"]


def test_to_chase_the_game_he_attacks_and_keeps_one_substitute_back():
    stage = late(TRAILING).change_team(HOME, marking=(Marking("h2", "a9"),))

    orders(stage)

    assert (stage.team().formation, stage.team().marking, stage.team().substitutions) == ("4-3-3", (), 4)


def test_he_replaces_a_booked_player_first():
    assert orders(late(LEVEL, minute=63).change(conduct=Conduct(("h3",)))) == [Substitute("h3", "hdf")]


def test_he_keeps_to_the_number_of_substitutes_allowed():
    assert len(orders(late(LEVEL, substitutes=1))) == 1
