"""Imagining the rival's team sheet, orders and kicking order, in agreement with all that a seat has seen."""

from collections import deque
from collections.abc import Callable, Sequence
from contextlib import suppress

from msgspec.structs import replace

from touchline.domain.eleven_a_side.model.commands import ChangeFormation, Order, SetMarking, Substitute
from touchline.domain.eleven_a_side.model.events import (
    MarkingChanged,
    OrderGiven,
    OrderLapsed,
    OrdersCancelled,
    PlanSet,
    SubstitutionMade,
)
from touchline.domain.eleven_a_side.model.state import InPlay, State
from touchline.domain.eleven_a_side.rules.decisions import decide
from touchline.domain.eleven_a_side.rules.dugout.orders import give
from touchline.domain.football.events import KickingOrderNamed, LineUpSelected, TacticChosen
from touchline.domain.football.guesswork import kicking_order, with_revelations
from touchline.domain.match.interface.guesswork import Guess, Guesswork
from touchline.domain.match.interface.ruleset import Move
from touchline.domain.match.model.commands import Command
from touchline.domain.match.model.dice import Dice
from touchline.domain.match.model.events import Event
from touchline.domain.match.model.secrecy import known
from touchline.domain.match.model.sides import Side
from touchline.domain.refusals import AgainstTheRules


def guesswork(start: State, seen: Sequence[Event], rival: Side) -> Guesswork[State]:
    def draw(dice: Dice, answer: Callable[[], Command]) -> Guess[State]:
        answered: deque[Event] = deque()  # a team sheet is two events

        def guess(state: State, hidden: Event) -> Event:
            match hidden, state:
                case OrderGiven(), InPlay() as playing:
                    return _any_order(playing, rival, dice)
                case OrderLapsed() as lapsed, InPlay(orders=waiting):
                    return replace(lapsed, order=waiting[rival][0])
            if not answered:
                answered.extend(decide(state, Move(rival, answer()), dice))
            if isinstance(chosen := answered.popleft(), KickingOrderNamed):
                return kicking_order(chosen, known(chosen.players), seen)
            return chosen

        return guess

    return Guesswork(_with_orders(with_revelations(_without_replaced_sheets(seen, rival)), rival), draw)


def _without_replaced_sheets(seen: Sequence[Event], rival: Side) -> list[Event]:
    """Only the last sheet that he handed in matters. Each is a formation, and then a line-up."""
    sheets = [
        at for at, event in enumerate(seen) if isinstance(event, LineUpSelected) and event.side is rival
    ]
    replaced = {at for lineup in sheets[:-1] for at in (lineup - 1, lineup)}
    return [event for at, event in enumerate(seen) if at not in replaced]


def _with_orders(seen: Sequence[Event], rival: Side) -> list[Event]:
    """Fills in each order that has been carried out. A plan is taken to have no more in it than was seen."""
    events, waiting = list(seen), deque[int]()
    for place, event in enumerate(seen):
        if getattr(event, "side", None) is not rival:
            continue
        if isinstance(event, PlanSet):
            events[place] = PlanSet(rival, ())
        elif isinstance(event, OrderGiven):
            waiting.append(place)
        elif isinstance(event, OrdersCancelled):
            waiting.clear()
        elif isinstance(event, OrderLapsed):
            waiting.popleft()
        elif waiting and (order := _carried_out(event)):
            events[waiting.popleft()] = OrderGiven(rival, order)
    return events


def _carried_out(event: Event) -> Order | None:
    match event:
        case SubstitutionMade(forced=False):
            return Substitute(event.player_off, event.player_on)
        case MarkingChanged():
            return SetMarking(event.marking)
        case TacticChosen():
            return ChangeFormation(known(event.tactic))
    return None


def _any_order(state: InPlay, side: Side, dice: Dice) -> Event:
    """A like-for-like substitution, or a change of formation."""
    team, formations = state.teams[side], [ChangeFormation(name) for name in sorted(state.pack.formations)]
    pairs = ((off, on) for off in team.outfielders() for on in team.bench if on.position is off.position)
    orders: list[Order] = [*(Substitute(off.id, on.id) for off, on in pairs), *formations]
    with suppress(AgainstTheRules):
        return give(state, side, dice.pick(orders))[0]
    return OrderGiven(side, dice.pick(formations))
