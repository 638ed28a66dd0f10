"""Gives a log's inputs to the rules again, and compares each event that follows with the recorded one.

Every event that the rules produce uses up one of the log's, so the work is bounded by the file's length.
"""

from collections.abc import Callable, Iterable
from contextlib import suppress
from datetime import datetime, timedelta
from typing import Any

import msgspec
from msgspec.structs import replace

from touchline.domain.audit.forking import is_decision_point
from touchline.domain.audit.openings import check_opening, check_seat, check_times, checked_pack
from touchline.domain.audit.upcasting import Document, read_envelope
from touchline.domain.audit.verdict import Check, CheckFailed
from touchline.domain.games import rules_for
from touchline.domain.match.interface.managers import AiManager, Allowed, Question
from touchline.domain.match.interface.ruleset import Rules
from touchline.domain.match.model.commands import Command
from touchline.domain.match.model.dice import Dice
from touchline.domain.match.model.events import (
    AbsencesChanged,
    By,
    CommandAccepted,
    DecisionsDelegated,
    DecisionTimedOut,
    Event,
    KickOffCame,
    KickOffMoved,
    MatchCreated,
    MatchFinished,
    MatchForked,
    SeatTaken,
)
from touchline.domain.match.model.sides import Side
from touchline.domain.match.model.terms import LAST_YEAR, Reason, SetAside, Status
from touchline.domain.match.rules.legality import ORDER_LIMIT
from touchline.domain.match.rules.opening import all_options
from touchline.domain.match.rules.play import IllegalAiMove, Play
from touchline.domain.match.rules.record import Envelope
from touchline.domain.match.rules.state import Match
from touchline.domain.refusals import AgainstTheRules, Refusal

_MOST_SIDES = 2**53

Listener = Callable[[Envelope[Any]], None]
"""Hears each event once it is known to be sound."""


class LogReader:
    """The log, read one event at a time. `seq` is the number of the next."""

    def __init__(self, log: Iterable[Document], hear: Listener) -> None:
        self._rest, self._hear = iter(log), hear
        self.written = next(self._rest, None)
        self._next: Envelope[Any] | None = None
        self.seq = 1

    def peek(self) -> Envelope[Any]:
        if self._next is None:
            self._next = self._read()
        return self._next

    def advance(self) -> None:
        self._hear(self.peek())
        self.written, self._next = next(self._rest, None), None
        self.seq += 1

    def differs(self, detail: str, expected: Any, field: str = "event") -> CheckFailed:
        return CheckFailed(self.seq, Check.RULES, detail, expected, (self.written or {}).get(field))

    def _read(self) -> Envelope[Any]:
        if self.written is None:
            detail = f"The file is truncated: it ends after event {self.seq - 1}, before the match does."
            raise CheckFailed(self.seq, Check.COMPLETENESS, detail, "another event", "the end of the file")
        try:
            return read_envelope(self.written)
        except msgspec.ValidationError as error:
            raise self.differs(f"No match has such an event: {error}.", "a well-formed event") from None


class _Forked(Exception):
    """The parent's play stops here, where an AI was to choose or a decision was to be opened."""


class _RecordedManager(AiManager[Any]):
    """Stands in for an AI without a script: he may have been improved since, and may search for long."""

    def __init__(self, reader: LogReader, rules: Rules) -> None:
        self._reader, self._rules = reader, rules
        self._orders_in_a_row = 0

    def answer(self, question: Question[Any], dice: Dice) -> Command:
        if isinstance(self._reader.peek().event, MatchForked):
            raise _Forked
        if command := self._repeat(question.side, self._rules.answers[question.kind], dice):
            return command
        expected = f"the {question.side} AI's answer to `{question.kind}`"
        raise self._reader.differs("An AI must decide here.", expected)

    def order(self, side: Side, view: Any, dice: Dice) -> Command | None:
        """A long match can have any number of an AI's orders, but only a forged one has them all at once."""
        order = self._repeat(side, self._rules.orders, dice)
        self._orders_in_a_row = self._orders_in_a_row + 1 if order else 0
        if self._orders_in_a_row > ORDER_LIMIT:
            raise AgainstTheRules("too_many_orders", f"An AI may give {ORDER_LIMIT} orders in a row.")
        return order

    def order_as_stand_in(self, side: Side, view: Any, dice: Dice, allowed: Allowed) -> Command | None:
        """What a stand-in leaves alone is no rule of the game, and earlier releases' left nothing alone."""
        return self.order(side, view, dice)

    def _repeat(self, side: Side, kinds: tuple[type[Command], ...], dice: Dice) -> Command | None:
        """The next event's command, if it is this side's and of these kinds. Its dice are rolled again."""
        event = self._reader.peek().event
        if not (isinstance(event, CommandAccepted) and event.side is side and event.by is not By.PERSON):
            return None
        if not isinstance(event.command, kinds):
            return None
        for sides, _ in event.dice or ():
            if not 1 <= sides < _MOST_SIDES:
                raise self._reader.differs(f"No die has {sides} sides.", "dice that can be rolled")
            dice.roll(sides)
        return replace(event.command, decision=None, hint=None)


class _Replay(Play):
    def __init__(self, match: Match, now: datetime, reader: LogReader, recorded: _RecordedManager) -> None:
        super().__init__(match, now)
        self._reader, self._recorded = reader, recorded

    def record(self, event: Event) -> None:
        found = self._reader.peek()
        if found.event != event:
            if isinstance(found.event, MatchForked) and is_decision_point(self.match, event):
                raise _Forked
            raise self._reader.differs("The rules and the dice give another event.", event)
        if found.time != self.now:
            raise self._reader.differs("An event has the time of the input that caused it.", self.now, "time")
        super().record(event)
        self.events.clear()  # a whole match between AIs follows from one input
        self._reader.advance()

    def manager(self, ai: str) -> AiManager[Any]:
        manager = super().manager(ai)
        return manager if manager.scripted else self._recorded

    def take_input(self) -> None:
        """Replays the next input, which is known by the first event that it causes."""
        match self._reader.peek().event:
            case CommandAccepted(by=By.PERSON, side=side, command=Command() as command):
                if self.match.seats[side].vacant or self.match.seats[side].ai:
                    raise AgainstTheRules("not_a_person", f"No person holds the {side} seat.")
                self.command(side, command)
            case CommandAccepted(by=By.CARRY_OVER, side=side, command=Command() as command):
                self.accept_carried_over(side, command)
            case KickOffMoved(kick_off) if self.match.opening.competition:
                check_times(kick_off)
                self.move_kick_off(kick_off)
            case AbsencesChanged(unavailable) if self.match.opening.competition:
                self.change_absences(unavailable)
            case KickOffCame():
                self.kick_off()
            case MatchFinished(set_aside=SetAside() as why, winner=winner) if self.match.opening.competition:
                self.set_aside(why, winner.opponent if winner and why is SetAside.WITHDRAWAL else None)
            case SeatTaken(side=side, name=name, manager=manager, team=team):
                check_seat(self.match.seats[side].taken(name, manager))
                self.take_seat(side, name, manager, team)
            case DecisionTimedOut(side=side):
                self.time_out(side)
            case DecisionsDelegated(handed_over=True) if self.match.opening.ends_by:
                self.play_out()
            case MatchFinished(reason=Reason.ABANDONED):
                self.abandon()
            case MatchForked() as forked if self.match.status is Status.PLAYING:
                check_opening(self._reader.seq, self.match.rules, self.match.pack, forked)
                self.fork(forked)
            case _:
                expected = "a command, a seat taken, a timeout, a fork or an abandonment"
                raise self._reader.differs("The match waits for an input here.", expected)


def replay(log: Iterable[Document], pack: Document, hear: Listener) -> Match:
    """The finished match. Raises CheckFailed, or a Refusal if its rules are unknown."""
    reader = LogReader(log, hear)
    rules = _rules_of(reader)
    try:
        match = _play_through(reader, rules, pack)
    except (Refusal, IllegalAiMove) as refusal:
        raise reader.differs(f"The rules refuse this: {refusal}", "a legal input") from None
    if reader.written is not None:
        raise reader.differs("Nothing follows the end of a match.", "the end of the file")
    return match


def _rules_of(reader: LogReader) -> Rules:
    """Looks before it decodes, because the first event of a newer game may have a newer shape."""
    match reader.written:
        case {"event": {"type": "MatchCreated", "ruleset": str(name), "rules_version": int(version)}}:
            return rules_for(name, version)
    reader.peek()
    raise reader.differs("A match begins with its creation.", {"type": MatchCreated.__name__})


def _play_through(reader: LogReader, rules: Rules, written_pack: Document) -> Match:
    created: MatchCreated = reader.peek().event
    pack = checked_pack(rules, created.pack, written_pack)
    check_opening(1, rules, pack, created)
    all_options(rules, created.options)
    recorded = _RecordedManager(reader, rules)
    play = _Replay(Match.begin(rules, pack, created), _time_of_input(reader, None), reader, recorded)
    reader.advance()
    with suppress(_Forked):
        play.run_on()
    while not play.match.result:
        play = _Replay(play.match, _time_of_input(reader, play.now), reader, recorded)
        with suppress(_Forked):
            play.take_input()
    return play.match


def _time_of_input(reader: LogReader, last: datetime | None) -> datetime:
    time = reader.peek().time
    if time.utcoffset() != timedelta(0) or not 1970 <= time.year <= LAST_YEAR:
        raise reader.differs("No server would record this time.", f"UTC, from 1970 to {LAST_YEAR}", "time")
    if last and time < last:
        raise reader.differs("Time runs backwards.", f"{last.isoformat()} or later", "time")
    return time
