"""What can happen in any match. Each game adds its own events."""

from datetime import datetime
from enum import StrEnum
from typing import ClassVar, Generic, TypeVar

from msgspec import Struct

from touchline.domain.match.model.commands import Command, Pause
from touchline.domain.match.model.dice import Roll
from touchline.domain.match.model.sides import Pair, Side
from touchline.domain.match.model.terms import Clock, Options, PlayMode, Reason, Seat, SetAside, Visibility

C = TypeVar("C", bound=Command)


class Event(Struct, frozen=True, tag=True, forbid_unknown_fields=True):
    secrets: ClassVar[tuple[str, ...]] = ()
    """Fields that are null until full time, except to the side named in the event's own `side`."""


class MatchEvent(Event, frozen=True):
    """An event that the match folds itself, rather than passing it to the game."""


class Opening(MatchEvent, kw_only=True, frozen=True, omit_defaults=True):
    """Starts a stretch of play with its own seats and its own seed."""

    secrets = ("seed",)

    seats: Pair[Seat]
    visibility: Visibility
    clock: Clock | None
    entropy: bool
    seeded: bool
    commitment: str
    seed: str | None
    starts_by: datetime | None = None
    competition: str | None = None
    ends_by: datetime | None = None
    kick_off: datetime | None = None
    play: PlayMode = PlayMode.LIVE


class MatchCreated(Opening, kw_only=True, frozen=True):
    """The first event of every match. `pack` is a content hash; `pack_name` names a built-in pack."""

    ruleset: str
    rules_version: int
    pack: str
    pack_name: str | None
    options: Options


class MatchForked(Opening, kw_only=True, frozen=True):
    """The events so far are those of `parent`, and play goes on afresh.

    Chained from the parent's id under `parent_seed`, they come to `parent_receipt`.
    """

    parent: str
    parent_seed: str
    parent_receipt: str


class SeatTaken(MatchEvent, frozen=True, omit_defaults=True):
    """Somebody joined an open or invited seat, perhaps with a `team` of his own choice."""

    side: Side
    name: str
    manager: str | None
    team: str | None = None


class KickOffMoved(MatchEvent, frozen=True):
    """The match's round was rescheduled. Its `ends_by` moves by as much."""

    kick_off: datetime


class AbsencesChanged(MatchEvent, frozen=True):
    """Before kick-off, a correction in its competition changed who is `unavailable`.

    Whatever had been handed in follows again, fitted to the new squads.
    """

    unavailable: Pair[tuple[str, ...]]


class KickOffCame(MatchEvent, frozen=True):
    """The time of kick-off has come. Whatever was handed in is now final."""


class DecisionOpened(MatchEvent, frozen=True, omit_defaults=True):
    """The match waits for this side. A pause has a `cause`, such as `goal`."""

    side: Side
    decision: int
    kind: str
    deadline: datetime | None
    cause: str | None = None


class DecisionTimedOut(MatchEvent, frozen=True):
    """A deadline passed. The stand-in's answer, or the forfeit, follows."""

    side: Side
    decision: int


class By(StrEnum):
    PERSON = "person"
    AI = "ai"
    CLOCK = "clock"
    CARRY_OVER = "carry_over"


class CommandAccepted(MatchEvent, Generic[C], frozen=True):
    """A choice, as it was made. Its consequences follow.

    `decision` is the opened decision that it answers, if any. `ai` chose it, rolling `dice`.
    A `carry_over` is a sheet or a plan that the manager handed in earlier, less any absent players.
    """

    secrets = ("command", "dice")

    side: Side
    by: By
    ai: str | None
    decision: int | None
    command: C | None
    dice: tuple[Roll, ...] | None


class DiceRolled(MatchEvent, frozen=True):
    """Every die behind the events since the last choice, as `[sides, face]`.

    They are secret until full time, because some of them draw cards.
    """

    secrets = ("dice",)

    dice: tuple[Roll, ...] | None


class EntropyAdded(MatchEvent, frozen=True):
    """A seat's own contribution to the dice."""

    side: Side
    entropy: str


class DecisionsDelegated(MatchEvent, frozen=True, omit_defaults=True):
    """From now on `ai` takes these kinds of decision for the side, and no others.

    It was `handed_over` if the clock did it: after too many timeouts in a row, at the match's `ends_by`, or
    at the kick-off of a match by mail.
    """

    side: Side
    ai: str
    kinds: tuple[str, ...]
    pause: Pause | None = None
    handed_over: bool = False


class MatchFinished(MatchEvent, frozen=True, omit_defaults=True):
    """The last event of every match. `score` leaves out the `shoot_out`, if one settled it.

    `set_aside` says why its competition ended it early.
    """

    winner: Side | None
    reason: Reason
    score: Pair[int]
    shoot_out: Pair[int] | None = None
    set_aside: SetAside | None = None


EVENTS = (
    MatchCreated,
    MatchForked,
    SeatTaken,
    KickOffMoved,
    AbsencesChanged,
    KickOffCame,
    DecisionOpened,
    DecisionTimedOut,
    CommandAccepted,
    DiceRolled,
    EntropyAdded,
    DecisionsDelegated,
    MatchFinished,
)


def accounts_in(event: object) -> frozenset[str]:
    """The accounts that an event seats or challenges."""
    if isinstance(event, Opening):
        return frozenset(filter(None, (event.seats.home.manager, event.seats.away.manager)))
    return frozenset([event.manager] if isinstance(event, SeatTaken) and event.manager else ())


class UnknownEvent(Exception):
    """An event that cannot happen in this state: the log and the rules do not belong together."""

    def __init__(self, event: Event) -> None:
        super().__init__(f"{type(event).__name__} cannot happen here")
