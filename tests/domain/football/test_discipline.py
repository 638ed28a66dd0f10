import pytest

from tests.support.dice import ScriptedDice
from touchline.domain.five_a_side.pack.deck import built_in_decks
from touchline.domain.football.discipline import Conduct, Offence, is_direct, punish
from touchline.domain.football.events import Card, CardShown, FoulCommitted
from touchline.domain.match.model.sides import AWAY, HOME

PRINTED = built_in_decks()["standard"].content.referee
D100 = range(1, 101)


def check(side, roll, *booked, neutral=False):
    return punish(
        Offence(side, "hacker", "winger"), PRINTED, Conduct(booked), ScriptedDice(roll), neutral=neutral
    )


def cards(side, *booked, neutral=False):
    """The card for each face of the d100, or None."""
    shown = (check(side, roll, *booked, neutral=neutral)[1:] for roll in D100)
    return [events[0].card if events else None for events in shown]


def test_at_home_yellow_is_1_to_19_and_red_is_00():
    assert cards(HOME) == [Card.YELLOW] * 19 + [None] * 80 + [Card.RED]


def test_away_yellow_is_1_to_24_and_red_is_99_to_00():
    assert cards(AWAY) == [Card.YELLOW] * 24 + [None] * 74 + [Card.RED] * 2


@pytest.mark.parametrize(("side", "reds"), [(HOME, 1), (AWAY, 2)])
def test_a_booked_player_gets_his_second_only_on_1_to_10_and_can_still_see_a_straight_red(side, reds):
    assert cards(side, "hacker") == [Card.SECOND_YELLOW] * 10 + [None] * (90 - reds) + [Card.RED] * reds


def test_a_team_mates_booking_does_not_count():
    assert cards(HOME, "somebody else") == cards(HOME)


def test_at_a_neutral_venue_the_away_side_has_the_home_numbers():
    assert cards(AWAY, neutral=True) == cards(HOME)


def test_the_foul_comes_before_its_one_card():
    assert check(AWAY, 7) == [
        FoulCommitted(AWAY, "hacker", "winger", 7),
        CardShown(AWAY, "hacker", Card.YELLOW),
    ]


def test_a_free_kick_is_direct_on_1_to_55():
    assert [is_direct(PRINTED, roll) for roll in D100] == [True] * 55 + [False] * 45


@pytest.mark.parametrize(
    ("card", "conduct"),
    [
        (Card.YELLOW, Conduct(("old", "new"), ("gone",))),
        (Card.SECOND_YELLOW, Conduct(("old",), ("gone", "new"))),
        (Card.RED, Conduct(("old",), ("gone", "new"))),
    ],
)
def test_a_yellow_books_and_the_other_cards_send_off(card, conduct):
    assert Conduct(("old",), ("gone",)).after(CardShown(HOME, "new", card)) == conduct
