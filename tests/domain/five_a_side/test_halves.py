import pytest

from tests.domain.five_a_side.stories import LOSS, STRIKER_ON_DEFENDER, attack, hand
from touchline.domain.five_a_side.model.events import AttackStarted, BoostDealt, BoostsReshuffled
from touchline.domain.five_a_side.model.state import BetweenAttacks, DealingBoosts
from touchline.domain.football.events import HalfEnded, HalfStarted
from touchline.domain.match.model.sides import AWAY, HOME, Pair
from touchline.domain.match.model.terms import Reason, Result


def dealing(home, away, deck, discards=()):
    story = attack().team(HOME, boosts_owed=home).team(AWAY, boosts_owed=away)
    return story.given(phase=DealingBoosts(HOME), boost_deck=deck, discards=discards)


def event_deck(home, away):
    return attack(attacks_left=home).team(AWAY, attacks_left=away).given(phase=BetweenAttacks())


def test_boosts_are_dealt_in_turn_home_first_each_from_the_cards_that_remain():
    story = dealing(1, 3, ("skill-2", "skill-3", "skill-4", "luck", "saving-2"))

    assert story.roll(2, 2, 3, 1) == [
        BoostDealt(HOME, "skill-3"),
        BoostDealt(AWAY, "skill-4"),
        BoostDealt(AWAY, "saving-2"),
        BoostDealt(AWAY, "skill-2"),
        HalfStarted(1),
    ]
    assert story.game.boost_deck == ("luck",)


def test_a_hand_is_secret_but_its_size_is_not():
    story = dealing(1, 0, ("luck",))
    story.roll(1)

    seen = [story.view(side).teams.home for side in (HOME, AWAY, None)]
    assert [(team.hand, team.boosts_held) for team in seen] == [(("luck",), 1), (None, 1), (None, 1)]


def test_an_empty_boost_deck_is_refilled_from_the_discards():
    story = dealing(1, 1, ("luck",), discards=("skill-2", "skill-3"))

    assert story.roll(1, 2)[1:3] == [BoostsReshuffled(2), BoostDealt(AWAY, "skill-3")]
    assert (story.game.boost_deck, story.game.discards) == (("skill-2",), ())


def test_the_discards_stay_where_they_are_while_no_card_is_owed():
    assert dealing(1, 0, ("luck",), discards=("skill-2",)).roll(1)[1:] == [HalfStarted(1)]


def test_with_no_discards_either_no_card_is_dealt():
    assert dealing(2, 2, ("luck",)).roll(1) == [BoostDealt(HOME, "luck"), HalfStarted(1)]


@pytest.mark.parametrize(("card", "side"), [(1, HOME), (2, HOME), (3, AWAY), (5, AWAY)])
def test_the_event_card_is_drawn_from_both_sides_remaining_attacks(card, side):
    story = event_deck(home=2, away=3)

    assert story.roll(card) == [AttackStarted(side)]
    assert story.view().teams[side].attacks_left == {HOME: 1, AWAY: 2}[side]


def test_the_half_ends_with_its_event_deck():
    story = event_deck(home=1, away=1)

    story.roll(2, *STRIKER_ON_DEFENDER, *LOSS)
    assert not story.all(HalfEnded)
    assert story.roll(1, *STRIKER_ON_DEFENDER, *LOSS)[-1] == HalfEnded(1, Pair(0, 0))


def test_at_half_time_tactics_and_line_ups_are_chosen_afresh_and_unused_boosts_carry_over():
    story = event_deck(0, 0).team(HOME, boosts=hand("luck"))
    story.roll()

    view = story.view(HOME)
    assert (view.half, view.stage, story.asked) == (2, "tactics", [HOME, AWAY])
    assert (view.teams.home.tactic, view.teams.home.lineup, view.teams.home.hand) == (None, None, ("luck",))


@pytest.mark.parametrize(("score", "winner"), [((2, 1), HOME), ((1, 2), AWAY), ((2, 2), None)])
def test_after_the_second_half_more_goals_wins_and_draws_stand(score, winner):
    story = event_deck(0, 0).given(half=2, score=Pair(*score))

    assert story.roll() == [HalfEnded(2, Pair(*score))]
    assert story.result == Result(winner, Reason.FULL_TIME)
