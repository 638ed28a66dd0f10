"""The facts that a match report is written from. Every name in them is ready for Markdown."""

from collections.abc import Sequence
from typing import cast

from msgspec import Struct

from touchline.domain.eleven_a_side.model.events import BallReceived, InjuryChecked, ShotKind, ShotTaken
from touchline.domain.five_a_side.model.events import AttackStarted
from touchline.domain.football.events import CardShown, GoalScored, HalfEnded, HalfStarted, ShootOutKickTaken
from touchline.domain.football.scoring import NIL_NIL, after_goal
from touchline.domain.match.interface.ruleset import Rules
from touchline.domain.match.model.events import Event, MatchCreated, MatchFinished, MatchForked
from touchline.domain.match.model.packs import Pack
from touchline.domain.match.model.sides import Pair, Side
from touchline.domain.match.reporting.markdown import plain
from touchline.domain.match.reporting.scoresheet import minute_of

INJURY, OWN_GOAL = "injury", "own_goal"
_LATE_FROM_MINUTE = 85


class Happening(Struct, frozen=True):
    """A goal, a card, an injury or a kick of a shoot-out. `score` is as it stood afterwards.

    A goal's `side` is the one that it counts for, and its `kind` is that of its shot.
    """

    seq: int
    kind: str
    side: Side
    player: str
    half: int
    moment: str
    score: Pair[int]
    began: int
    """The last event before the move that led to it."""

    @property
    def lead(self) -> int:
        return self.score[self.side] - self.score[self.side.opponent]

    @property
    def is_late(self) -> bool:
        return self.half == 2 and (minute_of(self.moment) or 0) >= _LATE_FROM_MINUTE


class Story:
    """`longest_name` is in words. It lets a report keep to its length, whatever people call themselves."""

    def __init__(
        self, rules: Rules, pack: Pack, events: Sequence[Event], longest_name: int | None = None
    ) -> None:
        self._longest_name, self.length = longest_name, len(events)
        self.ending = cast(MatchFinished, events[-1])
        self.half, self.forked = 0, False
        self.half_time: Pair[int] | None = None
        self.goals, self.cards, self.injuries, self.kicks = (list[Happening]() for _ in range(4))
        self._commentator = rules.commentator(pack.content, cast(MatchCreated, events[0]).seats)
        self._score, self._shot, self._move = NIL_NIL, ShotKind.SHOT, 1
        for seq, event in enumerate(events, 1):
            self._commentator.hear(event)
            self._note(seq, event)
        self.names = self._commentator.sides().map(self._as_text)

    def player(self, id: str) -> str:
        return self._as_text(self._commentator.players[id])

    def one_of(self, *wordings: str, turn: int = 0) -> str:
        """Varies the wording from match to match, and from one `turn` to the next, but never for a match."""
        return wordings[(self.length + turn) % len(wordings)]

    def _note(self, seq: int, event: Event) -> None:
        def happening(kind: str, side: Side, player: str) -> Happening:
            moment, began = (
                self._commentator.moment() or "",
                self._move if type(event) is GoalScored else seq - 1,
            )
            return Happening(seq, kind, side, self.player(player), self.half, moment, self._score, began)

        match event:
            case HalfStarted():
                self.half = event.half
            case HalfEnded(half=1):
                self.half_time = event.score
            case AttackStarted() | BallReceived():
                self._move = seq - 1
            case MatchForked():
                self.forked = True
            case ShotTaken():
                self._shot = event.kind
            case GoalScored():
                self._score = after_goal(self._score, event)
                self.goals.append(
                    happening(OWN_GOAL if event.own_goal else self._shot, event.side, event.player)
                )
            case CardShown():
                self.cards.append(happening(event.card, event.side, event.player))
            case InjuryChecked(must_leave=True):
                self.injuries.append(happening(INJURY, event.side, event.player))
            case ShootOutKickTaken():
                self.kicks.append(happening(event.result, event.side, event.player))

    def _as_text(self, name: str) -> str:
        words, most = name.split(), self._longest_name
        return plain(" ".join(words[:most]) + "…" if most and len(words) > most else name)
