import pytest

from tests.domain.eleven_a_side.scene import LONG_PASS, OWN_4, PLAIN, RULES, Scene, refusal
from touchline.domain.eleven_a_side.model.commands import SubmitTeamSheet, Substitute
from touchline.domain.eleven_a_side.pack.pitch import SLOT_KEYS
from touchline.domain.eleven_a_side.rules.dugout.team_sheets import teams_for
from touchline.domain.match.model.sides import AWAY, HOME, SIDES, Pair
from touchline.domain.refusals import AgainstTheRules
from touchline.domain.simulation.headless import ai_seat

ELEVEN = {key: f"h{slot}" for slot, key in enumerate(SLOT_KEYS)}


def test_one_sheet_is_suggested_for_each_formation_and_the_teams_own_comes_first():
    choices = RULES.choices(Scene().state, HOME)

    assert not choices.exhaustive
    assert choices.actions[0] == SubmitTeamSheet("4-4-2", ELEVEN)
    assert sorted(sheet.formation for sheet in choices.actions) == [
        "3-5-2",
        "4-2-3-1",
        "4-3-3",
        "4-4-2",
        "5-3-2",
    ]


def test_a_sheet_is_secret_until_both_are_in():
    stage = Scene().send(SubmitTeamSheet("4-3-3", ELEVEN | {"9": "hfw"}), side=HOME)
    assert stage.view(AWAY) == Scene().view(AWAY)
    assert stage.view(HOME).teams.home.lineup[9].id == "hfw"

    stage.send(stage.actions[0], side=AWAY)

    assert stage.story[2:] == ["TacticsRevealed", "LineUpsRevealed", "HalfStarted", "KickedOff"]
    assert (stage.view(AWAY).teams.home.formation, stage.lineup()[9]) == ("4-3-3", "hfw")


@pytest.mark.parametrize(
    ("lineup", "code"),
    [
        (ELEVEN | {"GK": "hfw"}, "no_keeper"),
        (ELEVEN | {"GK": None}, "no_keeper"),
        ({key: player for key, player in ELEVEN.items() if key != "GK"}, "no_keeper"),
        (ELEVEN | {"3": None}, "incomplete_team_sheet"),
        (ELEVEN | {"11": "hfw"}, "incomplete_team_sheet"),
        (ELEVEN | {"3": "a3"}, "not_in_squad"),
        (ELEVEN | {"3": "h2"}, "player_named_twice"),
        (ELEVEN | {"3": "hgk"}, "keeper_out_of_goal"),
    ],
)
def test_a_bad_sheet_is_refused(lineup, code):
    assert refusal(Scene(), SubmitTeamSheet("4-4-2", lineup), HOME).code == code


def test_an_unknown_formation_is_refused():
    assert refusal(Scene(), SubmitTeamSheet("2-3-5", ELEVEN), HOME).code == "unknown_formation"


def test_starting_a_poor_defender_and_replacing_him_gains_nothing():
    stage = Scene(cards={"hdf": {"defence": 1}})
    stage.send(SubmitTeamSheet("4-4-2", ELEVEN | {"2": "hdf"}), side=HOME).send(stage.actions[0], side=AWAY)
    assert (stage.team().ratings.defence[0], stage.team().ratings.keeper) == (-8, -18)

    stage.ball_with("h7", OWN_4).send(Substitute("hdf", "h2"), side=HOME).send(LONG_PASS, 1, 100, 50)

    assert (stage.team().ratings.defence[0], stage.team().ratings.keeper) == (-10, -20)


@pytest.mark.parametrize(
    ("named", "teams"), [((None, None), ("h", "a")), ((None, "h"), ("a", "h")), (("a", None), ("a", "h"))]
)
def test_a_seat_that_names_no_team_gets_the_first_free_one(named, teams):
    found = teams_for(PLAIN, Pair(*(ai_seat("coach", team) for team in named)))

    assert (found.home.id, found.away.id) == teams


def test_player_ids_are_unique_when_a_team_plays_itself():
    teams = teams_for(PLAIN, Pair(ai_seat("coach", "h"), ai_seat("coach", "h")))

    assert len({card.id for side in SIDES for card in teams[side].bench}) == 36


def test_a_fork_cannot_change_the_teams():
    state = Scene().state
    assert RULES.reseat(state, Pair(ai_seat("random", "h"), ai_seat("random"))) == state

    with pytest.raises(AgainstTheRules, match="keeps its teams"):
        RULES.reseat(state, Pair(ai_seat("random", "a"), ai_seat("random")))
