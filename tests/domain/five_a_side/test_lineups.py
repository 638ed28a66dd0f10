import pytest

from tests.domain.five_a_side.stories import GALEANO, RULES, Story, first_five
from tests.support.table import refused
from touchline.domain.five_a_side.model.commands import SelectLineUp
from touchline.domain.five_a_side.model.state import NamingLineUps
from touchline.domain.football.discipline import Conduct
from touchline.domain.football.events import LineUpSelected, LineUpsRevealed
from touchline.domain.match.model.sides import AWAY, HOME, Pair


def naming(*sent_off):
    story = Story(away=GALEANO).squads().team(HOME, tactic="direct").team(AWAY, tactic="direct")
    return story.given(phase=NamingLineUps(), conduct=Conduct(sent_off=sent_off))


def name(story, **changes):
    return story.send(HOME, SelectLineUp(first_five(HOME, **changes)))


def test_line_ups_are_named_at_once_in_secret_and_then_revealed():
    story = naming()
    assert story.asked == [HOME, AWAY]

    assert name(story) == [LineUpSelected(HOME, first_five(HOME))]
    assert [story.view(side).teams.home.lineup for side in (HOME, AWAY, None)] == [
        first_five(HOME),
        None,
        None,
    ]

    events = story.send(AWAY, SelectLineUp(first_five(AWAY)))
    assert events[1] == LineUpsRevealed(Pair(first_five(HOME), first_five(AWAY)))
    assert story.view().teams.home.lineup == first_five(HOME)


def test_any_outfielder_may_play_anywhere_whether_or_not_it_was_suggested():
    story, changes = naming(), {"GK": "home-GK2", "D": "home-S", "S": "home-spare"}

    assert not RULES.choices(story.game, HOME).exhaustive
    assert SelectLineUp(first_five(HOME, **changes)) not in story.actions(HOME)
    assert name(story, **changes) == [LineUpSelected(HOME, first_five(HOME, **changes))]


@pytest.mark.parametrize(
    ("changes", "code"),
    [
        ({"S": "home-D"}, "player_twice"),
        ({"S": "away-S"}, "not_in_squad"),
        ({"S": "nobody"}, "not_in_squad"),
        ({"S": "home-GK2"}, "out_of_position"),
        ({"GK": "home-sub"}, "out_of_position"),
        ({"GK": None}, "no_keeper"),
        ({"MR": None}, "wrong_number_of_players"),
    ],
)
def test_an_illegal_line_up_is_refused(changes, code):
    with refused(code):
        name(naming(), **changes)


@pytest.mark.parametrize("empty", ["D", "ML", "MR", "S"])
def test_a_player_short_the_manager_chooses_which_outfield_position_stays_empty(empty):
    (selected,) = name(naming("home-sub"), **{empty: None})

    assert selected.lineup[empty] is None


def test_a_player_sent_off_cannot_return():
    with refused("sent_off"):
        name(naming("home-S"), D=None)


def test_a_player_sent_off_cannot_be_replaced():
    with refused("wrong_number_of_players"):
        name(naming("home-S"), S="home-sub")


def test_a_position_left_out_is_empty():
    lineup = {"GK": "home-GK", "D": "home-D", "S": "home-S"}

    (selected,) = naming("home-ML", "home-MR").send(HOME, SelectLineUp(lineup))
    assert selected.lineup == first_five(HOME, ML=None, MR=None)


@pytest.mark.parametrize("sent_off", [("home-S",), ("home-S", "home-D")])
def test_every_suggestion_is_legal_when_short_of_players(sent_off):
    for action in naming(*sent_off).actions(HOME):
        (selected,) = naming(*sent_off).send(HOME, action)

        assert list(selected.lineup.values()).count(None) == len(sent_off)


def test_random_draws_from_every_legal_line_up():
    second_keeper, starters, positions = 2, (5, 1, 1), (4, 2, 1)
    command = naming("home-S").choice_of("random", HOME, second_keeper, *starters, *positions)

    assert command.lineup == {"GK": "home-GK2", "S": "home-spare", "ML": "home-D", "D": "home-ML", "MR": None}
