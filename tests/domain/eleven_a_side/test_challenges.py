import pytest

from tests.domain.eleven_a_side.scene import (
    FACES,
    KEEP,
    OPP_4,
    OPP_5,
    OWN_3,
    OWN_4,
    UNHURT,
    by_face,
    refusal,
    scene,
    to_slot,
)
from touchline.domain.eleven_a_side.model.commands import Challenge, StandOff
from touchline.domain.eleven_a_side.model.events import ChallengeMade
from touchline.domain.eleven_a_side.pack.pitch import Ball, Lane
from touchline.domain.football.discipline import Conduct
from touchline.domain.football.events import CardShown, FoulCommitted
from touchline.domain.match.interface.ruleset import Prompt
from touchline.domain.match.model.sides import AWAY, HOME


def offered(d100=14, **terms):
    """Home keep the ball on a power rating, and `h6` has it in own 4."""
    return scene("h2", OWN_3, **terms).send(KEEP, 5, d100, 1, to_slot(6, OWN_4))


@pytest.mark.parametrize(("d100", "slots"), [(2, (2, 1)), (14, (4, 3)), (78, (8, 7)), (80, (10, 9))])
def test_an_even_d100_offers_the_slots_x_and_x_minus_1(d100, slots):
    stage = offered(d100)

    assert stage.prompt == Prompt(AWAY, "challenge")
    assert stage.actions == (*(Challenge(f"a{slot}") for slot in slots), StandOff())


def test_an_odd_d100_allows_no_challenge():
    assert offered(15).prompt == Prompt(HOME, "play")


def test_the_side_that_lost_the_contest_is_the_one_that_challenges():
    assert scene("h2", OWN_3).send(KEEP, 5, 14, 100, 50).prompt == Prompt(HOME, "challenge")


@pytest.mark.parametrize(
    ("rating", "takes", "no_effect"), [(5, 50, 94), (4, 40, 90), (3, 30, 85), (2, 20, 80), (1, 10, 75)]
)
def test_the_challenge_table_over_all_faces(rating, takes, no_effect):
    def result(roll):
        stage = offered(cards={"a4": {"defence": rating}}).change(examined=("h6",))
        return stage.send(Challenge("a4"), roll).the(ChallengeMade).result

    assert list(map(result, FACES)) == by_face(
        (1, takes, "takes_ball"),
        (takes + 1, no_effect, "no_effect"),
        (no_effect + 1, 99, "yellow"),
        (100, 100, "red"),
    )


def test_the_challenger_who_wins_has_the_ball_in_that_zone():
    assert offered().send(Challenge("a4"), 30).state.ball == Ball(AWAY, OPP_4, Lane.CENTRE, "a4")


@pytest.mark.parametrize(("command", "faces"), [(Challenge("a4"), [31]), (StandOff(), [])])
def test_otherwise_play_goes_on(command, faces):
    stage = offered().send(command, *faces)

    assert (stage.prompt, stage.state.ball.player) == (Prompt(HOME, "play"), "h6")


def test_a_card_is_a_foul_with_an_injury_check_and_a_free_kick_but_no_card_check():
    stage = offered().send(Challenge("a4"), 86, UNHURT, 2)

    assert stage.story == ["ChallengeMade", "FoulCommitted", "CardShown", "InjuryChecked", "FreeKickAwarded"]
    assert stage.the(FoulCommitted) == FoulCommitted(AWAY, "a4", "h6", None)
    assert stage.spot == (HOME, OPP_5)


def test_a_yellow_for_a_booked_player_sends_him_off():
    stage = offered().change(conduct=Conduct(booked=("a4",))).send(Challenge("a4"), 99, UNHURT)

    assert stage.the(CardShown).card == "second_yellow"
    assert stage.lineup(AWAY)[4] is None


def test_a_d0_may_not_challenge():
    stage = offered(cards={"a4": {"defence": 0}})

    assert stage.actions == (Challenge("a3"), StandOff())
    assert refusal(stage, Challenge("a4")).code == "d0_may_not_challenge"


def test_nobody_is_asked_when_both_are_d0():
    assert offered(cards={"a3": {"defence": 0}, "a4": {"defence": 0}}).prompt == Prompt(HOME, "play")


@pytest.mark.parametrize("player", ["a5", "h4", "nobody"])
def test_no_other_player_may_challenge(player):
    assert refusal(offered(), Challenge(player)).code == "not_placed_to_challenge"


def test_the_odds_are_the_tables():
    assert offered().odds(Challenge("a4")) == {
        "takes_ball": 0.3,
        "no_effect": 0.55,
        "yellow": 0.14,
        "red": 0.01,
    }
