"""Random sheets and plans for eleven-a-side, and what a stand-in made of them."""

import random
from collections import Counter

from tests.support.table import Table
from touchline.domain.eleven_a_side.model import events
from touchline.domain.eleven_a_side.model.commands import (
    ChangeFormation,
    Condition,
    Marking,
    PlannedOrder,
    ScoreState,
    SetMarking,
    SetPlan,
    Substitute,
)
from touchline.domain.eleven_a_side.pack.cards import Role
from touchline.domain.eleven_a_side.ruleset import ELEVEN_A_SIDE
from touchline.domain.match.model.commands import Delegate
from touchline.domain.match.model.events import By, CommandAccepted
from touchline.domain.match.model.sides import AWAY, HOME, SIDES


def random_plan(dice, table, side, sheet):
    teams = table.match.game.teams
    ours, theirs = (
        [card.id for card in teams[each].bench if card.position is not Role.KEEPER]
        for each in (side, side.opponent)
    )
    starters = [player for player in ours if player in sheet.lineup.values()]
    bench = [player for player in ours if player not in starters]
    marker, *going_off = dice.sample(starters, dice.randint(1, 5))
    orders = [*map(Substitute, going_off, dice.sample(bench, len(going_off)))]
    orders += [ChangeFormation(dice.choice(sorted(table.pack.content.formations)))] * dice.randint(0, 1)
    orders += [SetMarking((Marking(marker, dice.choice(theirs)),))] * dice.randint(0, 1)
    scores = [None, None, *ScoreState]
    return SetPlan(
        tuple(PlannedOrder(Condition(dice.randint(0, 88), dice.choice(scores)), order) for order in orders)
    )


def delegated_with_plans(seed, ai="coach"):
    """A finished match, in which each side handed in a sheet and a plan, and left the rest to the AI."""
    dice, table = random.Random(seed), Table(ELEVEN_A_SIDE, seed=f"plans/{seed}")
    sheets = {side: dice.choice(table.actions(side)) for side in SIDES}
    plans = {side: random_plan(dice, table, side, sheets[side]) for side in SIDES}
    for commands in (plans, sheets, dict.fromkeys((HOME, AWAY), Delegate(ai=ai))):
        for side in SIDES:
            table.send(side, commands[side])
    return table, plans


def account_of(table, plans):
    """Counts the planned orders that were `given` and that `lapsed`, and what the stand-in has `undone`."""
    counts = Counter()
    for side in SIDES:
        own = [event for event in table.events if getattr(event, "side", None) is side]
        planned, his = [each.do for each in plans[side].orders], []
        for event in own:
            match event:
                case CommandAccepted(by=By.AI, command=Substitute() as change):
                    his += [change.player_off, change.player_on]
                    counts["substitutions"] += 1
                case CommandAccepted(by=By.AI, command=ChangeFormation()):
                    counts["undone"] += 1
                case CommandAccepted(by=By.AI, command=SetMarking()):
                    counts["undone"] += any(isinstance(order, SetMarking) for order in planned)
                case events.OrderGiven(when=Condition()):
                    counts["given"] += 1
                case events.OrderLapsed(order=order) if order in planned:
                    used_up = event.reason == "no_substitutes_left" and bool(his)
                    counts["lapsed"] += 1
                    counts["undone"] += used_up or any(player in his for player in _named(order))
    return counts


def _named(order):
    if isinstance(order, Substitute):
        return [order.player_off, order.player_on]
    return [job.marker for job in order.marking]
