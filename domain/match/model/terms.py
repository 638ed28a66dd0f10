"""Who plays a match, on what terms, and how it can end."""

from datetime import UTC, datetime
from enum import StrEnum
from typing import Annotated

from msgspec import UNSET, Meta, Struct, UnsetType

from touchline.domain.match.model.sides import Pair, Side

Options = dict[str, bool | int | str]


class SeatKind(StrEnum):
    PERSON = "person"
    AI = "ai"
    OPEN = "open"
    INVITE = "invite"


_VACANT = (SeatKind.OPEN, SeatKind.INVITE)


class Seat(Struct, frozen=True, forbid_unknown_fields=True):
    """Who manages a side. `manager` is the id of a person's account, if they play with one.

    An invited seat with a `manager` is a challenge to that account. Views and lists add its `handle`.
    The team's `unavailable` players may not be named.
    """

    kind: SeatKind
    name: str | None = None
    ai: str | None = None
    manager: str | None = None
    team: str | None = None
    handle: str | UnsetType = UNSET
    unavailable: tuple[str, ...] | UnsetType = UNSET

    @property
    def vacant(self) -> bool:
        return self.kind in _VACANT

    @property
    def holder(self) -> str | None:
        """The account that plays it."""
        return None if self.vacant else self.manager

    @property
    def challenged(self) -> str | None:
        return self.manager if self.vacant else None

    def taken(self, name: str, manager: str | None, team: str | None = None) -> "Seat":
        return Seat(
            SeatKind.PERSON, name, manager=manager, team=team or self.team, unavailable=self.unavailable
        )


class Visibility(StrEnum):
    PUBLIC = "public"
    UNLISTED = "unlisted"


class OnTimeout(StrEnum):
    AUTOPLAY = "autoplay"
    FORFEIT = "forfeit"


LONGEST_CLOCK = 14 * 24 * 3600


class Clock(Struct, frozen=True, forbid_unknown_fields=True):
    """The time allowed for each decision, and what happens when it runs out.

    After `hand_over_after` timeouts in a row the stand-in keeps the seat, until a `delegate` takes it back.
    """

    seconds: Annotated[int, Meta(ge=1, le=LONGEST_CLOCK)]
    on_timeout: OnTimeout = OnTimeout.AUTOPLAY
    hand_over_after: Annotated[int, Meta(ge=1, le=1000)] | UnsetType = UNSET

    def __post_init__(self) -> None:
        if self.hand_over_after and self.on_timeout is OnTimeout.FORFEIT:
            raise ValueError(
                "`hand_over_after` needs `on_timeout` to be `autoplay`: a forfeit ends the match"
            )


class PlayMode(StrEnum):
    """What happens at kick-off. `live` opens the match to its managers. `by_mail` has it played at once."""

    LIVE = "live"
    BY_MAIL = "by_mail"


LAST_YEAR = 9000
"""Of any time that a user gives. A deadline that follows from it must still fit the calendar."""

Time = Annotated[datetime, Meta(tz=True)]


def in_utc(time: datetime) -> datetime:
    return time.astimezone(UTC)


def check_year(field: str, time: datetime | None) -> None:
    """Raises ValueError, which msgspec reports with the field's path."""
    if time and not 1970 <= time.year < LAST_YEAR:
        raise ValueError(f"`{field}` must be in a year from 1970 to {LAST_YEAR - 1}")


class SetAside(StrEnum):
    """Why a competition ended a match that was unfinished."""

    REPLAY = "replay"
    AWARD = "award"
    WITHDRAWAL = "withdrawal"
    CANCELLATION = "cancellation"
    CORRECTION = "correction"

    @property
    def in_words(self) -> str:
        return {
            SetAside.REPLAY: "The organiser ordered a replay.",
            SetAside.AWARD: "The organiser awarded the fixture.",
            SetAside.WITHDRAWAL: "One of its entrants left the competition.",
            SetAside.CANCELLATION: "The competition was cancelled.",
            SetAside.CORRECTION: "The organiser corrected an earlier result, so the tie is made again.",
        }[self]


class Status(StrEnum):
    WAITING = "waiting"
    PLAYING = "playing"
    FINISHED = "finished"


class Reason(StrEnum):
    FULL_TIME = "full_time"
    RESIGNATION = "resignation"
    FORFEIT = "forfeit"
    ABANDONED = "abandoned"


class CallOff(StrEnum):
    """Why a match never started: it was `declined`, `withdrawn` by whoever offered it, or it `expired`."""

    DECLINED = "declined"
    WITHDRAWN = "withdrawn"
    EXPIRED = "expired"


class Result(Struct, frozen=True, forbid_unknown_fields=True):
    """How a match ended. `winner` is null for a draw, and for a match that was never played out.

    One that ended before both seats were taken was `called_off`. If a `shoot_out` settled it, that has
    the kicks scored, and its winner is the `winner`.
    """

    winner: Side | None
    reason: Reason
    called_off: bool = False
    shoot_out: Pair[int] | None = None


def has_vacancy(seats: Pair[Seat]) -> bool:
    return seats.home.vacant or seats.away.vacant


def status_of(seats: Pair[Seat], result: Result | None, awaits_kick_off: bool = False) -> Status:
    if result:
        return Status.FINISHED
    return Status.WAITING if awaits_kick_off or seats.home.vacant or seats.away.vacant else Status.PLAYING
