import pytest
from msgspec.structs import replace

from tests.domain.eleven_a_side.scene import (
    CHARTS,
    CROSS,
    FACES,
    OPP_1,
    OPP_2,
    OPP_3,
    OPP_4,
    OPP_P,
    OWN_5,
    SHOOT,
    by_face,
    face,
    scene,
)
from touchline.domain.eleven_a_side.model.commands import Marking, SetOffsideTrap
from touchline.domain.eleven_a_side.model.events import ChartRead, KickedOff, OffsideCalled, ShotTaken
from touchline.domain.eleven_a_side.pack.pitch import Lane
from touchline.domain.football.events import GoalScored
from touchline.domain.match.interface.ruleset import Prompt
from touchline.domain.match.model.sides import AWAY, HOME, Pair

STAY_BACK, TRAP = SetOffsideTrap(False), SetOffsideTrap(True)


def shooting(zone=OPP_2, *, marked=False):
    """GS 55/60 against defence -10, GK -20 and a formation penalty of 2."""
    stage = scene("h10", zone)
    if marked:
        stage.change_team(AWAY, marking=(Marking("a2", "h10"),))
    return stage.send(SHOOT)


def test_the_defence_is_asked_about_the_trap_before_any_die():
    assert shooting().prompt == Prompt(AWAY, "offside_trap")


def test_the_worked_example_is_on_target_on_01_to_39():
    def on_target(roll):
        stage = shooting().send(STAY_BACK, roll, *[100] * (roll <= 39))
        return stage.the(ShotTaken).result == "saved"

    assert list(map(on_target, FACES)) == by_face((1, 39, True), (40, 100, False))


def test_the_worked_example_is_a_goal_on_01_to_32():
    results = [shooting().send(STAY_BACK, 39, roll).the(ShotTaken).result for roll in FACES]

    assert results == by_face((1, 32, "goal"), (33, 100, "saved"))


def test_marked_by_a_d3_with_a_d6_of_4_it_is_a_goal_on_01_to_25():
    results = [shooting(marked=True).send(STAY_BACK, 39, 4, roll).the(ShotTaken).result for roll in FACES]

    assert results == by_face((1, 25, "goal"), (26, 100, "saved"))


@pytest.mark.parametrize(("d6", "needed"), [(1, 32), (2, 27), (3, 32), (4, 25), (5, 32), (6, 23)])
def test_only_an_even_d6_lets_the_marker_affect_the_shot(d6, needed):
    assert shooting(marked=True).send(STAY_BACK, 1, d6, 100).the(ShotTaken).goal_needed == needed


@pytest.mark.parametrize(("zone", "penalty"), [(OPP_P, 0), (OPP_1, 1), (OPP_2, 6), (OPP_3, 10), (OPP_4, 15)])
def test_the_zone_penalty_comes_off_both_numbers(zone, penalty):
    shot = shooting(zone).send(STAY_BACK, 1, 100).the(ShotTaken)

    assert (shot.needed, shot.goal_needed) == (45 - penalty, 38 - penalty)


def test_each_zone_has_its_own_defence():
    stage = shooting(OPP_1)
    stage.change_team(AWAY, ratings=replace(stage.team(AWAY).ratings, defence=(0, 4, 0, 0, 0)))

    assert stage.send(STAY_BACK, 1, 100).the(ShotTaken).needed == 55 - 1 + 4


@pytest.mark.parametrize(
    ("faces", "chart"),
    [((40,), "off_target"), ((39, 33), "save"), ((face(CHARTS.shot, result="blocked"),), "block")],
)
def test_a_miss_goes_to_its_chart(faces, chart):
    assert shooting().send(STAY_BACK, *faces, 1).the(ChartRead).chart == chart


def test_after_a_goal_the_other_side_kicks_off():
    stage = shooting().send(STAY_BACK, 1, 1)

    assert stage.the(GoalScored) == GoalScored(HOME, "h10")
    assert (stage.state.score, stage.the(KickedOff).side, stage.spot) == (Pair(1, 0), AWAY, (AWAY, OWN_5))


def test_the_trap_works_on_a_1_and_the_defence_has_the_free_kick():
    stage = shooting().send(TRAP, 1, 3)

    assert stage.story == ["OffsideTrapTried", "OffsideCalled", "FreeKickAwarded"]
    assert (stage.the(OffsideCalled), stage.spot) == (OffsideCalled(HOME, "h10"), (AWAY, OWN_5))


@pytest.mark.parametrize("d6", range(2, 7))
def test_a_failed_trap_raises_the_goal_number_by_a_fifth(d6):
    shot = shooting().send(TRAP, d6, 1, 100).the(ShotTaken)

    assert (shot.needed, shot.goal_needed) == (39, 38)


def test_the_fifth_is_added_after_marking():
    assert shooting(marked=True).send(TRAP, 2, 1, 4, 100).the(ShotTaken).goal_needed == 30


def test_a_header_at_a_corner_uses_the_box_rating_and_cannot_be_trapped():
    stage = scene("h8", OPP_2, Lane.LEFT).send(CROSS, face(CHARTS.cross, result="corner"))

    shot = stage.roll(face(CHARTS.corner, result="header", bonus=0), 1, 100).the(ShotTaken)

    assert (shot.kind, shot.needed, shot.goal_needed) == ("header", 45 - 10, 50 - 20 - 2)


def test_the_recorded_chance_is_exact():
    assert shooting().send(STAY_BACK, 100).the(ShotTaken).chance == 39 * 32
    assert shooting(marked=True).send(STAY_BACK, 100, 1).the(ShotTaken).chance == round(
        39 * (96 + 27 + 25 + 23) / 6
    )


def test_the_odds_show_that_the_trap_is_a_fair_gamble():
    """The shot is on target on 01-39 and blocked on 79-00. It needs 32, or 38 after a failed trap."""
    plain = {"goal": 0.1248, "saved": 0.2652, "off_target": 0.39, "blocked": 0.22}
    failed = plain | {"goal": 0.39 * 0.38, "saved": 0.39 * 0.62}

    assert scene("h10", OPP_2).odds(SHOOT) == shooting().odds(STAY_BACK) == plain
    assert shooting().odds(TRAP) == pytest.approx(
        {"offside": 1 / 6} | {k: 5 / 6 * v for k, v in failed.items()}
    )
