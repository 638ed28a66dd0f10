"""What an AI must leave alone when it stands in for a manager."""

from collections.abc import Sequence

from touchline.domain.eleven_a_side.model.commands import (
    ChangeFormation,
    SetMarking,
    SetPlan,
    SubmitTeamSheet,
    Substitute,
    needed_on_the_bench,
    needed_on_the_pitch,
)
from touchline.domain.eleven_a_side.model.state import InPlay, State
from touchline.domain.match.model.commands import Command
from touchline.domain.match.model.sides import Side

_KEPT_FOR_AN_INJURY = 1
"""Without this, the next injury would use up the substitution that was left for the plan."""


def undoes(state: State, side: Side, instructions: Sequence[Command], order: Command) -> bool:
    """Whether a stand-in's order would go against the sheet, orders and plans that the manager has given."""
    if not instructions or not isinstance(state, InPlay):
        return False
    planned = (each.do for given in instructions if isinstance(given, SetPlan) for each in given.orders)
    kinds = {type(given) for given in (*instructions, *planned)}
    match order:
        case ChangeFormation():
            return SubmitTeamSheet in kinds or ChangeFormation in kinds
        case SetMarking():
            return SetMarking in kinds
        case Substitute(player_off=off, player_on=on):
            team, plan = state.teams[side], state.plans[side]
            markers = [job.marker for job in team.marking] if SetMarking in kinds else []
            needed = {*needed_on_the_pitch(plan), *needed_on_the_bench(plan), *markers, *team.came_on}
            return off in needed or on in needed or not _has_one_to_spare(state, side)
    return True


def _has_one_to_spare(state: InPlay, side: Side) -> bool:
    planned = set(needed_on_the_bench(state.plans[side]))
    left = state.options.substitutes - state.teams[side].substitutions
    return not planned or left > len(planned) + _KEPT_FOR_AN_INJURY
