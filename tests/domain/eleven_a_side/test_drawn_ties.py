"""Extra time, and the kicks of a shoot-out."""

import pytest
from msgspec.structs import replace

from tests.domain.eleven_a_side.scene import CHARTS, KILL_TIME, OWN_4, face, scene
from tests.support.table import refused
from touchline.domain.eleven_a_side.model.clock import MatchClock
from touchline.domain.eleven_a_side.model.commands import ChangeFormation
from touchline.domain.eleven_a_side.model.events import AddedTimeShown, KickedOff
from touchline.domain.eleven_a_side.pack.charts import Finish
from touchline.domain.football.events import HalfStarted, KickResult, ShootOutKickTaken
from touchline.domain.football.tiebreak import Tiebreak
from touchline.domain.match.model.sides import AWAY, HOME, Pair
from touchline.domain.match.model.terms import Reason, Result
from touchline.domain.refusals import NotNow

HOME_FIRST = 1


def whistle_due(half, score=(1, 1), tiebreak=Tiebreak.EXTRA_TIME, **terms):
    clock = MatchClock(half, (46 if half <= 2 else 16) * 60, added_minutes=1)
    return scene("h6", OWN_4, tiebreak=tiebreak, **terms).change(clock=clock, score=Pair(*score))


def test_a_draw_goes_to_extra_time_with_one_more_substitute():
    stage = whistle_due(2).roll()

    assert (stage.the(HalfStarted).half, stage.the(KickedOff).side) == (3, HOME)
    assert (stage.view(HOME).period, stage.view(HOME).substitutes_allowed) == ("extra_time_first_half", 6)


def test_its_second_half_is_played_whatever_the_score():
    stage = whistle_due(3, (2, 1)).roll()

    assert (stage.the(HalfStarted).half, stage.the(KickedOff).side) == (4, AWAY)


@pytest.mark.parametrize(
    ("half", "tiebreak"), [(2, Tiebreak.PENALTIES), (2, Tiebreak.EXTRA_TIME), (4, Tiebreak.EXTRA_TIME)]
)
def test_a_side_that_leads_at_the_end_has_won(half, tiebreak):
    assert whistle_due(half, (1, 2), tiebreak).roll().result == Result(AWAY, Reason.FULL_TIME)


def test_a_half_of_extra_time_has_fifteen_minutes():
    stage = scene("h6", OWN_4)

    assert stage.change(clock=MatchClock(3, 15 * 60 - 1)).roll().events == []
    assert stage.change(clock=MatchClock(3, 15 * 60)).roll().the(AddedTimeShown).minutes == 1


@pytest.mark.parametrize(
    ("half", "seconds", "shown"), [(3, 0, "91'"), (3, 900, "105+1'"), (4, 0, "106'"), (4, 899, "120'")]
)
def test_the_clock_goes_on_from_ninety(half, seconds, shown):
    assert str(MatchClock(half, seconds)) == shown


@pytest.mark.parametrize(("half", "allowed"), [(3, False), (4, True)])
def test_time_may_be_killed_in_its_last_fifteen_minutes(half, allowed):
    assert (KILL_TIME in scene("h6", OWN_4).change(clock=MatchClock(half, 60)).actions) is allowed


@pytest.mark.parametrize(("half", "tiebreak"), [(2, Tiebreak.PENALTIES), (4, Tiebreak.EXTRA_TIME)])
def test_only_those_on_the_pitch_at_the_end_take_part_in_the_shoot_out(half, tiebreak):
    stage = whistle_due(half, tiebreak=tiebreak)
    stage.change_team(AWAY, lineup=stage.team(AWAY).without("a4").lineup).roll(HOME_FIRST)
    view = stage.view(HOME)

    assert (view.period, view.ball, view.shoot_out.takers) == ("shoot_out", None, 10)
    assert {kicker.player for kicker in view.shoot_out.kickers.away} == {f"a{n}" for n in range(11)} - {"a4"}
    with refused("play_is_over", NotNow):
        stage.send(ChangeFormation("4-3-3"), side=HOME)


@pytest.mark.parametrize(
    ("faces", "result"),
    [
        ((face(CHARTS.penalty, result=Finish.GOAL),), KickResult.SCORED),
        ((face(CHARTS.penalty, result=Finish.SAVED),), KickResult.SAVED),
        ((face(CHARTS.penalty, result=Finish.OFF_TARGET),), KickResult.MISSED),
        # In Goal 60, less 20 for the keeper and 2 for a 4-4-2.
        ((face(CHARTS.penalty, result=Finish.USUAL), 38), KickResult.SCORED),
        ((face(CHARTS.penalty, result=Finish.USUAL), 39), KickResult.SAVED),
    ],
)
def test_a_kick_is_read_on_the_penalty_chart(faces, result):
    stage = whistle_due(4).roll(HOME_FIRST)
    order = stage.actions[0]
    stage.send(replace(order, players=("h7", *(p for p in order.players if p != "h7"))), side=HOME)

    stage.send(stage.actions[0], *faces)

    assert stage.events[1:] == [ShootOutKickTaken(HOME, "h7", "a0", faces, result)]
    assert stage.state.score == Pair(1, 1)


def test_the_first_order_offered_has_the_surest_kicker_first():
    stage = whistle_due(4, cards={"h3": {"in_goal": 90}}).roll(HOME_FIRST)

    assert [order.players.index("h3") for order in stage.actions] == [0, 4]
