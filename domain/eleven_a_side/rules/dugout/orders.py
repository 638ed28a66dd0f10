"""Orders: given in secret at any time, and carried out in turn at the next stoppage."""

from collections.abc import Sequence

from msgspec.structs import replace

from touchline.domain.eleven_a_side.model.commands import (
    ChangeFormation,
    Order,
    PlannedOrder,
    SetMarking,
    Substitute,
)
from touchline.domain.eleven_a_side.model.events import (
    MarkingChanged,
    OrderGiven,
    OrderLapsed,
    OrdersCancelled,
)
from touchline.domain.eleven_a_side.model.state import InPlay, called
from touchline.domain.eleven_a_side.pack.cards import Role
from touchline.domain.eleven_a_side.pack.pitch import IN_GOAL
from touchline.domain.eleven_a_side.rules.dugout import plans
from touchline.domain.eleven_a_side.rules.dugout.substitutions import substitute
from touchline.domain.eleven_a_side.rules.dugout.team_sheets import check_available, check_formation
from touchline.domain.football.events import TacticChosen, TacticsRevealed
from touchline.domain.match.model.dice import Dice
from touchline.domain.match.model.events import Event
from touchline.domain.match.model.secrecy import known
from touchline.domain.match.model.sides import Side
from touchline.domain.refusals import AgainstTheRules


def give(state: InPlay, side: Side, order: Order) -> list[Event]:
    _check(state, side, order, state.substitutions_ordered[side])
    return [OrderGiven(side, order)]


def carry_out(state: InPlay, side: Side, dice: Dice) -> list[Event]:
    """The side's oldest order takes effect, or lapses if it is no longer possible."""
    order = state.orders[side][0]
    try:
        _check(state, side, order, ())
    except AgainstTheRules as refusal:
        return [OrderLapsed(side, order, refusal.code)]
    match order:
        case Substitute():
            return [substitute(state, side, order, dice)]
        case SetMarking():
            return [MarkingChanged(side, order.marking)]
        case ChangeFormation():
            formations = state.teams.map(lambda team: team.formation).put(side, order.formation)
            return [TacticChosen(side, order.formation), TacticsRevealed(formations)]


def _check(state: InPlay, side: Side, order: Order, waiting: Sequence[Substitute]) -> None:
    """`waiting` are the substitutions that will be made before this order is carried out."""
    match order:
        case Substitute():
            _check_substitution(state, side, order, waiting)
        case SetMarking():
            _check_marking(state, side, order, waiting)
        case ChangeFormation():
            check_formation(state.pack, order.formation)


def _check_substitution(state: InPlay, side: Side, order: Substitute, waiting: Sequence[Substitute]) -> None:
    team, allowed = state.teams[side], state.options.substitutes
    off, on = order.player_off, order.player_on
    check_available(team, (off, on))
    if any(card.id == on for card in team.gone):
        detail = f"A player who has left may not come back, and {called(state, on)} has."
        raise AgainstTheRules("player_has_left", detail)
    if team.substitutions + len(waiting) >= allowed:
        detail = f"A side may use {allowed} substitutes, and you have used or ordered them all."
        raise AgainstTheRules("no_substitutes_left", detail)
    slot, card = team.slot_of(off), team.on_bench(on)
    if slot is None:
        raise AgainstTheRules(
            "not_on_the_pitch", f"{called(state, off)} is not on the pitch for {team.name}."
        )
    if card is None:
        raise AgainstTheRules("not_on_the_bench", f"{called(state, on)} is not on the bench of {team.name}.")
    if any(other.player_off == off or other.player_on == on for other in waiting):
        detail = f"A substitution of {called(state, off)} or by {called(state, on)} is already waiting."
        raise AgainstTheRules("already_ordered", detail)
    if slot == IN_GOAL and card.position is not Role.KEEPER:
        raise AgainstTheRules("no_keeper", "Only a keeper may replace the player in goal.")
    if slot != IN_GOAL and card.position is Role.KEEPER:
        raise AgainstTheRules("keeper_out_of_goal", "A keeper may replace only the player in goal.")


def _check_marking(state: InPlay, side: Side, order: SetMarking, waiting: Sequence[Substitute]) -> None:
    team, most = state.teams[side], state.pack.numbers.markers
    if len(order.marking) > most:
        raise AgainstTheRules("too_many_markers", f"At most {most} players may mark.")
    markers = {card.id for card in team.outfielders()}
    for change in waiting:
        if change.player_off in markers:
            markers = markers - {change.player_off} | {change.player_on}
    opponents = {card.id for card in state.teams[side.opponent].outfielders()}
    for job in order.marking:
        if job.marker not in markers or job.opponent not in opponents:
            rule = "Marking pairs one of your outfielders on the pitch with one of theirs, each at most once"
            detail = f"{rule}: {called(state, job.marker)} cannot mark {called(state, job.opponent)}."
            raise AgainstTheRules("cannot_mark", detail)
        markers.remove(job.marker)
        opponents.remove(job.opponent)


def after_order(state: InPlay, event: OrderGiven) -> InPlay:
    side, order, ordered = event.side, known(event.order), state.substitutions_ordered
    if event.when is not None:
        state = plans.without(state, side, PlannedOrder(event.when, order))
    if isinstance(order, Substitute):
        ordered = ordered.put(side, (*ordered[side], order))
    orders = state.orders.put(side, (*state.orders[side], order))
    return replace(state, orders=orders, substitutions_ordered=ordered)


def after_cancellation(state: InPlay, event: OrdersCancelled) -> InPlay:
    ordered = state.substitutions_ordered.put(event.side, ())
    return replace(state, orders=state.orders.put(event.side, ()), substitutions_ordered=ordered)


def after_lapse(state: InPlay, event: OrderLapsed) -> InPlay:
    return state.without_oldest_order(event.side)


def after_marking_change(state: InPlay, event: MarkingChanged) -> InPlay:
    team = replace(state.teams[event.side], marking=event.marking)
    return replace(state, teams=state.teams.put(event.side, team)).without_oldest_order(event.side)


def after_formation_change(state: InPlay, event: TacticChosen) -> InPlay:
    team = replace(state.teams[event.side], formation=known(event.tactic))
    return replace(state, teams=state.teams.put(event.side, team)).without_oldest_order(event.side)
