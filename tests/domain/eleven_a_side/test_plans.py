"""Conditional orders, and withdrawing orders."""

import pytest

from tests.domain.eleven_a_side.scene import OWN_4, refusal, scene
from touchline.domain.eleven_a_side.model.clock import MatchClock
from touchline.domain.eleven_a_side.model.commands import (
    CancelOrders,
    ChangeFormation,
    Condition,
    Marking,
    PlannedOrder,
    ScoreState,
    SetMarking,
    SetPlan,
    Substitute,
)
from touchline.domain.eleven_a_side.model.events import OrderLapsed
from touchline.domain.eleven_a_side.model.steps import KickOff
from touchline.domain.football.discipline import Conduct
from touchline.domain.match.model.commands import Hint
from touchline.domain.match.model.sides import AWAY, HOME, Pair

ATTACK, DEFEND = ChangeFormation("4-3-3"), ChangeFormation("5-3-2")
ORDINARY = 50


def plan(*orders, **when):
    return SetPlan(tuple(PlannedOrder(Condition(**when), order) for order in orders))


def planned(command):
    return scene("h6", OWN_4).send(command, side=HOME)


def stoppage(stage, *faces, minute=70, score=(0, 0), booked=()):
    """The ball goes dead as this minute of the second half begins."""
    clock = MatchClock(2, (minute - 46) * 60)
    return stage.change(due=KickOff(), clock=clock, score=Pair(*score), conduct=Conduct(booked)).roll(*faces)


@pytest.mark.parametrize(
    ("when", "fits", "does_not"),
    [
        ({"minute": 60}, {"minute": 60}, {"minute": 59}),
        ({"score": ScoreState.AHEAD}, {"score": (2, 1)}, {"score": (1, 1)}),
        ({"score": ScoreState.LEVEL}, {"score": (1, 1)}, {"score": (0, 1)}),
        ({"score": ScoreState.BEHIND}, {"score": (0, 1)}, {"score": (1, 0)}),
        ({"booked": "h3"}, {"booked": ("h3",)}, {"booked": ("h4",)}),
        ({"booked": "a3"}, {"booked": ("a3",)}, {"booked": ()}),
        ({"minute": 60, "score": ScoreState.BEHIND}, {"score": (0, 1)}, {"score": (0, 1), "minute": 50}),
    ],
)
def test_an_order_is_carried_out_at_the_first_stoppage_at_which_all_of_its_condition_holds(
    when, fits, does_not
):
    stage = planned(plan(ATTACK, **when))

    assert stoppage(stage, **does_not).story == ["KickedOff"]
    assert stoppage(stage, **fits).story == ["OrderGiven", "TacticChosen", "TacticsRevealed", "KickedOff"]
    assert stage.team().formation == "4-3-3"


def test_each_order_is_given_once_and_in_the_plans_order():
    stage = planned(plan(ATTACK, DEFEND, minute=60))

    assert stoppage(stage).story.count("TacticChosen") == 2
    assert (stage.team().formation, stage.view(HOME).plans.home) == ("5-3-2", ())
    assert stoppage(stage).story == ["KickedOff"]


def test_a_planned_order_that_has_become_impossible_lapses():
    stage = planned(plan(Substitute("h10", "hfw"), Substitute("h10", "hfw2"), minute=60))

    assert stoppage(stage, ORDINARY).the(OrderLapsed).reason == "not_on_the_pitch"
    assert stage.lineup()[10] == "hfw"


def test_a_substitute_may_be_replaced_later_in_the_same_plan():
    stage = planned(plan(Substitute("h10", "hfw"), Substitute("hfw", "hfw2")))

    assert stoppage(stage, ORDINARY, ORDINARY).lineup()[10] == "hfw2"


def test_a_plan_replaces_the_one_before_and_only_its_side_sees_it():
    stage = planned(plan(ATTACK)).send(second := plan(DEFEND, minute=80), side=HOME)

    assert stage.view(HOME).plans == Pair(second.orders, None)
    assert stage.view(AWAY).plans == Pair(None, ())


def test_a_plan_has_at_most_twenty_orders():
    stage = planned(plan(*[ATTACK] * 20))
    refused = refusal(stage, plan(*[ATTACK] * 21), HOME)

    assert (refused.code, refused.detail) == (
        "plan_too_long",
        "A plan has at most 20 orders, and this has 21.",
    )


@pytest.mark.parametrize(
    ("command", "code"),
    [
        (plan(Substitute("h10", "nobody")), "not_in_squad"),
        (plan(Substitute("a10", "hfw")), "not_in_squad"),
        (plan(ATTACK, booked="nobody"), "not_in_squad"),
        (plan(SetMarking((Marking("h3", "h9"),))), "not_in_squad"),
        (plan(SetMarking((Marking("h3", "a0"),))), "cannot_mark"),
        (plan(SetMarking((Marking("h3", "a9"), Marking("h3", "a10")))), "cannot_mark"),
        (plan(SetMarking(tuple(Marking(f"h{n}", f"a{n}") for n in (1, 2, 3)))), "too_many_markers"),
        (plan(Substitute("h10", "h10")), "player_named_twice"),
        (plan(Substitute("h0", "hfw")), "no_keeper"),
        (plan(Substitute("h10", "hgk")), "keeper_out_of_goal"),
        (plan(ChangeFormation("1-1-8")), "unknown_formation"),
        (plan(ChangeFormation("4-3-3", hint=Hint("Padding"))), "not_an_answer"),
    ],
)
def test_an_order_that_could_never_be_carried_out_is_refused_by_its_number(command, code):
    refused = refusal(scene("h6", OWN_4), SetPlan((*plan(ATTACK).orders, *command.orders)), HOME)

    assert (refused.code, refused.detail[:20]) == (code, "Order 2 of the plan:")


def test_cancelling_withdraws_ones_own_waiting_orders_and_leaves_the_plan():
    stage = planned(later := plan(DEFEND, minute=80)).send(ATTACK, side=AWAY)
    stage.send(Substitute("h10", "hfw"), side=HOME).send(ATTACK, side=HOME).send(CancelOrders(), side=HOME)

    stoppage(stage.send(Substitute("h10", "hfw2"), side=HOME), ORDINARY)

    assert (stage.lineup()[10], stage.team().formation, stage.team(AWAY).formation) == (
        "hfw2",
        "4-4-2",
        "4-3-3",
    )
    assert stage.view(HOME).plans.home == later.orders
