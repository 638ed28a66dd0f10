"""The expert, who takes whichever answer or order the evaluation rates highest."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import product

from msgspec.structs import replace

from touchline.domain.eleven_a_side.evaluation.evaluation import evaluation_of
from touchline.domain.eleven_a_side.model import commands, steps
from touchline.domain.eleven_a_side.model.clock import MatchClock
from touchline.domain.eleven_a_side.model.commands import Marking, SubmitTeamSheet
from touchline.domain.eleven_a_side.model.events import ShotKind
from touchline.domain.eleven_a_side.model.state import DressingRooms, ElevenASideOptions, InPlay, State
from touchline.domain.eleven_a_side.model.team import Team
from touchline.domain.eleven_a_side.pack.cards import Footballer, Role
from touchline.domain.eleven_a_side.pack.content import ElevenASidePack
from touchline.domain.eleven_a_side.pack.numbers import SPENT
from touchline.domain.eleven_a_side.pack.pitch import SLOT_KEYS
from touchline.domain.eleven_a_side.reporting.view import ElevenASideView
from touchline.domain.eleven_a_side.rules.dugout import seating
from touchline.domain.eleven_a_side.rules.dugout.team_sheets import suggested_sheets
from touchline.domain.match.interface.managers import AiManager, Allowed, Question
from touchline.domain.match.model.commands import Command
from touchline.domain.match.model.dice import Dice
from touchline.domain.match.model.identity import Same
from touchline.domain.match.model.sides import Pair, Side
from touchline.domain.match.model.terms import Seat, SeatKind

_WORTH_AN_ORDER = 0.001
_SECONDS_BETWEEN_THOUGHTS = 600
"""Unless the teams or the score change, he looks for an order only this often."""

_MOST_CHANGES_TO_A_SHEET = 4
_SUBSTITUTIONS_WEIGHED = 8
_ANY_OPTIONS = ElevenASideOptions(substitutes=len(SLOT_KEYS))
"""A view does not show the venue or the tiebreak, and neither changes which choice is best by much."""

_ANY_SHOT = steps.TrapOffer(steps.ShotDue(ShotKind.SHOT))


class Expert(AiManager[ElevenASideView]):
    name = "The Expert"
    description = (
        "Picks his team, his plays and his orders by what each does to the chances. He rolls no dice."
    )

    def __init__(self, pack: ElevenASidePack) -> None:
        self._pack = pack

    def answer(self, question: Question[ElevenASideView], dice: Dice) -> Command:
        view, side = question.view, question.side
        if question.kind == commands.TEAM_SHEET:
            seats = view.teams.map(
                lambda t: Seat(SeatKind.AI, team=t.id, unavailable=tuple(p.id for p in t.unavailable))
            )
            return question.actions[0] if view.plans[side] else _best_sheet(Same(self._pack), seats, side)
        state = _in_play(self._pack, view.teams, view.clock, view.score)
        due = _ANY_SHOT if question.kind == commands.OFFSIDE_TRAP else steps.OnTheBall()
        state = replace(
            state, due=due, ball=view.ball or state.ball, conduct=view.conduct, shoot_out=view.shoot_out
        )
        return _ranked(state, side, question.actions)[0][1]

    def order(self, side: Side, view: ElevenASideView, dice: Dice) -> Command | None:
        return self.order_as_stand_in(side, view, dice, lambda _: True)

    def order_as_stand_in(
        self, side: Side, view: ElevenASideView, dice: Dice, allowed: Allowed
    ) -> Command | None:
        if view.ball is None or view.orders[side]:
            return None
        clock = MatchClock(
            view.clock.half, view.clock.seconds - view.clock.seconds % _SECONDS_BETWEEN_THOUGHTS
        )
        # Fresh legs do most good when as much of the match is left as has been played.
        changing = clock.half > 1 and view.teams[side].substitutions < view.substitutes_allowed
        orders = _good_orders(Same(self._pack), Same(view.teams), clock, view.score, side, changing)
        return next(filter(allowed, orders), None)


def _in_play(pack: ElevenASidePack, teams: Pair[Team], clock: MatchClock, score: Pair[int]) -> InPlay:
    spells = (clock.minute - 1) // legs.spell_minutes if (legs := pack.numbers.tiredness) else 0
    return InPlay(pack, _ANY_OPTIONS, teams, steps.KickOff(), clock=clock, score=score, spells=spells)


def _ranked(state: State, side: Side, choices: Sequence[Command]) -> list[tuple[float, Command]]:
    """The best first, each with its value."""
    values = evaluation_of(state.pack).values(state, side, choices)
    return sorted(zip(values, choices, strict=True), key=lambda rated: -rated[0])


@lru_cache(512)
def _best_sheet(pack: Same[ElevenASidePack], seats: Pair[Seat], side: Side) -> Command:
    """The best of the sheets on offer, and then one change at a time for as long as that helps."""
    rooms = seating.start(pack.thing, _ANY_OPTIONS, seats)
    _, best = _ranked(rooms, side, suggested_sheets(rooms.pack, rooms.teams[side]))[0]
    for _ in range(_MOST_CHANGES_TO_A_SHEET):
        _, better = _ranked(rooms, side, [best, *_changes_to(best, rooms, side)])[0]
        if better is best:
            break
        best = better
    return best


def _changes_to(sheet: Command, rooms: DressingRooms, side: Side) -> Iterator[SubmitTeamSheet]:
    if isinstance(sheet, SubmitTeamSheet):
        for card in rooms.teams[side].bench:
            if card.id not in sheet.lineup.values():
                for key in SLOT_KEYS[:1] if card.position is Role.KEEPER else SLOT_KEYS[1:]:
                    yield replace(sheet, lineup=sheet.lineup | {key: card.id})


@lru_cache(256)
def _good_orders(
    pack: Same[ElevenASidePack],
    teams: Same[Pair[Team]],
    clock: MatchClock,
    score: Pair[int],
    side: Side,
    changing: bool,
) -> list[Command]:
    """Those that beat giving none, the best first."""
    state = _in_play(pack.thing, teams.thing, clock, score)
    orders = [*_shapes(state, side), *(_substitutions(state.teams[side]) if changing else ())]
    (as_it_is,) = evaluation_of(state.pack).values(state, side, [commands.CancelOrders()])
    return [order for value, order in _ranked(state, side, orders) if value > as_it_is + _WORTH_AN_ORDER]


def _shapes(state: InPlay, side: Side) -> Iterator[Command]:
    """Each other formation, and a start or an end to marking their best finisher."""
    team = state.teams[side]
    yield from (
        commands.ChangeFormation(name) for name in sorted(state.pack.formations) if name != team.formation
    )
    if team.marking:
        yield commands.SetMarking(())
    elif state.pack.numbers.markers:
        danger = max(state.teams[side.opponent].outfielders(), key=lambda card: card.on_target * card.in_goal)
        marker = max(team.outfielders(), key=lambda card: card.defence)
        yield commands.SetMarking((Marking(marker.id, danger.id),))


def _substitutions(team: Team) -> Iterator[Command]:
    """The most promising ones. A point of d rating is worth about as much as replacing a man half spent."""

    def promise(change: tuple[Footballer, Footballer]) -> float:
        off, on = change
        worn = 2 * team.tiredness.get(off.id, 0) / SPENT
        return on.defence - off.defence + worn + (on.position is off.position)

    starters = [card for card in team.outfielders() if card.id not in team.came_on]
    bench = [card for card in team.bench if card.position is not Role.KEEPER]
    changes = sorted(product(starters, bench), key=promise, reverse=True)[:_SUBSTITUTIONS_WEIGHED]
    return (commands.Substitute(off.id, on.id) for off, on in changes)
