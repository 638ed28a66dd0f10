"""A sheet and a plan from an earlier match, fitted to the squads of this one."""

from collections.abc import Mapping, Sequence
from contextlib import suppress

from msgspec.structs import replace

from touchline.domain.eleven_a_side.model.commands import (
    Marking,
    Plan,
    PlannedOrder,
    SetMarking,
    SetPlan,
    SubmitTeamSheet,
    Substitute,
    needed_on_the_bench,
)
from touchline.domain.eleven_a_side.model.state import DressingRooms, State
from touchline.domain.eleven_a_side.model.team import Team
from touchline.domain.eleven_a_side.pack.cards import Footballer
from touchline.domain.eleven_a_side.pack.pitch import SLOT_KEYS
from touchline.domain.eleven_a_side.rules.dugout.plans import set_plan
from touchline.domain.eleven_a_side.rules.dugout.team_sheets import id_in_pack, most_like, sheet_of
from touchline.domain.match.model.commands import Command
from touchline.domain.match.model.secrecy import known
from touchline.domain.match.model.sides import Side
from touchline.domain.refusals import AgainstTheRules

Squad = Mapping[str, Footballer]
"""By the ids that the players have in the pack."""


def carry_over(state: State, side: Side, earlier: Sequence[Command]) -> list[Command]:
    """An absent starter is replaced by whoever is most like him. An order that names him is dropped."""
    if not isinstance(state, DressingRooms):
        return []
    plans = [SetPlan(_plan(state, side, each.orders)) for each in earlier if isinstance(each, SetPlan)]
    plan = plans[-1].orders if plans else state.plans[side]
    sheets = [_sheet(state.teams[side], each, plan) for each in earlier if isinstance(each, SubmitTeamSheet)]
    return [*sheets, *plans]


def _sheet(team: Team, sheet: SubmitTeamSheet, plan: Plan) -> SubmitTeamSheet:
    squad, substitutes = _squad(team), needed_on_the_bench(plan)
    eleven = [squad[id_in_pack(known(sheet.lineup[key]))] for key in SLOT_KEYS]
    for slot, card in enumerate(eleven):
        if card in team.unavailable:
            spare = [other for other in team.bench if other not in eleven]
            unplanned = [other for other in spare if other.id not in substitutes]
            eleven[slot] = most_like(card, unplanned) or most_like(card, spare) or card
    return sheet_of(sheet.formation, eleven)


def _plan(state: DressingRooms, side: Side, plan: Plan) -> Plan:
    ours, theirs, kept = _squad(state.teams[side]), _squad(state.teams[side.opponent]), []
    for planned in plan:
        with suppress(AgainstTheRules):
            set_plan(state, side, (renamed := _renamed(planned, ours, theirs),))
            kept.append(renamed)
    return tuple(kept)


def _renamed(planned: PlannedOrder, ours: Squad, theirs: Squad) -> PlannedOrder:
    """With the ids that its players have in this match."""

    def among(squad: Squad, player: str) -> str:
        card = squad.get(id_in_pack(player))
        return card.id if card else player

    when, order = planned.when, planned.do
    match order:
        case Substitute(player_off=off, player_on=on):
            order = replace(order, player_off=among(ours, off), player_on=among(ours, on))
        case SetMarking(marking=jobs):
            order = SetMarking(tuple(Marking(among(ours, j.marker), among(theirs, j.opponent)) for j in jobs))
    return PlannedOrder(replace(when, booked=when.booked and among({**theirs, **ours}, when.booked)), order)


def _squad(team: Team) -> Squad:
    return {id_in_pack(card.id): card for card in (*team.bench, *team.unavailable)}
