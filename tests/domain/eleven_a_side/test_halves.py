import pytest

from tests.domain.eleven_a_side.scene import CHARTS, KEEP, OPP_P, OWN_4, SHOOT, Scene, face, scene
from touchline.domain.eleven_a_side.model.clock import MatchClock
from touchline.domain.eleven_a_side.model.commands import SetOffsideTrap
from touchline.domain.eleven_a_side.model.events import AddedTimeShown, KickedOff
from touchline.domain.match.model.sides import AWAY, HOME
from touchline.domain.match.model.terms import Reason, Result


def at(half, seconds, zone=OWN_4, **clock):
    return scene("h10", zone).change(clock=MatchClock(half, seconds, **clock))


def test_play_goes_on_until_45_minutes_are_up():
    assert at(1, 2689).send(KEEP, 1, 1).story == ["PlayMade"]


@pytest.mark.parametrize(
    ("half", "delays", "minutes"), [(1, 0, 1), (1, 2, 1), (1, 3, 2), (2, 0, 1), (2, 12, 4)]
)
def test_time_is_added_for_the_halfs_delays(half, delays, minutes):
    assert at(half, 2690, delays=delays).send(KEEP, 1, 1).the(AddedTimeShown) == AddedTimeShown(
        minutes, delays
    )


def test_a_goal_is_a_delay():
    assert scene("h10", OPP_P).send(SHOOT).send(SetOffsideTrap(False), 1, 1).state.clock.delays == 1


def test_the_sides_alternate_the_kick_off():
    assert Scene().kick_off().the(KickedOff).side is HOME

    stage = at(1, 2750, added_minutes=1).send(KEEP, 1, 1)

    assert stage.story == ["PlayMade", "HalfEnded", "HalfStarted", "KickedOff"]
    assert (stage.the(KickedOff).side, stage.view(HOME).period) == (AWAY, "second_half")


def test_a_set_piece_and_its_shot_are_finished_before_the_whistle():
    stage = at(2, 2759, OPP_P, added_minutes=1).send(SHOOT)
    corner, header = face(CHARTS.off_target, result="corner"), face(CHARTS.corner, result="header")

    stage.send(SetOffsideTrap(False), 70, corner, header, 1, 1)

    assert stage.story[-3:] == ["ShotTaken", "GoalScored", "HalfEnded"]
    assert (stage.result, stage.view(HOME).period) == (Result(HOME, Reason.FULL_TIME), "full_time")


@pytest.mark.parametrize(
    ("half", "seconds", "shown"),
    [(1, 0, "1'"), (1, 2699, "45'"), (1, 2700, "45+1'"), (2, 0, "46'"), (2, 2830, "90+3'")],
)
def test_the_clock_is_shown_as_football_shows_it(half, seconds, shown):
    assert str(MatchClock(half, seconds)) == shown
