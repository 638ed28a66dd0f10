import pytest

from tests.domain.five_a_side.stories import (
    DIRECT,
    GALEANO,
    LOSS,
    NO_CARD,
    RULES,
    STRIKER_ON_DEFENDER,
    TIE,
    WIN,
    Story,
    attack,
    face_up,
    first_five,
    hand,
)
from tests.support.table import ADA
from touchline.domain.five_a_side.model.boost_piles import FaceUpDeck
from touchline.domain.five_a_side.model.commands import Pass, PlayBoost
from touchline.domain.five_a_side.model.events import AttackEnded, BoostTurned, BoostUsed, Ending, Fate
from touchline.domain.five_a_side.model.state import BetweenAttacks, DealingBoosts
from touchline.domain.match.model.sides import AWAY, HOME, Pair

LUCK = PlayBoost("luck")


def turning(deck):
    return attack(home=deck).given(phase=BetweenAttacks())


def choice(story):
    """Galeano is at home throughout."""
    return story.choice_of("galeano", HOME) if HOME in story.asked else None


def last_attack(side, *faces, **setting):
    story = attack(side, attacks_left=0, **{"home": face_up(set_aside="luck")} | setting)
    story.roll(*STRIKER_ON_DEFENDER, *faces)
    return story


def test_his_top_card_is_face_up_for_all_and_the_rest_are_hidden_even_from_him():
    story = turning(face_up("skill-2", "saving-3", "luck"))

    assert story.roll(2) == [BoostTurned(HOME, "saving-3", Fate.ACTIVE)]
    for viewer in (HOME, AWAY, None):
        team = story.view(viewer).teams.home
        assert (team.active_boost, team.boosts_held, team.hand) == ("saving-3", 3, None)


@pytest.mark.parametrize(
    ("card", "attacker", "faces"),
    [("skill-2", HOME, ()), ("tackling-2", AWAY, ()), ("shooting-2", HOME, WIN), ("saving-2", AWAY, WIN)],
)
def test_he_plays_the_active_card_at_the_first_roll_that_it_fits(card, attacker, faces):
    story = attack(attacker, home=face_up(active=card))
    story.roll(*STRIKER_ON_DEFENDER, *faces)

    assert choice(story) == PlayBoost(card)


def test_a_card_that_does_not_fit_holds_up_those_beneath_it():
    story = attack(home=face_up("skill-4", active="saving-2"))

    assert story.roll(*STRIKER_ON_DEFENDER, *LOSS)[-1] == AttackEnded(HOME, Ending.STOPPED)
    assert story.view().teams.home.active_boost == "saving-2"


def test_the_next_card_is_turned_at_once_and_may_be_used_in_the_same_attack():
    story = attack(home=face_up("shooting-3", active="skill-2"))
    story.roll(*STRIKER_ON_DEFENDER)

    events = story.send(HOME, choice(story), 1, *WIN)
    assert events[:2] == [BoostUsed(HOME, "skill-2"), BoostTurned(HOME, "shooting-3", Fate.ACTIVE)]
    assert choice(story) == PlayBoost("shooting-3")


def test_he_does_not_play_two_rating_boosts_on_one_roll():
    story = attack(home=face_up("skill-3", active="skill-2"))
    story.roll(*STRIKER_ON_DEFENDER)

    assert story.send(HOME, choice(story), 1, 1, 12)[-1] == AttackEnded(HOME, Ending.STOPPED)


def test_the_first_luck_is_set_aside_and_team_shape_and_further_luck_are_discarded():
    story = turning(face_up("luck", "team-shape", "luck", "skill-2"))

    fates = [turned.fate for turned in story.roll(1, 1, 1, 1)]
    assert fates == [Fate.SET_ASIDE, Fate.DISCARDED, Fate.DISCARDED, Fate.ACTIVE]
    assert (story.view().teams.home.set_aside, story.view().discards) == ("luck", ("team-shape", "luck"))


def test_he_keeps_his_luck_until_the_last_attack():
    story = attack(home=face_up(set_aside="luck"), attacks_left=1)

    assert story.roll(*STRIKER_ON_DEFENDER, *LOSS)[-1] == AttackEnded(HOME, Ending.STOPPED)


@pytest.mark.parametrize(("attacker", "faces"), [(HOME, LOSS), (AWAY, WIN), (AWAY, TIE)])
def test_he_uses_it_when_the_last_attacks_first_roll_goes_against_him_whoever_attacks(attacker, faces):
    assert choice(last_attack(attacker, *faces)) == LUCK


def test_he_does_not_use_it_on_a_roll_that_went_his_way():
    assert last_attack(AWAY, *LOSS).view().teams.home.set_aside == "luck"


def test_he_does_not_use_it_on_the_second_head_to_head():
    assert last_attack(HOME, *WIN, *LOSS).all(AttackEnded) == [AttackEnded(HOME, Ending.SAVED)]


def test_a_free_kick_is_a_second_head_to_head():
    story = last_attack(HOME, *TIE, NO_CARD, DIRECT, *LOSS)

    assert story.all(AttackEnded) == [AttackEnded(HOME, Ending.SAVED)]


def test_he_answers_a_reroll_that_turns_the_first_head_to_head_against_him():
    story = last_attack(AWAY, *LOSS, away=hand("luck"))
    story.send(AWAY, LUCK, 12)

    assert choice(story) == LUCK


def test_a_50_50_is_no_head_to_head_so_the_shot_after_it_is_the_first():
    story = attack(home=face_up(set_aside="luck"), attacks_left=0).team(AWAY, lineup=first_five(AWAY, D=None))
    story.roll(*STRIKER_ON_DEFENDER, 7, *LOSS)

    assert choice(story) == LUCK


def test_luck_turned_up_during_that_head_to_head_is_in_time():
    story = last_attack(HOME, home=face_up("luck", active="skill-2"))
    story.send(HOME, choice(story), 1, 1, 12)

    assert choice(story) == LUCK


def test_using_his_luck_leaves_the_active_card_where_it_is():
    story = last_attack(HOME, *LOSS, home=face_up(active="saving-2", set_aside="luck"))
    story.send(HOME, LUCK, 1)

    team = story.view().teams.home
    assert (team.active_boost, team.set_aside) == ("saving-2", None)


def test_unused_cards_carry_over_with_the_one_set_aside():
    deck = face_up("skill-2", active="saving-2", set_aside="luck")
    story = last_attack(AWAY, *LOSS, home=deck)

    assert (story.game.half, story.game.teams.home.boosts) == (2, deck)


def test_second_half_cards_go_under_the_deck():
    story = attack(home=face_up("saving-2")).team(HOME, boosts_owed=2)
    story.given(half=2, phase=DealingBoosts(HOME), boost_deck=("skill-4", "skill-3")).roll(1, 1)

    with pytest.raises(AssertionError, match="a d1 cannot show 2"):
        story.roll(2)
    assert story.roll(1) == [BoostTurned(HOME, "saving-2", Fate.ACTIVE)]
    assert story.game.teams.home.boosts.played("saving-2").to_turn() == ("skill-4", "skill-3")


def test_only_a_seat_that_is_his_from_the_start_has_a_face_up_deck():
    game = Story(GALEANO, ADA).game
    swapped = RULES.reseat(game, Pair(ADA, GALEANO))

    assert (type(game.teams.home.boosts), game.teams.away.boosts) == (FaceUpDeck, hand())
    assert (swapped.teams.home.boosts, swapped.teams.away.boosts) == (hand(), hand())
    assert RULES.reseat(game, Pair(GALEANO, ADA)) == game


def test_whoever_takes_over_his_seat_picks_up_all_his_cards():
    story = Story(GALEANO).team(HOME, boosts=face_up("skill-2", active="saving-2", set_aside="luck"))

    assert sorted(RULES.reseat(story.game, Pair(ADA, ADA)).teams.home.boosts.cards) == [
        "luck",
        "saving-2",
        "skill-2",
    ]


def test_standing_in_he_plays_the_first_rating_boost_in_the_hand_that_fits():
    story = attack(home=hand("saving-4", "skill-2", "skill-4"))
    story.roll(*STRIKER_ON_DEFENDER)

    assert choice(story) == PlayBoost("skill-2")


def test_standing_in_he_never_plays_team_shape():
    assert choice(last_attack(HOME, home=hand("team-shape"))) == Pass()


@pytest.mark.parametrize(
    ("attacks_left", "faces", "command"), [(1, LOSS, Pass()), (0, LOSS, LUCK), (0, (*WIN, *LOSS), Pass())]
)
def test_standing_in_he_saves_luck_for_the_same_moment(attacks_left, faces, command):
    story = attack(home=hand("luck"), attacks_left=attacks_left)
    story.roll(*STRIKER_ON_DEFENDER, *faces)

    assert choice(story) == command


def test_standing_in_he_passes_when_asked_with_nothing_that_fits():
    assert choice(last_attack(HOME, home=hand("saving-2"), ask_always=True)) == Pass()
