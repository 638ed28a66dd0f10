"""Decides: one input to a match, and all that follows until a person must choose again."""

from collections.abc import Iterable, Sequence
from datetime import datetime, timedelta
from functools import partial
from typing import Any, Self

from msgspec.structs import replace

from touchline.domain.match.interface.managers import AiManager, Question
from touchline.domain.match.interface.ruleset import Move, Prompt, Rules
from touchline.domain.match.model.commands import (
    COMMANDS,
    CONTINUE,
    ENTROPY,
    ORDERS,
    AddEntropy,
    Command,
    Continue,
    Delegate,
    Resign,
)
from touchline.domain.match.model.dice import PLAY_STREAM, Dice, dice_key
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
    SeatTaken,
)
from touchline.domain.match.model.packs import Pack
from touchline.domain.match.model.secrecy import Viewer, known
from touchline.domain.match.model.sides import SIDES, Pair, Side
from touchline.domain.match.model.terms import (
    OnTimeout,
    PlayMode,
    Reason,
    Result,
    SeatKind,
    SetAside,
    Status,
    has_vacancy,
)
from touchline.domain.match.rules.legality import (
    check_awaits_kick_off,
    check_carry_over,
    check_command,
    check_in_play,
    check_joining,
)
from touchline.domain.match.rules.state import Match, evolve
from touchline.domain.refusals import NotNow, Refusal


class IllegalAiMove(Exception):
    """An AI broke the rules, which is our fault and not the caller's."""


class Play:
    """Decides one input to a match. It then holds the new `events`, and the `match` with them folded in.

    The match passed in is immutable, so after a Refusal there is nothing to undo.
    """

    def __init__(self, match: Match, now: datetime) -> None:
        self.match = match
        self.now = now
        self.events: list[Event] = []
        self._streams: dict[str, Dice] = {}

    @classmethod
    def create(cls, rules: Rules, pack: Pack, created: MatchCreated, now: datetime) -> Self:
        play = cls(Match.begin(rules, pack, created), now)
        play.events.append(created)
        return play.run_on()

    def fork(self, forked: MatchForked) -> Self:
        self.record(forked)
        return self.run_on()

    def take_seat(self, side: Side, name: str, manager: str | None, team: str | None = None) -> Self:
        taken = SeatTaken(side, name, manager, None if team == self.match.seats[side].team else team)
        check_joining(self.match, taken, self.now)
        self.record(taken)
        return self.run_on()

    def call_off(self) -> Self:
        """Ends a match that has not started. Unlike a resignation, it can never end one that has."""
        check_in_play(self.match)
        if not has_vacancy(self.match.seats):
            raise NotNow("already_started", "Both seats are taken, so the match can no longer be called off.")
        return self.abandon()

    def command(self, side: Side, command: Command) -> Self:
        check_command(self.match, side, command)
        self._accept(side, replace(command, decision=None, hint=None), By.PERSON)
        return self.run_on()

    def move_kick_off(self, kick_off: datetime) -> Self:
        check_awaits_kick_off(self.match)
        self.record(KickOffMoved(kick_off))
        return self

    def change_absences(self, unavailable: Pair[tuple[str, ...]]) -> Self:
        """Clears both sheets and plans. Carry over what each side has `handed_in`, to put them back."""
        check_awaits_kick_off(self.match)
        self.record(AbsencesChanged(unavailable))
        return self

    def carry_over(self, side: Side, earlier: Sequence[Command]) -> Self:
        """Hands in for a manager what they handed in before, fitted to the squads as they are."""
        for command in self.match.rules.carry_over(self.match.game, side, earlier):
            self.accept_carried_over(side, command)
        return self

    def accept_carried_over(self, side: Side, command: Command) -> None:
        check_carry_over(self.match, side, command)
        self._accept(side, command, By.CARRY_OVER)

    def kick_off(self) -> Self:
        """The match opens, or is played at once by mail. With a seat still empty it is called off."""
        check_awaits_kick_off(match := self.match)
        if match.kick_off and self.now < match.kick_off:
            raise NotNow("not_overdue", "It is not yet time to kick off.")
        if has_vacancy(match.seats):
            return self.abandon()
        self.record(KickOffCame())
        return self._leave_to_the_stand_in() if match.opening.play is PlayMode.BY_MAIL else self.run_on()

    def time_out(self, side: Side) -> Self:
        """The side's deadline has passed: its stand-in answers, or it forfeits. A pause just ends."""
        decision, clock = self.match.decisions[side], self.match.opening.clock
        if not (decision and decision.deadline and clock) or self.now < decision.deadline:
            raise NotNow("not_overdue", f"No deadline of the {side} side has passed.")
        self.record(DecisionTimedOut(side, decision.decision))
        if decision.kind == CONTINUE:
            self._accept(side, Continue(), By.CLOCK)
        elif clock.on_timeout is OnTimeout.FORFEIT:
            self._forfeit(side, decision.deadline)
        elif decision.kind == ENTROPY:
            self._accept(side, AddEntropy(""), By.CLOCK)
        else:
            self._answer(Prompt(side, decision.kind), self._view(side), By.CLOCK, self.match.rules.stand_in)
        if self.match.has_timed_out_too_often(side):
            self._hand_over(side)
        return self.run_on()

    def play_out(self) -> Self:
        """The time for the whole match is up, so the stand-in plays the rest of it for each person."""
        check_in_play(self.match)
        ends_by = self.match.ends_by
        if not ends_by or self.now < ends_by or self.match.awaits_kick_off:
            raise NotNow("not_overdue", "The time for the match is not up.")
        return self._leave_to_the_stand_in()

    def set_aside(self, why: SetAside, loser: Side | None = None) -> Self:
        """Its competition ends it. It has no result, unless a `loser` forfeits it."""
        check_in_play(self.match)
        winner, reason = (loser.opponent, Reason.FORFEIT) if loser else (None, Reason.ABANDONED)
        self.record(MatchFinished(winner, reason, self.match.score, set_aside=why))
        return self

    def abandon(self) -> Self:
        check_in_play(self.match)
        self._finish(Result(None, Reason.ABANDONED))
        return self

    def run_on(self) -> Self:
        """Rolls the dice and lets AIs act, until the match ends or waits for a person."""
        if self.match.awaits_kick_off:
            self._open(self.match.prompts_in_advance())
        if self.match.status is not Status.PLAYING:
            return self
        rules, seen, dice = self.match.rules, self.match.last_seen, self._dice(PLAY_STREAM)
        pausing = seen.home is not None or seen.away is not None
        while True:
            if pausing and self._pause():
                return self
            if prompts := self.match.prompts():
                self._note_dice()
                for prompt in prompts:
                    if self._let_ai_act(prompt):
                        break
                else:
                    self._open(prompts)
                    return self
            elif result := rules.result(self.match.game):
                self._finish(result)
                return self
            else:
                for event in rules.advance(self.match.game, dice):
                    self.record(event)

    def record(self, event: Event) -> None:
        self.match = evolve(self.match, event)
        self.events.append(event)

    def manager(self, ai: str) -> AiManager[Any]:
        return self.match.managers[ai]

    def _leave_to_the_stand_in(self) -> Self:
        for side in SIDES:
            if self.match.seats[side].kind is SeatKind.PERSON:
                self._hand_over(side)
            if self.match.is_paused(side):
                self._accept(side, Continue(), By.CLOCK)
            if self.match.owes_entropy(side):
                self._accept(side, AddEntropy(""), By.CLOCK)
        return self.run_on()

    def _hand_over(self, side: Side) -> None:
        match = self.match
        self.record(DecisionsDelegated(side, match.rules.stand_in, match.every_kind, handed_over=True))

    def _accept(self, side: Side, command: Command, by: By, ai: str | None = None) -> None:
        match = self.match
        rolls = self._dice(side).take_rolls() if ai else ()
        faces = tuple([face for _, face in rolls]) if ai and rolls and match.managers[ai].scripted else ()
        if type(command) in COMMANDS:
            consequences = self._own_consequences(side, command)
        else:
            consequences = match.rules.decide(match.game, Move(side, command, faces), self._dice(PLAY_STREAM))
        decision = match.decisions[side]
        answered = decision.decision if decision and self._closes(decision, command) else None
        self.record(CommandAccepted(side, by, ai, answered, command, rolls))
        for event in consequences:
            self.record(event)

    def _closes(self, decision: DecisionOpened, command: Command) -> bool:
        """A delegation that asks for no more pauses also ends the present one.

        Before kick-off no AI answers, so there a delegation of the decision closes it.
        """
        if self.match.awaits_kick_off and isinstance(command, (Delegate, AddEntropy)):
            return isinstance(command, Delegate) and (command.kinds is None or decision.kind in command.kinds)
        if isinstance(command, Delegate):
            return decision.kind == CONTINUE and command.pause is None
        return not isinstance(command, (Resign, *self.match.rules.orders))

    def _own_consequences(self, side: Side, command: Command) -> Sequence[Event]:
        """Of a command that is the match's, and not the game's."""
        match = self.match
        if isinstance(command, Continue):
            return []
        if isinstance(command, AddEntropy):
            return [EntropyAdded(side, command.entropy)]
        if isinstance(command, Delegate):
            asked = match.every_kind if command.kinds is None else command.kinds
            kinds = tuple(kind for kind in match.rules.delegable if kind in asked)
            return [DecisionsDelegated(side, command.ai or match.rules.stand_in, kinds, command.pause)]
        winner = None if match.seats[side.opponent].vacant else side.opponent
        return [MatchFinished(winner, Reason.RESIGNATION, match.score)]

    def _let_ai_act(self, prompt: Prompt) -> bool:
        """Whether an AI gave an order or answered the prompt."""
        match, side = self.match, prompt.side
        if prompt.kind == ENTROPY:
            return False
        orders_ai = match.ai_for(side, ORDERS) if match.rules.orders else None
        answers_ai = match.ai_for(side, prompt.kind)
        if not (orders_ai or answers_ai):
            return False
        view = self._view(side)
        if orders_ai and (order := self._order_of(orders_ai, side, view)):
            self._accept_from_ai(side, order, By.AI, orders_ai)
            return True
        if answers_ai:
            self._answer(prompt, view, By.AI, answers_ai)
        return answers_ai is not None

    def _order_of(self, ai: str, side: Side, view: Any) -> Command | None:
        manager, dice = self.manager(ai), self._dice(side)
        if self.match.instructions[side]:
            return manager.order_as_stand_in(side, view, dice, partial(self.match.stand_in_may, side))
        return manager.order(side, view, dice)

    def _answer(self, prompt: Prompt, view: Any, by: By, ai: str) -> None:
        side, kind = prompt.side, prompt.kind
        question = Question(side, kind, view, self.match.choices(side, kind).actions)
        self._accept_from_ai(side, self.manager(ai).answer(question, self._dice(side)), by, ai)

    def _accept_from_ai(self, side: Side, command: Command, by: By, ai: str) -> None:
        try:
            self._accept(side, command, by, ai)
        except Refusal as refusal:
            raise IllegalAiMove(f"{ai} chose {command.type_name()}: {refusal}") from refusal

    def _pause(self) -> bool:
        """Whether play waits at a pause. No AI is asked anything at one, so it shifts no dice."""
        for side in SIDES:
            if cause := self.match.pause_due(side):
                self._note_dice()
                self._open([Prompt(side, CONTINUE)], cause)
        return any(map(self.match.is_paused, SIDES))

    def _open(self, prompts: Iterable[Prompt], cause: str | None = None) -> None:
        clock = None if self.match.awaits_kick_off else self.match.opening.clock
        deadline = self.now + timedelta(seconds=clock.seconds) if clock else None
        for prompt in prompts:
            if self.match.decisions[prompt.side] is None:
                number = self.match.last_decision + 1
                self.record(DecisionOpened(prompt.side, number, prompt.kind, deadline, cause))

    def _forfeit(self, side: Side, deadline: datetime) -> None:
        """If the other side was no quicker over a decision of its own, neither wins."""
        other = self.match.decisions[side.opponent]
        if other and other.deadline and other.deadline <= deadline:
            self.record(DecisionTimedOut(other.side, other.decision))
            self._finish(Result(None, Reason.FORFEIT))
        else:
            self._finish(Result(side.opponent, Reason.FORFEIT))

    def _finish(self, result: Result) -> None:
        self._note_dice()
        self.record(MatchFinished(result.winner, result.reason, self.match.score, result.shoot_out))

    def _note_dice(self) -> None:
        dice = self._streams.get(PLAY_STREAM)
        if dice and (rolls := dice.take_rolls()):
            self.record(DiceRolled(rolls))

    def _view(self, side: Side) -> Any:
        return self.match.rules.view(self.match.game, Viewer(side))

    def _dice(self, stream: str) -> Dice:
        dice = self._streams.get(stream)
        if dice is None:
            match = self.match
            key = dice_key(known(match.opening.seed), match.entropy)
            dice = self._streams[stream] = Dice(key, stream, match.dice_counters.get(stream, 0))
        return dice
