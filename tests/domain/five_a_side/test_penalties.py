"""The kicks of a shoot-out."""

import pytest

from tests.support.dice import ScriptedDice
from tests.support.exports import at_the_spot, hosted
from touchline.domain.five_a_side.ruleset import FIVE_A_SIDE as RULES
from touchline.domain.football.events import KickResult
from touchline.domain.match.interface.ruleset import Move
from touchline.domain.match.model.sides import SIDES
from touchline.domain.refusals import Malformed


def test_the_keeper_does_not_kick():
    state = at_the_spot(RULES.id).view().state
    for side in SIDES:
        outfielders = {
            player for place, player in state.teams[side].lineup.items() if player and place != "GK"
        }

        assert {kicker.player for kicker in state.shoot_out.kickers[side]} == outfielders


@pytest.mark.parametrize(("lead", "result"), [(1, KickResult.SCORED), (0, KickResult.SAVED)])
def test_a_kick_is_shooting_against_saving_and_a_tie_is_the_keepers(lead, result):
    game = at_the_spot(RULES.id).match.game
    for side in SIDES:
        (named,) = RULES.decide(game, Move(side, RULES.choices(game, side).actions[0]), ScriptedDice())
        game = RULES.evolve(game, named)
    side = game.shoot_out.first
    kicker, keeper = game.deck.player[game.shoot_out.orders[side][0]], game.teams[side.opponent].keeper

    (kick,) = RULES.advance(game, ScriptedDice(6 + lead, 6 + kicker.shooting - keeper.saving))

    assert (kick.player, kick.keeper, kick.result) == (kicker.id, keeper.id, result)
    assert RULES.prompts(RULES.evolve(game, kick)) == ()


def test_there_is_no_extra_time():
    with pytest.raises(Malformed, match="Five-a-side has no extra time"):
        hosted(RULES, options={"tiebreak": "extra_time"})
