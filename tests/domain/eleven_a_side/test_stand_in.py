"""The stand-in never undoes a manager's orders."""

from collections import Counter

import pytest

from tests.support.plans import account_of, delegated_with_plans
from tests.support.table import Table
from touchline.domain.eleven_a_side.model.commands import Condition, PlannedOrder, SetPlan, Substitute
from touchline.domain.eleven_a_side.model.events import SubstitutionMade
from touchline.domain.eleven_a_side.pack.cards import Role
from touchline.domain.eleven_a_side.ruleset import ELEVEN_A_SIDE
from touchline.domain.match.model.commands import Delegate
from touchline.domain.match.model.sides import HOME, SIDES


@pytest.mark.parametrize("ai", ["coach", "random"])
def test_he_keeps_the_formation_the_marking_and_whoever_a_plan_needs_and_still_uses_his_bench(ai):
    total = Counter()
    for seed in range(8):
        total.update(account_of(*delegated_with_plans(seed, ai)))
    assert total["undone"] == 0
    assert total["given"] > 20
    assert total["substitutions"] > 5


def test_the_sheet_that_he_picks_lets_the_plan_be_carried_out():
    table = Table(ELEVEN_A_SIDE)
    usual = table.actions(HOME)[0].lineup
    squad = [card.id for card in table.match.game.teams.home.bench if card.position is not Role.KEEPER]
    reserve = next(player for player in squad if player not in usual.values())
    table.send(HOME, SetPlan((PlannedOrder(Condition(minute=5), Substitute(reserve, usual["10"])),)))
    for side in SIDES:
        table.send(side, Delegate())
    first = next(made for made in table.events_of(SubstitutionMade) if made.side is HOME)
    assert (first.player_off, first.player_on, first.forced) == (reserve, usual["10"], False)
