"""A plan: secret orders that are each given once, at the first stoppage at which a condition holds."""

from collections.abc import Mapping
from typing import TypeVar

from msgspec.structs import replace

from touchline.domain.eleven_a_side.model.commands import (
    ChangeFormation,
    Condition,
    Plan,
    PlannedOrder,
    ScoreState,
    SetMarking,
    Substitute,
)
from touchline.domain.eleven_a_side.model.events import OrderGiven, PlanSet
from touchline.domain.eleven_a_side.model.state import DressingRooms, InPlay, State, called
from touchline.domain.eleven_a_side.pack.cards import Footballer, Role
from touchline.domain.eleven_a_side.rules.dugout.team_sheets import check_available, check_formation
from touchline.domain.match.model.events import Event
from touchline.domain.match.model.secrecy import known
from touchline.domain.match.model.sides import Side
from touchline.domain.refusals import AgainstTheRules

S = TypeVar("S", DressingRooms, InPlay)

MOST_ORDERS = 20


def set_plan(state: State, side: Side, plan: Plan) -> list[Event]:
    """Takes a plan, unless it could never be carried out. An order may still lapse when its time comes."""
    if len(plan) > MOST_ORDERS:
        detail = f"A plan has at most {MOST_ORDERS} orders, and this has {len(plan)}."
        raise AgainstTheRules("plan_too_long", detail)
    for number, planned in enumerate(plan, 1):
        try:
            _check(state, side, planned)
        except AgainstTheRules as refusal:
            raise AgainstTheRules(refusal.code, f"Order {number} of the plan: {refusal.detail}") from None
    return [PlanSet(side, plan)]


def _check(state: State, side: Side, planned: PlannedOrder) -> None:
    order, booked = planned.do, planned.when.booked
    if order.decision is not None or order.hint is not None:
        raise AgainstTheRules("not_an_answer", "An order answers nothing, so it has no `decision` or `hint`.")
    if booked is not None:
        _card(state, side.opponent if booked in _squad(state, side.opponent) else side, booked)
    match order:
        case Substitute():
            _check_substitution(_card(state, side, order.player_off), _card(state, side, order.player_on))
        case SetMarking():
            _check_marking(state, side, order)
        case ChangeFormation():
            check_formation(state.pack, order.formation)


def _check_substitution(off: Footballer, on: Footballer) -> None:
    if off.id == on.id:
        raise AgainstTheRules("player_named_twice", f"{off.name} cannot replace himself.")
    if off.position is Role.KEEPER and on.position is not Role.KEEPER:
        raise AgainstTheRules("no_keeper", "Only a keeper may replace the player in goal.")
    if on.position is Role.KEEPER and off.position is not Role.KEEPER:
        raise AgainstTheRules("keeper_out_of_goal", "A keeper may replace only the player in goal.")


def _check_marking(state: State, side: Side, order: SetMarking) -> None:
    if len(order.marking) > (most := state.pack.numbers.markers):
        raise AgainstTheRules("too_many_markers", f"At most {most} players may mark.")
    cards = [_card(state, side, job.marker) for job in order.marking]
    cards += [_card(state, side.opponent, job.opponent) for job in order.marking]
    if len(set(cards)) < len(cards) or any(card.position is Role.KEEPER for card in cards):
        rule = "Marking pairs one of your outfielders with one of theirs, each at most once."
        raise AgainstTheRules("cannot_mark", rule)


def _squad(state: State, side: Side) -> Mapping[str, Footballer]:
    team = state.teams[side]
    return {card.id: card for card in (*team.playing(), *team.bench, *team.gone)}


def _card(state: State, side: Side, player: str) -> Footballer:
    if isinstance(state, DressingRooms) and state.team_open[side]:
        detail = f"Whoever takes the {side} seat may still choose its team, so its players cannot be named."
        raise AgainstTheRules("team_not_chosen", detail)
    if card := _squad(state, side).get(player):
        return card
    check_available(state.teams[side], [player])
    detail = f"{called(state, player)} is not in the squad of {state.teams[side].name}."
    raise AgainstTheRules("not_in_squad", detail)


def next_due(state: InPlay, side: Side) -> OrderGiven | None:
    due = (planned for planned in state.plans[side] if _holds(state, side, planned.when))
    return next((OrderGiven(side, planned.do, planned.when) for planned in due), None)


def _holds(state: InPlay, side: Side, when: Condition) -> bool:
    lead = state.score[side] - state.score[side.opponent]
    score = ScoreState.AHEAD if lead > 0 else ScoreState.BEHIND if lead < 0 else ScoreState.LEVEL
    return (
        state.clock.minute >= (when.minute or 0)
        and when.score in (None, score)
        and when.booked in (None, *state.conduct.booked)
    )


def after_plan(state: S, event: PlanSet) -> S:
    return replace(state, plans=state.plans.put(event.side, known(event.orders)))


def without(state: InPlay, side: Side, given: PlannedOrder) -> InPlay:
    left = list(state.plans[side])
    left.remove(given)
    return replace(state, plans=state.plans.put(side, tuple(left)))
