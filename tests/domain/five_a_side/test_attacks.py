import pytest

from tests.domain.five_a_side.stories import LOSS, STRIKER_ON_DEFENDER, TIE, WIN, attack, keeper, outfielder
from touchline.domain.five_a_side.model.events import AttackEnded, Effort, Ending, HeadToHeadRolled, Verdict
from touchline.domain.football.events import GoalScored
from touchline.domain.match.model.sides import AWAY, HOME, SIDES, Pair

UNEQUAL = (
    outfielder("home-S", skill=8, tackling=1, shooting=2),
    outfielder("away-D", skill=1, tackling=3, shooting=1),
    keeper("away-GK", saving=7),
)


@pytest.mark.parametrize(
    ("face", "position"), list(enumerate(["S", "S", "S", "ML", "ML", "MR", "MR", "D"], 1))
)
def test_the_white_d8_selects_the_attacker(face, position):
    assert attack(AWAY).roll(face, 1)[0].attacker == f"away-{position}"


@pytest.mark.parametrize(
    ("face", "position"), list(enumerate(["D", "D", "D", "ML", "ML", "MR", "MR", "S"], 1))
)
def test_the_red_d8_selects_the_defender(face, position):
    assert attack(AWAY).roll(1, face)[0].defender == f"home-{position}"


@pytest.mark.parametrize(("die", "verdict"), [(4, Verdict.LOST), (5, Verdict.FOUL), (6, Verdict.WON)])
def test_a_duel_is_skill_against_tackling_each_with_a_d12(die, verdict):
    story = attack(players=UNEQUAL)
    story.roll(*STRIKER_ON_DEFENDER, die, 10)

    duel = story.last(HeadToHeadRolled)
    assert (duel.attack, duel.defence) == (Effort("home-S", 8, 0, die), Effort("away-D", 3, 0, 10))
    assert duel.verdict is verdict


def test_a_lost_duel_ends_the_attack():
    assert attack().roll(*STRIKER_ON_DEFENDER, *LOSS)[-1] == AttackEnded(HOME, Ending.STOPPED)


def test_without_the_referee_a_tied_duel_goes_to_the_defender():
    assert attack(referee=False).roll(*STRIKER_ON_DEFENDER, *TIE)[-1] == AttackEnded(HOME, Ending.STOPPED)


@pytest.mark.parametrize(("die", "ending"), [(7, Ending.SAVED), (8, Ending.SAVED), (9, Ending.GOAL)])
def test_a_shot_is_shooting_against_saving_and_a_tie_is_saved(die, ending):
    story = attack(players=UNEQUAL)
    story.roll(*STRIKER_ON_DEFENDER, *WIN, die, 3)

    shot = story.last(HeadToHeadRolled)
    assert (shot.attack, shot.defence) == (Effort("home-S", 2, 0, die), Effort("away-GK", 7, 0, 3))
    assert story.events[-1] == AttackEnded(HOME, ending)


@pytest.mark.parametrize("side", SIDES)
def test_a_goal_is_the_attackers_and_raises_his_sides_score(side):
    story = attack(side)
    story.roll(4, 1, *WIN, *WIN)

    assert story.all(GoalScored) == [GoalScored(side, f"{side}-ML")]
    assert story.game.score == Pair(0, 0).put(side, 1)


def test_a_roll_records_the_chance_that_the_attacker_had():
    story = attack(players=UNEQUAL)
    story.roll(*STRIKER_ON_DEFENDER, *WIN, *WIN)

    # Five ahead he fails on 1 + 2 + … + 7 = 28 of the 144 rolls; five behind he wins on 21.
    assert [roll.chance for roll in story.all(HeadToHeadRolled)] == [8056, 1458]
