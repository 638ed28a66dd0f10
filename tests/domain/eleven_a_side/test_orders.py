import pytest

from tests.domain.eleven_a_side.scene import (
    AGGRESSIVE_KEEP,
    CHARTS,
    FACES,
    KEEP,
    LONG_PASS,
    OPP_2,
    OWN_2,
    OWN_4,
    OWN_5,
    UNHURT,
    Scene,
    by_face,
    naming,
    refusal,
    scene,
    to_slot,
)
from touchline.domain.eleven_a_side.model.clock import MatchClock
from touchline.domain.eleven_a_side.model.commands import (
    ChangeFormation,
    Inspiration,
    Marking,
    SetMarking,
    Substitute,
)
from touchline.domain.eleven_a_side.model.events import (
    MarkingChanged,
    OrderGiven,
    OrderLapsed,
    SubstitutionEffects,
    SubstitutionMade,
)
from touchline.domain.eleven_a_side.model.team import TeamRatings
from touchline.domain.football.events import TacticChosen, TacticsRevealed
from touchline.domain.match.model.secrecy import Viewer, redact
from touchline.domain.match.model.sides import AWAY, HOME, Pair
from touchline.domain.refusals import NotNow

OUT_OF_PLAY = (LONG_PASS, 1, 100)
ORDINARY = 50


def ordered(*orders, half=1, **terms):
    stage = scene("h7", OWN_4, half=half, minute=half * 40, **terms)
    for order in orders:
        stage.send(order, side=HOME)
    return stage


def test_an_order_waits_in_secret_for_a_stoppage():
    order = Substitute("h9", "hfw")
    stage = ordered(order)
    assert redact(stage.the(OrderGiven), Viewer(AWAY)) == OrderGiven(HOME, None)

    stage.send(KEEP, 1, 1, to_slot(7, OWN_5))
    assert (stage.view(HOME).orders, stage.view(AWAY).orders) == (Pair((order,), None), Pair(None, ()))
    assert stage.lineup()[9] == "h9"

    stage.send(*OUT_OF_PLAY, ORDINARY)
    assert (stage.lineup()[9], stage.view(HOME).orders.home) == ("hfw", ())


def test_half_time_is_a_stoppage():
    stage = ordered(Substitute("h9", "hfw"), cards={"hfw": {"super_sub": True}})

    stage.change(clock=MatchClock(1, 46 * 60, added_minutes=1)).roll(ORDINARY)

    assert stage.story == ["HalfEnded", "HalfStarted", "SubstitutionMade", "KickedOff"]
    assert stage.the(SubstitutionMade).effects.shooting == 7


@pytest.mark.parametrize(
    ("order", "up_to", "effects"),
    [
        (Substitute("h2", "hdf"), 5, {"keeper": -2, "work_rate_doubled": True}),
        (Substitute("h6", "hmf"), 5, {"shooting": 5}),
        (Substitute("h6", "hmf", Inspiration.WORK_RATE), 5, {"work_rate_doubled": True}),
        (Substitute("h9", "hfw"), 7, {"box": 3}),
    ],
    ids=["defender", "midfielder's shooting", "midfielder's work rate", "attacker"],
)
def test_the_substitution_roll_over_all_faces(order, up_to, effects):
    rolled = [ordered(order).send(*OUT_OF_PLAY, roll).the(SubstitutionMade).effects for roll in FACES]

    assert rolled == by_face(
        (1, up_to, SubstitutionEffects(power=3, **effects)),
        (up_to + 1, 99, SubstitutionEffects()),
        (100, 100, SubstitutionEffects(power=-4)),
    )


def test_the_effects_reach_the_ratings_and_the_cards():
    stage = ordered(Substitute("h2", "hdf"), Substitute("h6", "hmf"), Substitute("h9", "hfw"))

    team = stage.send(*OUT_OF_PLAY, 1, 1, 1).team()

    assert team.ratings == TeamRatings(29, (-10,) * 5, -22, 48, 53, 0)
    assert (team.card("hdf").work_rate, team.card("hmf").on_target, team.card("hmf").in_goal) == (4, 60, 65)


@pytest.mark.parametrize(("rating", "defence", "keeper"), [(5, -12, -22), (1, -8, -18)])
def test_the_difference_in_d_ratings_moves_the_defence_and_the_gk_number(rating, defence, keeper):
    stage = ordered(Substitute("h2", "hdf"), cards={"hdf": {"defence": rating}}).send(*OUT_OF_PLAY, ORDINARY)

    assert (stage.team().ratings.defence, stage.team().ratings.keeper) == ((defence,) * 5, keeper)


def test_a_new_keeper_brings_his_own_gk_number():
    stage = ordered(Substitute("h0", "hgk"), cards={"hgk": {"gk": -14}}).send(*OUT_OF_PLAY, 1)

    assert stage.team().ratings == TeamRatings(20, (-10,) * 5, -14, 45, 50, 0)


@pytest.mark.parametrize(("half", "pair"), [(1, (55, 60)), (2, (62, 67))])
def test_an_s_adds_7_after_the_first_half(half, pair):
    stage = ordered(Substitute("h9", "hfw"), half=half, cards={"hfw": {"super_sub": True}})

    card = stage.send(*OUT_OF_PLAY, ORDINARY).team().card("hfw")

    assert (card.on_target, card.in_goal) == pair


FIVE = [Substitute(f"h{slot}", on) for slot, on in enumerate(["hdf", "hdf2", "hmf", "hmf2", "hfw"], 1)]


def test_a_sixth_substitute_is_refused_whether_the_five_are_waiting_or_on():
    stage, sixth = ordered(*FIVE), Substitute("h10", "hfw2")
    assert refusal(stage, sixth, HOME).code == "no_substitutes_left"

    stage.send(*OUT_OF_PLAY, *[ORDINARY] * 5)

    assert "5 substitutes" in refusal(stage, sixth, HOME).detail


def test_a_player_who_has_left_may_not_come_back():
    stage = ordered(Substitute("h9", "hfw")).send(*OUT_OF_PLAY, ORDINARY)

    assert refusal(stage, Substitute("h10", "h9"), HOME).code == "player_has_left"


@pytest.mark.parametrize(
    ("order", "code"),
    [
        (Substitute("a9", "hmf"), "not_on_the_pitch"),
        (Substitute("h8", "h10"), "not_on_the_bench"),
        (Substitute("h8", "hfw"), "already_ordered"),
        (Substitute("h9", "hmf"), "already_ordered"),
        (Substitute("h0", "hmf"), "no_keeper"),
        (Substitute("h8", "hgk"), "keeper_out_of_goal"),
        (ChangeFormation("2-3-5"), "unknown_formation"),
        (SetMarking(tuple(Marking(f"h{n}", f"a{n}") for n in (1, 2, 3))), "too_many_markers"),
        (SetMarking((Marking("h0", "a9"),)), "cannot_mark"),
        (SetMarking((Marking("h9", "a9"),)), "cannot_mark"),
        (SetMarking((Marking("h2", "afw"),)), "cannot_mark"),
        (SetMarking((Marking("h2", "a9"), Marking("h2", "a10"))), "cannot_mark"),
        (SetMarking((Marking("h2", "a9"), Marking("h3", "a9"))), "cannot_mark"),
    ],
)
def test_an_impossible_order_is_refused(order, code):
    assert refusal(ordered(Substitute("h9", "hfw")), order, HOME).code == code


def test_a_substitute_can_be_told_whom_to_mark_before_he_is_on():
    marking = (Marking("hdf", "a10"),)

    stage = ordered(Substitute("h2", "hdf"), SetMarking(marking)).send(*OUT_OF_PLAY, ORDINARY)

    assert (stage.the(MarkingChanged).marking, stage.view(AWAY).teams.home.marking) == (marking, marking)


def test_a_new_formation_becomes_public_when_it_takes_effect():
    stage = ordered(ChangeFormation("5-3-2")).send(*OUT_OF_PLAY)

    assert stage.events[1:] == [TacticChosen(HOME, "5-3-2"), TacticsRevealed(Pair("5-3-2", "4-4-2"))]
    assert stage.view(AWAY).teams.home.formation == "5-3-2"


def test_an_order_that_is_no_longer_possible_lapses():
    order = Substitute("h4", "hdf")
    stage = ordered(order).ball_with("a6", OPP_2)

    stage.send(KEEP, 1, 71, UNHURT, naming(CHARTS.foul, 4, OWN_2), 100)

    assert stage.the(OrderLapsed) == OrderLapsed(HOME, order, "not_on_the_pitch")
    assert (stage.team().substitutions, stage.state.orders.home) == (0, ())


def test_orders_wait_for_the_team_sheets():
    with pytest.raises(NotNow, match="both team sheets"):
        Scene().send(ChangeFormation("5-3-2"), side=HOME)


def test_a_player_who_wins_a_corner_with_a_solo_run_can_be_replaced_before_it():
    stage = ordered(Substitute("h7", "hmf")).send(AGGRESSIVE_KEEP, 1, 100, 1, 12, ORDINARY)

    assert (stage.lineup()[7], stage.state.ball.player) == ("hmf", None)
