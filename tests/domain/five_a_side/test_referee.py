import pytest

from tests.domain.five_a_side.stories import (
    DIRECT,
    INDIRECT,
    NO_CARD,
    STRIKER_ON_DEFENDER,
    TIE,
    WIN,
    attack,
    first_five,
    hand,
)
from touchline.domain.five_a_side.model.commands import PlayBoost
from touchline.domain.five_a_side.model.events import (
    AttackEnded,
    Contest,
    Ending,
    FreeKickRolled,
    HeadToHeadStarted,
    PlayersSelected,
    UnopposedRunRolled,
)
from touchline.domain.football.discipline import Conduct
from touchline.domain.football.events import Card, CardShown, FoulCommitted, GoalScored
from touchline.domain.match.model.sides import AWAY, HOME
from touchline.domain.match.model.terms import Reason, Result

FOUL = (*STRIKER_ON_DEFENDER, *TIE)
RED = 100


def short_of(side, *positions, **setting):
    story = attack(**setting).team(side, lineup=first_five(side, **dict.fromkeys(positions)))
    return story.given(conduct=Conduct(sent_off=tuple(f"{side}-{position}" for position in positions)))


def test_a_tied_duel_is_a_foul_by_the_defender():
    assert attack().roll(*FOUL, NO_CARD)[-1] == FoulCommitted(AWAY, "away-D", "home-S", NO_CARD)


@pytest.mark.parametrize(
    ("offender", "roll", "cards"),
    [
        (HOME, 19, [Card.YELLOW]),
        (HOME, 20, []),
        (HOME, 99, []),
        (HOME, 100, [Card.RED]),
        (AWAY, 24, [Card.YELLOW]),
        (AWAY, 25, []),
        (AWAY, 98, []),
        (AWAY, 99, [Card.RED]),
    ],
)
def test_the_card_check_uses_the_offenders_numbers(offender, roll, cards):
    story = attack(offender.opponent)
    story.roll(*FOUL, roll)

    assert story.all(CardShown) == [CardShown(offender, f"{offender}-D", card) for card in cards]


@pytest.mark.parametrize(("roll", "sent_off"), [(10, ("away-D",)), (11, ())])
def test_a_booked_player_is_sent_off_on_1_to_10(roll, sent_off):
    story = attack()
    story.roll(*FOUL, 24, INDIRECT, *FOUL, roll)

    assert (story.view().booked, story.view().sent_off) == (("away-D",), sent_off)
    assert len(story.all(CardShown)) == 1 + len(sent_off)


def test_on_55_the_free_kick_is_direct_and_the_fouled_player_shoots():
    story = attack()
    story.roll(4, 1, *TIE, NO_CARD, 55, *WIN)

    assert story.last(FreeKickRolled) == FreeKickRolled(HOME, 55, direct=True)
    assert story.last(GoalScored) == GoalScored(HOME, "home-ML")


def test_on_56_it_is_indirect_and_the_same_attack_selects_again():
    story = attack(attacks_left=3)
    story.roll(*FOUL, NO_CARD, 56, 6, 4)

    assert story.last(FreeKickRolled) == FreeKickRolled(HOME, 56, direct=False)
    assert (story.last(PlayersSelected).attacker, story.last(PlayersSelected).defender) == (
        "home-MR",
        "away-ML",
    )
    assert story.game.attacks_left == 3


def test_a_direct_free_kick_takes_boosts_like_any_shot():
    story = attack(home=hand("shooting-2"))
    story.roll(*FOUL, NO_CARD, DIRECT)

    assert story.send(HOME, PlayBoost("shooting-2"), *TIE)[-1] == AttackEnded(HOME, Ending.GOAL)


def test_a_player_sent_off_leaves_his_position_empty():
    story = attack()
    story.roll(*FOUL, RED)

    assert story.view().teams.away.lineup == first_five(AWAY, D=None)


def test_a_booked_player_stays_on():
    story = attack()
    story.roll(*FOUL, 1)

    assert story.view().teams.away.lineup == first_five(AWAY)


def test_the_white_d8_is_rolled_until_it_names_a_player():
    selected = short_of(HOME, "S", "ML").roll(1, 4, 3, 6, 1)[0]

    assert (selected.white_rolls, selected.attacker, selected.red_rolls) == ((1, 4, 3, 6), "home-MR", (1,))


def test_so_is_a_team_shape_reroll_of_it():
    story = short_of(HOME, "S", home=hand("team-shape"))
    story.roll(8, 1)

    assert story.send(HOME, PlayBoost("team-shape"), 1, 4)[1].attacker == "home-ML"


def test_against_an_empty_position_6_loses_the_ball_with_no_boosts_and_no_foul():
    story = short_of(AWAY, "D", home=hand("skill-4", "luck"), away=hand("tackling-4", "luck"))

    assert story.roll(*STRIKER_ON_DEFENDER, 6)[1:] == [
        UnopposedRunRolled(HOME, "home-S", 6, through=False),
        AttackEnded(HOME, Ending.STOPPED),
    ]


def test_against_an_empty_position_7_goes_through_to_a_shot():
    story = short_of(AWAY, "D", away=hand("luck"))
    story.roll(*STRIKER_ON_DEFENDER, 7)

    assert [started.contest for started in story.all(HeadToHeadStarted)] == [Contest.SHOT]


def test_the_defender_may_reroll_a_red_d8_that_names_an_empty_position():
    story = short_of(AWAY, "D", away=hand("team-shape"))
    story.roll(*STRIKER_ON_DEFENDER)

    assert story.send(AWAY, PlayBoost("team-shape"), 4)[1].defender == "away-ML"


def test_a_side_with_two_outfielders_plays_on():
    story = short_of(AWAY, "S")
    story.roll(*FOUL, RED, DIRECT)

    assert story.result is None


def test_a_side_left_with_one_outfielder_forfeits_at_once():
    story = short_of(AWAY, "S", "MR")

    assert story.roll(*FOUL, RED)[-1] == CardShown(AWAY, "away-D", Card.RED)
    assert story.result == Result(HOME, Reason.FORFEIT)
