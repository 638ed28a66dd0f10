import pytest

from tests.domain.eleven_a_side.scene import (
    BADLY_HURT,
    CHARTS,
    CROSS,
    FACES,
    KEEP,
    NO_CARD,
    OPP_1,
    OPP_2,
    OPP_4,
    OPP_5,
    OPP_P,
    OWN_2,
    OWN_4,
    OWN_5,
    OWN_P,
    UNHURT,
    by_face,
    face,
    naming,
    scene,
)
from touchline.domain.eleven_a_side.model.commands import Delivery, Marking, Substitute, TakeFreeKick
from touchline.domain.eleven_a_side.model.events import (
    ChartRead,
    FreeKickAwarded,
    OutfielderWentInGoal,
    PlayerWithdrawn,
    ShotTaken,
    SubstitutionMade,
)
from touchline.domain.eleven_a_side.pack.pitch import Lane
from touchline.domain.football.discipline import Conduct
from touchline.domain.football.events import FoulCommitted, GoalScored
from touchline.domain.match.interface.ruleset import Prompt
from touchline.domain.match.model.sides import AWAY, HOME
from touchline.domain.match.model.terms import Reason, Result

FOULED = (KEEP, 1, 71)


def by(slot, zone):
    """The foul chart's roll that names this slot, for a foul in the victim's `zone`."""
    return naming(CHARTS.foul, slot, OPP_P - zone)


def foul(zone, *faces, lane=Lane.CENTRE):
    """`a4` fouls `h6`, who is unhurt, and gets no card."""
    return scene("h6", zone, lane).send(*FOULED, UNHURT, by(4, zone), NO_CARD, *faces)


def test_a_foul_goes_injury_chart_foul_chart_card_check_free_kick():
    stage = scene("h6", OWN_2).send(*FOULED, UNHURT, by(9, OWN_2), 1, 3)

    assert stage.story[1:] == [
        "InjuryChecked",
        "OffenderNamed",
        "FoulCommitted",
        "CardShown",
        "FreeKickAwarded",
    ]
    assert stage.the(FoulCommitted) == FoulCommitted(AWAY, "a9", "h6", 1)


def test_a_player_is_checked_for_injury_once_in_a_match():
    stage = foul(OWN_2, 1).ball_with("h6", OWN_2).send(*FOULED, by(4, OWN_2), NO_CARD)

    assert stage.story == ["PlayMade", "OffenderNamed", "FoulCommitted"]


@pytest.mark.parametrize(
    ("victim", "terms", "booked", "printed"),
    [
        ("a6", {}, (), [(1, 19, "yellow"), (20, 99, None), (100, 100, "red")]),
        ("h6", {}, (), [(1, 24, "yellow"), (25, 98, None), (99, 100, "red")]),
        ("a6", {}, ("h4",), [(1, 10, "second_yellow"), (11, 99, None), (100, 100, "red")]),
        ("h6", {}, ("a4",), [(1, 10, "second_yellow"), (11, 98, None), (99, 100, "red")]),
        ("h6", {"neutral_venue": True}, (), [(1, 19, "yellow"), (20, 99, None), (100, 100, "red")]),
    ],
    ids=["home", "away", "home and booked", "away and booked", "away at a neutral venue"],
)
def test_the_card_check_over_all_faces(victim, terms, booked, printed):
    def card(roll):
        stage = scene(victim, OWN_2, **terms).change(conduct=Conduct(booked))
        return getattr(stage.send(*FOULED, UNHURT, by(4, OWN_2), roll).events[-1], "card", None)

    assert list(map(card, FACES)) == by_face(*printed)


@pytest.mark.parametrize("zone", [OWN_P, OWN_4])
@pytest.mark.parametrize("d6", [1, 6])
def test_a_free_kick_from_own_p_to_4_advances_a_d6(zone, d6):
    stage = foul(zone, d6)

    assert (stage.spot, stage.seconds_used) == ((HOME, zone + d6), 10 + 10)


@pytest.mark.parametrize("zone", [OWN_5, OPP_5])
def test_in_either_zone_5_the_fouled_player_takes_an_indirect_free_kick(zone):
    stage = foul(zone, 1)

    assert (stage.the(FreeKickAwarded).player, stage.the(ChartRead).chart) == ("h6", "indirect_free_kick")


@pytest.mark.parametrize(("zone", "direct"), [(OPP_4, "direct"), (OPP_1, "direct"), (OPP_P, "penalty")])
def test_near_goal_01_to_55_is_direct(zone, direct):
    kinds = [foul(zone, roll, 1).the(FreeKickAwarded).kind for roll in FACES]

    assert kinds == by_face((1, 55, direct), (56, 100, "indirect"))


def test_on_a_wing_it_is_always_indirect():
    stage = foul(OPP_2, naming(CHARTS.who_takes_it, 7, OPP_2), 100, lane=Lane.RIGHT)

    assert (stage.the(FreeKickAwarded).player, stage.the(ChartRead).chart) == ("h7", "indirect_chance")


@pytest.mark.parametrize("delivery", Delivery)
def test_the_manager_chooses_the_chart_for_a_direct_free_kick(delivery):
    stage = foul(OPP_2, 55, naming(CHARTS.who_takes_it, 7, OPP_2))
    row = getattr(CHARTS, f"{delivery}_free_kick").rows[0]
    assert stage.prompt == Prompt(HOME, "free_kick")
    odds = stage.odds(TakeFreeKick(delivery))

    stage.send(TakeFreeKick(delivery), 1, 100)

    assert (stage.the(ChartRead).chart, stage.the(ShotTaken).player) == (f"{delivery}_free_kick", "h7")
    assert odds["goal"] == pytest.approx(row.d100[1] * (39 + row.bonus) * (32 + row.bonus) / 100**3)


def test_a_penalty_is_read_on_its_own_chart():
    stage = foul(OPP_P, 55, naming(CHARTS.who_takes_it, 10, OPP_P), face(CHARTS.penalty, result="goal"))

    assert (stage.the(ShotTaken).kind, stage.the(GoalScored).player) == ("penalty", "h10")


def sent_off(slot, zone=OPP_2, *faces, **terms):
    return scene("h6", zone, **terms).send(*FOULED, UNHURT, by(slot, zone), 100, *faces)


def test_a_d5_sent_off_turns_minus_10_into_minus_4_and_minus_20_into_minus_15():
    stage = sent_off(2, cards={"a2": {"defence": 5}})

    assert (stage.team(AWAY).ratings.defence, stage.team(AWAY).ratings.keeper) == ((-4,) * 5, -15)
    assert stage.lineup(AWAY)[2] is None


def test_a_sending_off_ends_marking_by_him_and_of_him():
    stage = scene("h6", OPP_2).change_team(AWAY, marking=(Marking("a2", "h10"), Marking("a3", "h9")))
    stage.change_team(HOME, marking=(Marking("h2", "a2"),))

    stage.send(*FOULED, UNHURT, by(2, OPP_2), 100)

    assert (stage.team(AWAY).marking, stage.team(HOME).marking) == ((Marking("a3", "h9"),), ())


def test_a_keeper_sent_off_is_replaced_at_the_cost_of_an_outfielder():
    stage = sent_off(0, OPP_P, 50, cards={"agk": {"gk": -12}, "a10": {"defence": 0}})

    assert (stage.lineup(AWAY)[0], stage.lineup(AWAY)[10], stage.the(SubstitutionMade).forced) == (
        "agk",
        None,
        True,
    )
    assert (stage.team(AWAY).ratings.defence, stage.team(AWAY).ratings.keeper) == ((-9,) * 5, -12)


def test_with_no_substitute_an_outfielder_goes_in_goal_with_a_gk_number_of_0():
    stage = sent_off(0, OPP_P, substitutes=0)

    assert stage.the(OutfielderWentInGoal).player == "a10"
    assert (stage.lineup(AWAY)[0], stage.lineup(AWAY)[10], stage.team(AWAY).ratings.keeper) == (
        "a10",
        None,
        0,
    )


def test_an_injured_player_is_replaced_and_his_substitute_takes_the_kick():
    stage = scene("h6", OWN_5).send(*FOULED, BADLY_HURT, by(4, OWN_5), NO_CARD, 50)

    assert (stage.lineup()[6], stage.the(FreeKickAwarded).player) == ("hmf", "hmf")


def test_an_injured_keeper_is_replaced_by_the_other_keeper():
    stage = scene("h8", OPP_2, Lane.LEFT).send(CROSS, face(CHARTS.cross, result="corner"))

    stage.roll(face(CHARTS.corner, result="concede_foul"), BADLY_HURT, 50, NO_CARD, 50)

    assert (stage.the(FoulCommitted).side, stage.lineup(AWAY)[0]) == (HOME, "agk")


def test_an_injured_player_is_replaced_as_his_manager_had_ordered():
    stage = scene("h6", OWN_5).send(Substitute("h6", "hfw2"), side=HOME)

    stage.send(*FOULED, BADLY_HURT, by(4, OWN_5), NO_CARD, 50)

    assert (stage.lineup()[6], stage.team().substitutions) == ("hfw2", 1)


def test_an_outfielder_who_comes_on_in_goal_has_a_gk_number_of_0():
    stage = scene("h8", OPP_2, Lane.LEFT)
    stage.change_team(AWAY, bench=stage.team(AWAY).bench[1:]).send(CROSS, face(CHARTS.cross, result="corner"))

    stage.roll(face(CHARTS.corner, result="concede_foul"), BADLY_HURT, 50, NO_CARD, 50)

    ratings = stage.team(AWAY).ratings
    assert (stage.lineup(AWAY)[0], ratings.keeper, ratings.defence) == ("adf", 0, (-10,) * 5)


def test_an_injured_player_who_cannot_be_replaced_costs_what_a_red_card_does():
    stage = scene("h6", OWN_5, substitutes=0).send(*FOULED, BADLY_HURT, by(4, OWN_5), NO_CARD)

    assert stage.the(PlayerWithdrawn) == PlayerWithdrawn(HOME, "h6")
    assert (stage.team().ratings.defence, stage.team().ratings.keeper) == ((-6,) * 5, -17)
    assert stage.the(FreeKickAwarded).player == "h5"


def test_a_side_under_seven_players_forfeits():
    stage = scene("h6", OPP_2)
    for slot in (1, 2, 3, 4):
        stage.ball_with("h6", OPP_2).change(examined=()).send(*FOULED, UNHURT, by(slot, OPP_2), 100)
    assert stage.result is None

    stage.ball_with("h6", OPP_2).send(*FOULED, by(5, OPP_2), 100)

    assert stage.result == Result(HOME, Reason.FORFEIT)
