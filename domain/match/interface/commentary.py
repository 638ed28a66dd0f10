"""A match told in words. A commentator hears only the events that his listener may see."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping

from msgspec import Struct

from touchline.domain.match.model.commands import Pause
from touchline.domain.match.model.events import (
    AbsencesChanged,
    DecisionOpened,
    DecisionsDelegated,
    DecisionTimedOut,
    EntropyAdded,
    Event,
    KickOffCame,
    KickOffMoved,
    MatchCreated,
    MatchEvent,
    MatchFinished,
    MatchForked,
    Opening,
    SeatTaken,
)
from touchline.domain.match.model.sides import Pair, Side, each_side
from touchline.domain.match.model.terms import PlayMode, Reason, Seat


class Remark(Struct, frozen=True):
    """A line of commentary, and the dice and sums behind it."""

    text: str
    dice: str | None = None


class Line(Struct, frozen=True):
    """What was said of event number `seq`, at that `moment` of the match, with the dice behind it."""

    seq: int
    type: str
    moment: str | None
    text: str
    dice: str | None


class Commentator(ABC):
    """Hears each event of one match once, in order."""

    players: Mapping[str, str]
    """Each player's name, by his id."""

    def __init__(self, seats: Pair[Seat]) -> None:
        self._seat(_names(seats))
        self._by_mail = self._timed_out = False

    @abstractmethod
    def describe(self, event: Event) -> Remark | None:
        """What to say of one of the game's own events, if anything."""

    @abstractmethod
    def moment(self) -> str | None:
        """Where in the match the last event came, such as `Draft` or `45+2'`."""

    def sides(self) -> Pair[str]:
        """What the two sides are called."""
        return self.managers

    def ai_name(self, ai: str) -> str:
        return ai.capitalize()

    def incident(self, event: Event) -> tuple[str, Side, str] | None:
        """For an event that belongs on the scoresheet: its kind, the side that it counts for, and who."""
        return None

    def scoreline(self, score: Pair[int]) -> str:
        names = self.sides()
        return f"{names.home} {score.home}–{score.away} {names.away}"

    def hear(self, event: Event) -> Remark | None:
        if not isinstance(event, MatchEvent):
            return self.describe(event)
        self._note_why_a_seat_may_be_handed_over(event)
        text = self._announce(event)
        return Remark(text) if text else None

    def _seat(self, names: Pair[str]) -> None:
        """Namesakes, such as two Galeanos, are told apart by their sides."""
        self._given_names = names
        self.managers = (
            each_side(lambda side: f"{names[side]} ({side})") if names.home == names.away else names
        )

    def _announce(self, event: MatchEvent) -> str | None:
        match event:
            case MatchCreated(seats=seats) if seats.home.vacant or seats.away.vacant:
                waiting = seats.home.name or seats.away.name
                return (
                    f"{waiting} waits for an opponent." if waiting else "Both seats are waiting to be taken."
                )
            case MatchCreated():
                return f"{self.sides().home} against {self.sides().away}."
            case MatchForked():
                self._seat(_names(event.seats))
                return f"{self.managers.home} and {self.managers.away} take over from here, with fresh dice."
            case SeatTaken():
                self._seat(self._given_names.put(event.side, event.name))
                return f"{event.name} takes the {event.side} seat."
            case KickOffMoved(kick_off):
                return f"Kick-off is moved to {kick_off:%Y-%m-%d %H:%M} UTC."
            case AbsencesChanged():
                return "A correction in the competition has changed who is out."
            case KickOffCame():
                return "It is time for kick-off."
            case EntropyAdded(entropy=""):
                return f"{self.managers[event.side]} adds nothing to the dice."
            case EntropyAdded():
                return f"{self.managers[event.side]} shakes the dice."
            case DecisionTimedOut():
                return f"{self.managers[event.side]} runs out of time."
            case DecisionsDelegated(handed_over=True):
                return self._hand_over(event.side)
            case DecisionsDelegated(kinds=(), pause=Pause() as pause):
                return f"{self.managers[event.side]} decides everything, with pauses at {_spaced(pause)}."
            case DecisionsDelegated(kinds=()):
                return f"{self.managers[event.side]} takes every decision back."
            case DecisionsDelegated():
                kinds = ", ".join(map(_spaced, event.kinds))
                pauses = f" Play pauses at {_spaced(event.pause)}." if event.pause else ""
                who, ai = self.managers[event.side], self.ai_name(event.ai)
                return f"{who} leaves these to a stand-in, {ai}: {kinds}.{pauses}"
            case MatchFinished():
                return f"{self._verdict(event)} {self.scoreline(event.score)}."
        return None

    def _note_why_a_seat_may_be_handed_over(self, event: MatchEvent) -> None:
        if isinstance(event, Opening):
            self._by_mail = event.play is PlayMode.BY_MAIL
        elif isinstance(event, (DecisionOpened, DecisionTimedOut)):
            self._timed_out = isinstance(event, DecisionTimedOut)

    def _hand_over(self, side: Side) -> str:
        if self._timed_out:
            return f"The stand-in keeps the seat of {self.managers[side]}, until it is taken back."
        cause = "The match is played by mail" if self._by_mail else "The round's time is up"
        return f"{cause}, so the stand-in plays for {self.managers[side]}."

    def _verdict(self, event: MatchFinished) -> str:
        if event.set_aside:
            loser = f" It is forfeited by {self.sides()[event.winner.opponent]}." if event.winner else ""
            return f"The match is set aside. {event.set_aside.in_words}{loser}"
        if event.winner is None:
            return "It ends in a draw." if event.reason is Reason.FULL_TIME else "The match is called off."
        winner, loser = self.sides()[event.winner], self.sides()[event.winner.opponent]
        if kicks := event.shoot_out:
            tally = f"{kicks[event.winner]}–{kicks[event.winner.opponent]} on penalties"
            return f"A win for {winner}, {'by lot after ' * (kicks.home == kicks.away)}{tally}."
        if event.reason is Reason.FULL_TIME:
            return f"A win for {winner}."
        return f"A win for {winner}, by the {event.reason} of {loser}."


class RunningCommentary:
    """Tells a match from its first event on, and can go on from where it has `heard`."""

    def __init__(self, commentator: Commentator) -> None:
        self._commentator = commentator
        self.lines: list[Line] = []
        self.heard = 0

    def hear(self, events: Iterable[Event]) -> list[Line]:
        """Gives all of its lines so far."""
        for event in events:
            self.heard += 1
            if remark := self._commentator.hear(event):
                moment = self._commentator.moment()
                self.lines.append(Line(self.heard, type(event).__name__, moment, remark.text, remark.dice))
        return self.lines


def _spaced(name: str) -> str:
    return name.replace("_", " ")


def _names(seats: Pair[Seat]) -> Pair[str]:
    return each_side(lambda side: seats[side].name or side.title())
