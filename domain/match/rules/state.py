"""The state of a match, and how events fold into it."""

from collections.abc import Callable, Mapping
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from touchline.domain.match.interface.managers import AiManager
from touchline.domain.match.interface.ruleset import Choices, Prompt, Rules
from touchline.domain.match.model.commands import (
    COMMANDS,
    CONTINUE,
    ENTROPY,
    AddEntropy,
    Command,
    Continue,
    Delegate,
)
from touchline.domain.match.model.dice import PLAY_STREAM, Roll
from touchline.domain.match.model.events import (
    By,
    CommandAccepted,
    DecisionOpened,
    DecisionsDelegated,
    DecisionTimedOut,
    DiceRolled,
    EntropyAdded,
    Event,
    MatchCreated,
    MatchFinished,
    MatchForked,
    Opening,
    SeatTaken,
    accounts_in,
)
from touchline.domain.match.model.packs import Pack
from touchline.domain.match.model.secrecy import known
from touchline.domain.match.model.sides import SIDES, Pair, Side
from touchline.domain.match.model.terms import Result, Seat, SeatKind, Status, status_of

_NEITHER: Pair[Any] = Pair(None, None)


class Match(Struct, frozen=True):
    rules: Rules
    pack: Pack
    managers: Mapping[str, AiManager[Any]]
    created: MatchCreated
    opening: Opening
    """The creation or, in a fork, the latest fork: it holds the seed and the terms in force."""
    seats: Pair[Seat]
    game: Any
    entropy: Pair[str | None] = _NEITHER
    dice_counters: Mapping[str, int] = {}
    delegations: Pair[DecisionsDelegated | None] = _NEITHER
    last_seen: Pair[Any] = _NEITHER
    """The game as it was at each side's last pause, or when he asked for pauses."""
    decisions: Pair[DecisionOpened | None] = _NEITHER
    last_decision: int = 0
    orders_sent: Pair[int] = Pair(0, 0)
    """How many orders and delegations each side's person has sent."""
    instructions: Pair[tuple[Command, ...]] = Pair((), ())
    """The sheets, plans and orders that each side's person has given, the latest last."""
    played: Pair[int] = Pair(0, 0)
    stood_in: Pair[int] = Pair(0, 0)
    """How many of the game's decisions each side's person has taken, and how many an AI has taken for him."""
    timeouts: Pair[int] = Pair(0, 0)
    """How many deadlines each side's person has missed since his last command."""
    accounts: frozenset[str] = frozenset()
    """All that have had a seat or a challenge, before a fork too."""
    ancestors: tuple[str, ...] = ()
    result: Result | None = None

    @classmethod
    def begin(cls, rules: Rules, pack: Pack, created: MatchCreated) -> "Match":
        """The state after the first event."""
        options, seats = msgspec.convert(created.options, rules.options_type), created.seats
        game, managers = rules.start(pack.content, options, seats), rules.managers(pack.content)
        return cls(rules, pack, managers, created, created, seats, game, accounts=accounts_in(created))

    @property
    def status(self) -> Status:
        return status_of(self.seats, self.result)

    @property
    def final_result(self) -> Result:
        if self.result is None:
            raise LookupError("the match is not finished")
        return self.result

    @property
    def score(self) -> Pair[int]:
        return self.rules.score(self.game)

    @property
    def every_kind(self) -> tuple[str, ...]:
        """What a delegation of everything hands over."""
        ruled_out = self.rules.kinds_ruled_out(self.game)
        return tuple(kind for kind in self.rules.delegable if kind not in ruled_out)

    def prompts(self) -> tuple[Prompt, ...]:
        """Who must decide now. Entropy comes first, before any die is rolled."""
        if self.opening.entropy:
            owed = (s for s in SIDES if self.seats[s].kind is SeatKind.PERSON and self.entropy[s] is None)
            if prompts := tuple(Prompt(side, ENTROPY) for side in owed):
                return prompts
        return self.rules.prompts(self.game)

    def choices(self, side: Side, kind: str) -> Choices:
        if kind == ENTROPY:
            return Choices((AddEntropy(""),), exhaustive=False)
        return Choices((Continue(),)) if kind == CONTINUE else self.rules.choices(self.game, side)

    def is_paused(self, side: Side) -> bool:
        decision = self.decisions[side]
        return decision is not None and decision.kind == CONTINUE

    def pause_due(self, side: Side) -> str | None:
        """The cause of a pause that the side has asked for and not yet had."""
        delegation = self.delegations[side]
        if not (delegation and delegation.pause) or self.decisions[side] or self.rules.result(self.game):
            return None
        return self.rules.pause_cause(self.game, self.last_seen[side], delegation.pause)

    def stand_in_may(self, side: Side, order: Command) -> bool:
        return not self.rules.undoes(self.game, side, self.instructions[side], order)

    def ai_for(self, side: Side, kind: str) -> str | None:
        """The AI that takes this kind of decision for the side, if one does."""
        if delegation := self.delegations[side]:
            return delegation.ai if kind in delegation.kinds else None
        return self.seats[side].ai


def evolve(match: Match, event: Event) -> Match:
    """Folds one event. Any that is not the match's own goes to the game, which refuses unknown ones."""
    fold = _FOLDS.get(type(event))
    return fold(match, event) if fold else replace(match, game=match.rules.evolve(match.game, event))


def _take_seat(match: Match, event: SeatTaken) -> Match:
    seats = match.seats.put(event.side, match.seats[event.side].taken(event.name, event.manager, event.team))
    game = match.rules.join(match.game, seats)
    return replace(match, seats=seats, game=game, accounts=match.accounts | accounts_in(event))


def _add_entropy(match: Match, event: EntropyAdded) -> Match:
    return replace(match, entropy=match.entropy.put(event.side, event.entropy))


def _open_decision(match: Match, event: DecisionOpened) -> Match:
    if event.kind == CONTINUE:
        match = replace(match, last_seen=match.last_seen.put(event.side, match.game))
    return replace(match, decisions=match.decisions.put(event.side, event), last_decision=event.decision)


def _time_out(match: Match, event: DecisionTimedOut) -> Match:
    return replace(match, timeouts=match.timeouts.put(event.side, match.timeouts[event.side] + 1))


def _delegate(match: Match, event: DecisionsDelegated) -> Match:
    last_seen = match.last_seen.put(event.side, match.game if event.pause else None)
    return replace(match, delegations=match.delegations.put(event.side, event), last_seen=last_seen)


def _finish(match: Match, event: MatchFinished) -> Match:
    result = Result(event.winner, event.reason, match.status is Status.WAITING, event.shoot_out)
    return replace(match, result=result, decisions=_NEITHER)


def _note_command(match: Match, event: CommandAccepted[Any]) -> Match:
    side = event.side
    if match.seats[side].ai is None:
        match = _count_command(match, side, known(event.command), event.by)
    if event.decision is not None:
        match = replace(match, decisions=match.decisions.put(side, None))
    return _count_dice(match, side, event.dice) if event.dice else match


def _count_command(match: Match, side: Side, command: Command, by: By) -> Match:
    """For a person's seat."""
    is_answer = type(command) not in COMMANDS and not isinstance(command, match.rules.orders)
    counts = is_answer and not match.rules.is_formality(match.game, side)
    if by is not By.PERSON:
        return replace(match, stood_in=match.stood_in.put(side, match.stood_in[side] + counts))
    if isinstance(command, match.rules.instructions):
        match = replace(
            match, instructions=match.instructions.put(side, (*match.instructions[side], command))
        )
    if match.timeouts[side]:
        match = replace(match, timeouts=match.timeouts.put(side, 0))
    if not is_answer and isinstance(command, (Delegate, *match.rules.orders)):
        return replace(
            match, orders_sent=match.orders_sent.put(side, match.orders_sent[side] + command.weight)
        )
    return replace(match, played=match.played.put(side, match.played[side] + counts))


def _count_dice(match: Match, stream: str, rolls: tuple[Roll, ...]) -> Match:
    counters = match.dice_counters
    return replace(match, dice_counters={**counters, stream: counters.get(stream, 0) + len(rolls)})


def _begin_again(match: Match, fork: MatchForked) -> Match:
    """Only the game carries over: the dice, delegations and open decisions were the old managers'."""
    game = match.rules.reseat(match.game, fork.seats)
    accounts, ancestors = match.accounts | accounts_in(fork), (*match.ancestors, fork.parent)
    fresh = Match(match.rules, match.pack, match.managers, match.created, fork, fork.seats, game)
    return replace(fresh, last_decision=match.last_decision, accounts=accounts, ancestors=ancestors)


_FOLDS: Mapping[type[Event], Callable[[Match, Any], Match]] = {
    SeatTaken: _take_seat,
    EntropyAdded: _add_entropy,
    DecisionOpened: _open_decision,
    DecisionTimedOut: _time_out,
    DecisionsDelegated: _delegate,
    CommandAccepted: _note_command,
    DiceRolled: lambda match, event: _count_dice(match, PLAY_STREAM, known(event.dice)),
    MatchForked: _begin_again,
    MatchFinished: _finish,
}
