"""A match in memory, on the server's own engine, and a seat's turn in it."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from datetime import UTC, datetime
from functools import cached_property
from hashlib import blake2b
from os import PathLike
from typing import Any, cast
from uuid import uuid4

from msgspec.structs import replace

from touchline.api.python.actions import Action, Answer, as_command
from touchline.api.python.loading import loaded
from touchline.api.python.terms import PackSource, Terms, side_named
from touchline.domain.audit.chain import chained
from touchline.domain.audit.export import write_export
from touchline.domain.audit.upcasting import Document, RawEnvelope
from touchline.domain.match.interface.evaluation import Chances
from touchline.domain.match.interface.ruleset import Rules
from touchline.domain.match.model.canonical import canonical
from touchline.domain.match.model.commands import Command
from touchline.domain.match.model.events import DecisionOpened, Event
from touchline.domain.match.model.packs import Pack
from touchline.domain.match.model.secrecy import Viewer, known, redact
from touchline.domain.match.model.sides import HOME, Pair, Side
from touchline.domain.match.model.terms import Result
from touchline.domain.match.reporting.briefing import Situation, briefing
from touchline.domain.match.reporting.view import Decision, decision_of
from touchline.domain.match.rules.play import Play
from touchline.domain.match.rules.record import MatchRecord
from touchline.domain.match.rules.state import Match
from touchline.domain.refusals import NotNow
from touchline.domain.review.chances import chances_in
from touchline.domain.simulation.imagination import StateSampler


class Turn(ABC):
    """A decision, with all that its seat may know and nothing else. It stays as it is when play goes on."""

    def __init__(self, side: Side, kind: str, decision: int, match: str | None = None) -> None:
        self.side = side
        self.kind = kind
        """What is to be decided, such as `choose_tactic`."""
        self.decision = decision
        """Its number in the match."""
        self.match = match
        """The match's id, if it is on a server."""

    deadline: datetime | None = None
    """When the clock runs out, if the match has one."""

    @cached_property
    def actions(self) -> tuple[Action, ...]:
        """Every legal answer or, for a line-up or a kicking order, a few sensible ones."""
        return self._actions()

    @cached_property
    def view(self) -> Any:
        """The game as the seat sees it: a match's `state` in the HTTP API."""
        return self._view()

    @cached_property
    def events(self) -> tuple[Any, ...]:
        """The match's events so far, with None for what the seat may not know."""
        viewer = Viewer(self.side)
        return tuple(redact(event, viewer) for event in self._events())

    def briefing(self, after: int | None = None) -> str:
        """The turn as short text, with the news `after` that event, or else since the seat last acted."""
        decision = Decision[Any](self.decision, self.kind, self.deadline, self.actions, exhaustive=True)
        seen = Situation(
            self.match, *self._rules_and_pack(), self.side, self.events, self.view, self.view.score, decision
        )
        return briefing(seen, after)

    def imagine(self, seed: str | int, opponent: str | None = None) -> "Game":
        """A game that agrees with all that the seat has seen, with the secrets and the dice drawn afresh.

        It stands at this turn. An AI keeps its seat, and a person's is the caller's. An `opponent` is the id
        of an AI that takes the other seat instead, such as a quick one in place of `expert`.
        """
        match, events = self._imagination.imagine(str(seed), opponent)
        return Game.__new__(Game)._begin(str(seed), match, events, imagined_by=self.side)

    def values(self) -> list[float]:
        """The score that the seat can expect after each of `actions`: 1 for a win and a half for a draw.

        They go only by what the seat may see.
        """
        match, actions = self._as_seen(), cast("tuple[Command, ...]", self.actions)
        evaluation = match.rules.evaluation(match.pack.content)
        if self.kind not in match.rules.answers:  # a pause, or entropy
            return [evaluation.chances(match.game, Viewer(self.side)).score(self.side) for _ in actions]
        return evaluation.values(match.game, self.side, actions)

    def __eq__(self, other: object) -> bool:
        parts = ("side", "decision", "view", "actions", "events")
        return isinstance(other, Turn) and all(getattr(self, part) == getattr(other, part) for part in parts)

    def __repr__(self) -> str:
        return f"<Turn {self.decision}: {self.side} to answer {self.kind}>"

    @cached_property
    def _imagination(self) -> StateSampler:
        return StateSampler(*self._rules_and_pack(), self.events, self.side)

    def _as_seen(self) -> Match:
        """Any match that agrees with what the seat has seen, since an evaluation reads no more than that."""
        return self._imagination.imagine("")[0]

    @abstractmethod
    def _actions(self) -> tuple[Action, ...]: ...

    @abstractmethod
    def _view(self) -> Any: ...

    @abstractmethod
    def _events(self) -> list[Event]: ...

    @abstractmethod
    def _rules_and_pack(self) -> tuple[Rules, Pack]: ...


class Game:
    """A match with no server and no store. For the same seed and choices, a server gives the same events.

    `home` and `away` name AIs, and a side that names none is the caller's. `teams` are eleven-a-side's, the
    home one first. `pack` is a built-in pack's name or a pack's path. What is not allowed raises a Refusal.
    """

    seed: str
    """As given, or else made up."""

    _copied: Sequence[Document] = ()

    def __init__(
        self,
        ruleset: str,
        *,
        home: str | None = None,
        away: str | None = None,
        seed: str | int | None = None,
        teams: tuple[str | None, str | None] = (None, None),
        pack: PackSource = None,
        options: Mapping[str, bool | int | str] | None = None,
    ) -> None:
        seed = uuid4().hex if seed is None else str(seed)
        play = Terms(ruleset, Pair(home, away), teams, pack, options).kick_off(seed)
        self._begin(seed, play.match, play.events)

    @classmethod
    def load(
        cls,
        export: str | PathLike[str] | bytes,
        at: int | None = None,
        *,
        home: str | None = None,
        away: str | None = None,
        seed: str | int | None = None,
    ) -> "Game":
        """An exported match, from its path or its bytes. One that does not verify raises a Refusal.

        With `at`, it plays on with fresh dice from the last decision up to that event, and a side that names
        no AI is the caller's. Without it, the match is as it ended.
        """
        seed = uuid4().hex if seed is None else str(seed)
        match, events, copied = loaded(export, at, Pair(home, away), seed)
        game = cls.__new__(cls)._begin(seed, match, events)
        game._copied = copied
        return game

    def _begin(self, seed: str, match: Match, log: list[Event], imagined_by: Side | None = None) -> "Game":
        self.seed, self._match, self._log, self._imagined_by = seed, match, log, imagined_by
        self._time = datetime.now(UTC)
        return self

    @property
    def score(self) -> Pair[int]:
        return self._match.score

    @property
    def result(self) -> Result | Any:
        """None until the match is over. It is typed so that code after the last turn need not check."""
        return self._match.result

    @property
    def events(self) -> tuple[Any, ...]:
        """All that has happened, secrets included."""
        return tuple(self._log)

    def turn(self) -> Turn | None:
        """The caller's next decision, or None once the match is over."""
        opened = self._open_decision()
        return _LocalTurn(opened, self._match, self._log) if opened else None

    def chances(self) -> Chances:
        """The chances of a `home` win, a `draw` and an `away` win, as the side whose turn it is sees them."""
        opened = self._open_decision()
        return chances_in(self._match, Viewer(opened.side if opened else None))

    def act(self, action: Answer, side: str | None = None) -> None:
        """Plays on to the caller's next decision. The action is for the side whose turn it is, by default."""
        command = as_command(action)
        acting = self._side_of(command) if side is None else side_named(side)
        if self._match.seats[acting].ai and not self._match.result:
            raise NotNow("not_your_seat", f"The {acting} side is an AI's.")
        play = Play(self._match, self._time).command(acting, command)
        self._match = play.match
        self._log += play.events

    def clone(self) -> "Game":
        """An independent copy, with the same secrets and the same dice to come."""
        twin = object.__new__(type(self))
        vars(twin).update(vars(self), _log=self._log.copy())
        return twin

    __copy__ = clone

    def export(self) -> bytes:
        """The finished match, as a file for `touchline verify`, `replay` and `import`."""
        if self._imagined_by:
            raise NotNow("imagined", "An imagined game's past was never rolled, so it has no export.")
        id = blake2b(canonical([self._time, self._log]), digest_size=16).hexdigest()
        copied = [RawEnvelope.of(each) for each in chained(id, known(self._match.opening.seed), self._copied)]
        play = Play(self._match, max([self._time, *(last.time for last in copied[-1:])]))
        play.events = self._log[len(copied) :]
        record = MatchRecord.blank(id, play)
        if copied:
            record = replace(record, version=len(copied), receipt=copied[-1].receipt)
        record, envelopes = record.append(play)
        return write_export(record, [*(each.document for each in copied), *map(canonical, envelopes)])

    def __repr__(self) -> str:
        return f"<Game {self._match.rules.id}, seed {self.seed!r}, {self.score.home}-{self.score.away}>"

    def _open_decision(self) -> DecisionOpened | None:
        first, decisions = self._imagined_by or HOME, self._match.decisions
        return decisions[first] or decisions[first.opponent]

    def _side_of(self, command: Command) -> Side:
        if (opened := self._open_decision()) is None:
            return HOME  # the match is over, which the engine will say
        other = self._match.decisions[opened.side.opponent]
        return other.side if other and other.decision == command.decision else opened.side


class _LocalTurn(Turn):
    """A Game's turn. Its match never changes and its log only grows, so each part is made when asked for."""

    def __init__(self, opened: DecisionOpened, match: Match, log: list[Event]) -> None:
        super().__init__(opened.side, opened.kind, opened.decision)
        self._match, self._log, self._length = match, log, len(log)

    def _actions(self) -> tuple[Action, ...]:
        return cast(Decision[Any], decision_of(self._match, self.side)).actions

    def _as_seen(self) -> Match:
        return self._match

    def _view(self) -> Any:
        return self._match.rules.view(self._match.game, Viewer(self.side))

    def _events(self) -> list[Event]:
        return self._log[: self._length]

    def _rules_and_pack(self) -> tuple[Rules, Pack]:
        return self._match.rules, self._match.pack
