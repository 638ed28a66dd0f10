"""The state of a match, and how events fold into it."""

from collections.abc import Callable, Mapping
from datetime import datetime
from typing import Any

import msgspec
from msgspec import UNSET, Struct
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
    AbsencesChanged,
    By,
    CommandAccepted,
    DecisionOpened,
    DecisionsDelegated,
    DecisionTimedOut,
    DiceRolled,
    EntropyAdded,
    Event,
    KickOffCame,
    KickOffMoved,
    MatchCreated,
    MatchFinished,
    MatchForked,
    Opening,
    SeatTaken,
    accounts_in,
)
from touchline.domain.match.model.packs import Pack
from touchline.domain.match.model.secrecy import known
from touchline.domain.match.model.sides import SIDES, Pair, Side, each_side
from touchline.domain.match.model.terms import (
    Result,
    Seat,
    SeatKind,
    SetAside,
    Status,
    has_vacancy,
    status_of,
)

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
    kick_off: datetime | None = None
    awaits_kick_off: bool = False
    handed_in: Pair[tuple[Command, ...]] = Pair((), ())
    """What each side's person handed in for the kick-off: the latest command of each type."""
    played_out: bool = False
    """Whether the stand-in took over because the time for the whole match was up."""
    result: Result | None = None
    set_aside: SetAside | None = None

    @classmethod
    def begin(cls, rules: Rules, pack: Pack, created: MatchCreated) -> "Match":
        """The state after the first event."""
        options, seats = msgspec.convert(created.options, rules.options_type), created.seats
        game, managers = rules.start(pack.content, options, seats), rules.managers(pack.content)
        match = cls(rules, pack, managers, created, created, seats, game, accounts=accounts_in(created))
        return replace(match, kick_off=created.kick_off, awaits_kick_off=created.kick_off is not None)

    @property
    def status(self) -> Status:
        return status_of(self.seats, self.result, self.awaits_kick_off)

    @property
    def ends_by(self) -> datetime | None:
        ends_by, first = self.opening.ends_by, self.opening.kick_off
        return ends_by + (self.kick_off - first) if ends_by and first and self.kick_off else ends_by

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
        if self.opening.entropy and (
            owed := tuple(Prompt(s, ENTROPY) for s in SIDES if self.owes_entropy(s))
        ):
            return owed
        return self.rules.prompts(self.game)

    def prompts_in_advance(self) -> list[Prompt]:
        """What people can answer before kick-off, and have neither answered nor delegated."""
        rules = self.rules
        return [
            prompt
            for prompt in rules.prompts(self.game)
            if self.seats[prompt.side].kind is SeatKind.PERSON
            and not self.ai_for(prompt.side, prompt.kind)
            and any(answer in rules.in_advance for answer in rules.answers[prompt.kind])
        ]

    def owes_entropy(self, side: Side) -> bool:
        return (
            self.opening.entropy and self.seats[side].kind is SeatKind.PERSON and self.entropy[side] is None
        )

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

    def has_timed_out_too_often(self, side: Side) -> bool:
        most = self.opening.clock and self.opening.clock.hand_over_after
        return bool(most and self.timeouts[side] >= most)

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


def _change_absences(match: Match, event: AbsencesChanged) -> Match:
    seats = each_side(lambda side: replace(match.seats[side], unavailable=event.unavailable[side] or UNSET))
    options = msgspec.convert(match.created.options, match.rules.options_type)
    return replace(match, seats=seats, game=match.rules.start(match.pack.content, options, seats))


def _kick_off(match: Match, _: KickOffCame) -> Match:
    """Decisions that are still open are opened again, now with a clock."""
    return replace(match, awaits_kick_off=False, decisions=_NEITHER, orders_sent=Pair(0, 0))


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
    if event.handed_over and match.ends_by and not match.has_timed_out_too_often(event.side):
        match = replace(match, played_out=True)
    return replace(match, delegations=match.delegations.put(event.side, event), last_seen=last_seen)


def _finish(match: Match, event: MatchFinished) -> Match:
    result = Result(event.winner, event.reason, has_vacancy(match.seats), event.shoot_out)
    return replace(match, result=result, decisions=_NEITHER, awaits_kick_off=False, set_aside=event.set_aside)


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
    if by in (By.PERSON, By.CARRY_OVER) and isinstance(command, match.rules.instructions):
        match = replace(
            match, instructions=match.instructions.put(side, (*match.instructions[side], command))
        )
    if by is By.CARRY_OVER:
        return match
    if by is not By.PERSON:
        return replace(match, stood_in=match.stood_in.put(side, match.stood_in[side] + counts))
    if match.timeouts[side]:
        match = replace(match, timeouts=match.timeouts.put(side, 0))
    if match.awaits_kick_off and isinstance(command, match.rules.in_advance):
        return _hand_in(match, side, command, counts)
    if not is_answer and isinstance(command, (Delegate, *match.rules.orders)):
        return _count_order(match, side, command)
    return replace(match, played=match.played.put(side, match.played[side] + counts))


def _hand_in(match: Match, side: Side, command: Command, is_decision: bool) -> Match:
    """It takes the place of any earlier one of its type, and so is one decision however often it is sent."""
    handed_in = (*(each for each in match.handed_in[side] if type(each) is not type(command)), command)
    return replace(
        _count_order(match, side, command),
        handed_in=match.handed_in.put(side, handed_in),
        instructions=match.instructions.put(side, handed_in),
        played=match.played.put(side, 1) if is_decision else match.played,
    )


def _count_order(match: Match, side: Side, command: Command) -> Match:
    return replace(match, orders_sent=match.orders_sent.put(side, match.orders_sent[side] + command.weight))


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
    KickOffMoved: lambda match, event: replace(match, kick_off=event.kick_off),
    AbsencesChanged: _change_absences,
    KickOffCame: _kick_off,
    EntropyAdded: _add_entropy,
    DecisionOpened: _open_decision,
    DecisionTimedOut: _time_out,
    DecisionsDelegated: _delegate,
    CommandAccepted: _note_command,
    DiceRolled: lambda match, event: _count_dice(match, PLAY_STREAM, known(event.dice)),
    MatchForked: _begin_again,
    MatchFinished: _finish,
}
