import pytest

from tests.domain.five_a_side.stories import GALEANO, Story, keeper, outfielder
from touchline.domain.five_a_side.model.state import ChoosingTactics
from touchline.domain.football.discipline import Conduct
from touchline.domain.match.model.sides import HOME

TACTICS = ("sit-deep", "direct", "possession", "wing-play")


def team_talk(*counts):
    """A squad with so many specialists in each of TACTICS. The keeper is the first of them."""

    def icons(number):
        return [tactic for tactic, count in zip(TACTICS, counts, strict=False) if number < count]

    squad = [keeper("p0", tactics=icons(0)), *(outfielder(f"p{n}", tactics=icons(n)) for n in range(1, 8))]
    return Story(GALEANO, GALEANO).squads(squad).given(phase=ChoosingTactics())


def assert_draws_evenly_from(story, tactics):
    drawn = [story.choice_of("galeano", HOME, face).tactic for face in range(1, len(tactics) + 1)]

    assert sorted(drawn) == sorted(tactics)
    with pytest.raises(AssertionError, match=f"a d{len(tactics)} cannot show"):
        story.choice_of("galeano", HOME, len(tactics) + 1)


@pytest.mark.parametrize(
    ("counts", "best"),
    [((5, 4, 3), 2), ((5, 4, 4, 3), 3), ((5, 5, 4), 2), ((5, 5, 5, 4), 3), ((5, 2, 2, 2), 4)],
)
def test_he_draws_from_his_top_two_and_any_that_tie_with_the_second(counts, best):
    assert_draws_evenly_from(team_talk(*counts), TACTICS[:best])


def test_keepers_count():
    assert_draws_evenly_from(team_talk(1, 1), TACTICS[:2])


def test_reserves_count():
    assert_draws_evenly_from(team_talk(8, 7, 6), TACTICS[:2])


def test_a_player_sent_off_does_not_count():
    story = team_talk(5, 4, 3).given(conduct=Conduct(sent_off=("p3",)))

    assert_draws_evenly_from(story, TACTICS[:3])
