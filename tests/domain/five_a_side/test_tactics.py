import pytest
from msgspec.structs import replace

from tests.domain.five_a_side.stories import DECK, GALEANO, Story, first_five, plain_squad
from tests.support.table import ADA, refused
from touchline.domain.five_a_side.model.commands import ChooseTactic
from touchline.domain.five_a_side.model.events import BonusesEarned
from touchline.domain.five_a_side.model.state import ChoosingTactics, EarningBonuses
from touchline.domain.five_a_side.pack.cards import Tactic
from touchline.domain.football.events import TacticChosen, TacticsRevealed
from touchline.domain.match.model.sides import AWAY, HOME, Pair


def team_talk(home=ADA, away=ADA):
    return Story(home, away).squads().given(phase=ChoosingTactics())


def earned(specialists, rival="possession", attacks=(2, 3, 4, 5, 6, 7), reserves=()):
    """By a side whose tactic gains an attack against Direct and a boost against Sit Deep."""
    tactic = Tactic("test", "Test", "", attacks, (10, 11, 12, 13, 14, 15), "direct", "sit-deep")
    squad = [
        replace(player, tactics=("test",)) if number < specialists or number in reserves else player
        for number, player in enumerate(plain_squad(HOME))
    ]
    story = Story(deck=replace(DECK, tactics=(*DECK.tactics, tactic))).squads(squad)
    story.team(HOME, tactic="test", lineup=first_five(HOME)).team(AWAY, tactic=rival, lineup=first_five(AWAY))
    return story.given(phase=EarningBonuses()).roll()[0]


def test_two_people_choose_at_once_and_both_are_then_revealed():
    story = team_talk()
    assert story.asked == [HOME, AWAY]

    assert story.send(AWAY, ChooseTactic("direct")) == [TacticChosen(AWAY, "direct")]
    assert [story.view(side).teams.away.tactic for side in (AWAY, HOME, None)] == ["direct", None, None]

    assert story.send(HOME, ChooseTactic("sit-deep"))[1:] == [TacticsRevealed(Pair("sit-deep", "direct"))]
    assert story.view().teams.away.tactic == "direct"


@pytest.mark.parametrize(
    ("seats", "first"), [((GALEANO, ADA), AWAY), ((ADA, GALEANO), HOME), ((GALEANO, GALEANO), HOME)]
)
def test_galeano_draws_after_the_other_seat_and_of_two_galeanos_home_draws_first(seats, first):
    story = team_talk(*seats)
    assert story.asked == [first]

    story.send(first, ChooseTactic("direct"))
    assert story.asked == [first.opponent]


def test_an_unknown_tactic_is_refused():
    with refused("unknown_tactic"):
        team_talk().send(HOME, ChooseTactic("park-the-bus"))


@pytest.mark.parametrize("specialists", range(6))
def test_the_player_bonus_goes_by_the_specialists_in_the_line_up_keeper_included(specialists):
    assert earned(specialists) == BonusesEarned(
        HOME, specialists, 2 + specialists, 10 + specialists, False, False
    )


def test_specialists_on_the_bench_earn_nothing():
    assert earned(1, reserves=(5, 6, 7)).specialists == 1


def test_the_versus_bonus_is_an_attack_against_one_rival():
    assert earned(0, rival="direct") == BonusesEarned(HOME, 0, 3, 10, True, False)


def test_the_versus_bonus_is_a_boost_against_another():
    assert earned(0, rival="sit-deep") == BonusesEarned(HOME, 0, 2, 11, False, True)


@pytest.mark.parametrize(
    ("printed", "rival", "attacks"),
    [(0, "possession", 1), (0, "direct", 1), (1, "direct", 2), (8, "direct", 9), (9, "direct", 9)],
)
def test_attacks_stay_within_1_to_9(printed, rival, attacks):
    assert earned(0, rival, attacks=(printed,) * 6).attacks == attacks
