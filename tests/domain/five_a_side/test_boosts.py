import pytest

from tests.domain.five_a_side.stories import (
    LOSS,
    RULES,
    STRIKER_ON_DEFENDER,
    TIE,
    WIN,
    attack,
    face_up,
    hand,
)
from tests.support.table import refused
from touchline.domain.five_a_side.model.commands import Pass, PlayBoost
from touchline.domain.five_a_side.model.events import (
    AttackEnded,
    BoostUsed,
    BoostWithheld,
    Ending,
    HeadToHeadRolled,
    PlayersSelected,
    Verdict,
)
from touchline.domain.football.events import FoulCommitted
from touchline.domain.match.model.sides import AWAY, HOME

LUCK, TEAM_SHAPE = PlayBoost("luck"), PlayBoost("team-shape")


def rolled(*faces, **setting):
    """Home attacks, striker on defender."""
    story = attack(**setting)
    story.roll(*STRIKER_ON_DEFENDER, *faces)
    return story


def test_the_attacker_then_the_defender_may_reroll_his_own_d8_once():
    story = rolled(home=hand("team-shape", "team-shape"), away=hand("team-shape", "team-shape"))

    assert story.asked == [HOME]
    story.send(HOME, TEAM_SHAPE, 4)
    assert story.asked == [AWAY]
    story.send(AWAY, TEAM_SHAPE, 8)

    assert story.asked == []
    assert [(s.attacker, s.defender) for s in story.all(PlayersSelected)] == [
        ("home-S", "away-D"),
        ("home-ML", "away-D"),
        ("home-ML", "away-S"),
    ]


def test_the_attacker_cannot_reroll_his_d8_once_the_defender_has():
    story = rolled(home=hand("team-shape"), away=hand("team-shape"))
    story.send(HOME, Pass())
    story.send(AWAY, TEAM_SHAPE, 8)

    assert story.asked == []


def test_the_attacker_then_the_defender_may_add_one_rating_boost_to_a_duel():
    story = rolled(home=hand("skill-2", "skill-4"), away=hand("tackling-3", "tackling-2"))

    assert story.asked == [HOME]
    assert story.send(HOME, PlayBoost("skill-4")) == [BoostUsed(HOME, "skill-4")]
    assert story.asked == [AWAY]
    story.send(AWAY, PlayBoost("tackling-3"), *TIE)

    duel = story.last(HeadToHeadRolled)
    assert (duel.attack.total, duel.defence.total, duel.verdict) == (15, 14, Verdict.WON)


def test_a_shot_takes_shooting_and_saving_boosts():
    story = rolled(*WIN, home=hand("shooting-2"), away=hand("saving-3"))
    story.send(HOME, PlayBoost("shooting-2"))
    story.send(AWAY, PlayBoost("saving-3"), *WIN)

    shot = story.last(HeadToHeadRolled)
    assert (shot.attack.total, shot.defence.total, shot.verdict) == (14, 14, Verdict.LOST)


def test_a_boost_lasts_for_one_head_to_head_and_is_discarded():
    story = rolled(home=hand("skill-2", "skill-2"))
    story.send(HOME, PlayBoost("skill-2"), *TIE, *TIE)

    assert [roll.attack.boost for roll in story.all(HeadToHeadRolled)] == [2, 0]
    assert (story.view(HOME).teams.home.hand, story.view().discards) == (("skill-2",), ("skill-2",))


def test_passing_keeps_the_card():
    story = rolled(home=hand("skill-2"))

    assert story.send(HOME, Pass()) == [BoostWithheld(HOME)]
    assert story.view(HOME).teams.home.hand == ("skill-2",)


def test_the_actions_are_each_different_card_that_fits_and_a_pass():
    story = rolled(home=hand("skill-2", "luck", "skill-2", "tackling-2", "skill-3"))

    assert story.actions(HOME) == (PlayBoost("skill-2"), PlayBoost("skill-3"), Pass())


@pytest.mark.parametrize(
    ("card", "code"),
    [("skill-4", "boost_not_held"), ("luck", "boost_does_not_fit"), ("tackling-2", "boost_does_not_fit")],
)
def test_a_card_must_be_held_and_must_fit(card, code):
    story = rolled(home=hand("skill-2", "luck", "tackling-2"))

    with refused(code):
        story.send(HOME, PlayBoost(card))


@pytest.mark.parametrize(("faces", "side"), [(LOSS, HOME), (TIE, AWAY), (WIN, AWAY)])
def test_only_the_side_that_a_duel_went_against_may_reroll_and_a_foul_goes_against_the_defender(faces, side):
    assert rolled(*faces, home=hand("luck"), away=hand("luck")).asked == [side]


def test_without_the_referee_a_tied_duel_goes_against_the_attacker():
    assert rolled(*TIE, home=hand("luck"), away=hand("luck"), referee=False).asked == [HOME]


def test_a_tied_shot_goes_against_the_attacker():
    story = rolled(*WIN, home=hand("luck"), away=hand("luck"))
    story.send(AWAY, Pass(), *TIE)

    assert story.asked == [HOME]


def test_luck_rerolls_only_his_own_d12_and_keeps_his_rating_boost():
    story = rolled(home=hand("skill-2", "luck"))
    story.send(HOME, PlayBoost("skill-2"), 1, 9)
    story.send(HOME, LUCK, 8)

    reroll = story.last(HeadToHeadRolled)
    assert (reroll.rerolled, reroll.attack.total, reroll.defence.die) == (HOME, 15, 9)
    assert reroll.verdict is Verdict.WON


def test_a_reroll_that_fails_cannot_be_repeated_or_answered():
    story = rolled(*LOSS, home=hand("luck", "luck"), away=hand("luck"))

    assert story.send(HOME, LUCK, 2)[-1] == AttackEnded(HOME, Ending.STOPPED)


def test_a_reroll_that_turns_the_result_may_be_answered_once():
    story = rolled(*LOSS, home=hand("luck", "luck"), away=hand("luck", "luck"))
    story.send(HOME, LUCK, 9)

    assert story.asked == [AWAY]
    assert story.send(AWAY, LUCK, 10)[-1] == AttackEnded(HOME, Ending.STOPPED)


def test_a_reroll_into_a_tie_turns_the_result_against_the_defender():
    story = rolled(*LOSS, home=hand("luck"), away=hand("luck"))
    story.send(HOME, LUCK, 6)

    assert story.asked == [AWAY]


def test_a_foul_that_is_rerolled_away_never_happened():
    story = rolled(*TIE, away=hand("luck"))

    assert story.send(AWAY, LUCK, 7)[-1] == AttackEnded(HOME, Ending.STOPPED)
    assert not story.all(FoulCommitted)


def test_luck_may_be_played_again_in_the_next_head_to_head():
    story = rolled(*LOSS, home=hand("luck", "luck"))
    story.send(HOME, LUCK, 12, *LOSS)

    assert story.send(HOME, LUCK, 12)[-1] == AttackEnded(HOME, Ending.GOAL)


def test_a_manager_with_no_card_that_fits_is_not_asked():
    story = rolled(
        *WIN, *WIN, home=hand("tackling-2", "saving-2", "luck"), away=hand("skill-2", "shooting-2")
    )

    assert story.events[-1] == AttackEnded(HOME, Ending.GOAL)


def test_ask_always_asks_at_every_window_even_when_no_card_fits():
    story = rolled(home=hand("saving-2"), away=hand("skill-2"), ask_always=True)
    selection, duel, reroll = [(HOME, ()), (AWAY, ())], [(HOME, ()), (AWAY, LOSS)], [(HOME, ())]

    for side, faces in (*selection, *duel, *reroll):
        assert (story.asked, story.actions(side)) == ([side], (Pass(),))
        story.send(side, Pass(), *faces)
    assert story.events[-1] == AttackEnded(HOME, Ending.STOPPED)


def test_ask_always_asks_neither_an_empty_hand_nor_galeano():
    story = rolled(*LOSS, away=face_up(active="skill-2"), ask_always=True)

    assert story.events[-1] == AttackEnded(HOME, Ending.STOPPED)


@pytest.mark.parametrize(
    ("discarded", "rival", "kind"),
    [
        (3, hand(), "team_shape"),
        (4, hand(), "skill"),
        (3, hand("team-shape"), "team_shape"),
        (3, face_up(active="team-shape"), "skill"),
    ],
)
def test_ask_always_skips_a_kind_whose_four_cards_all_lie_face_up(discarded, rival, kind):
    story = attack(home=hand("saving-2"), away=rival, ask_always=True)

    story.given(discards=("team-shape",) * discarded).roll(*STRIKER_ON_DEFENDER)

    assert story.asked == [HOME]
    assert story.view().attack.fitting_boosts.home == kind


def test_hints_give_the_odds_with_and_without_a_rating_boost():
    story = rolled(away=hand("tackling-2"))
    boosted, plain = (RULES.hint(story.game, AWAY, action).odds for action in story.actions(AWAY))

    assert plain == pytest.approx({"win": 66 / 144, "foul": 12 / 144, "lose": 66 / 144}, abs=1e-4)
    assert boosted == pytest.approx({"win": 89 / 144, "foul": 10 / 144, "lose": 45 / 144}, abs=1e-4)


def test_hints_give_the_odds_of_a_reroll_against_the_die_that_stands():
    story = rolled(*WIN, 2, 9, home=hand("luck"))
    rerolled, accepted = (RULES.hint(story.game, HOME, action).odds for action in story.actions(HOME))

    assert (rerolled, accepted) == ({"win": 0.25, "lose": 0.75}, {"win": 0, "lose": 1})
