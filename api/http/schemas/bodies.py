"""What the bodies of requests can hold."""

from datetime import datetime
from typing import Annotated

from msgspec import UNSET, Meta, Struct
from msgspec.structs import replace

from touchline.api.http.schemas.parameters import LAST_SEQ
from touchline.domain.account.events import Scope
from touchline.domain.account.handles import HANDLE
from touchline.domain.match.model.dice import seed_from
from touchline.domain.match.model.sides import Pair
from touchline.domain.match.model.terms import (
    Clock,
    Options,
    PlayMode,
    Seat,
    SeatKind,
    Time,
    Visibility,
    check_year,
    in_utc,
)
from touchline.domain.match.model.text import Name, check_name, check_printable
from touchline.domain.match.rules.opening import Setup
from touchline.service.identity.caller import Caller
from touchline.service.ids import new_seed
from touchline.service.webhooks.streams import NoticeType

Who = Annotated[str, Meta(min_length=1, max_length=64)]


class Body(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    pass


class SeatRequest(Body, frozen=True):
    """Exactly one of `name` (the caller's seat), `ai`, `open` (to all), `invite` (by a code) and `manager`.

    `manager` is the id or handle of an account, which is challenged: only it can take the seat.
    `unavailable` are ids of the team's players who may not be named. A match is not rated if a vacant seat is
    given a `team` or `unavailable` players, unless the other seat has the same.
    """

    name: Name | None = None
    ai: str | None = None
    open: bool = False
    invite: bool = False
    manager: Who | None = None
    team: str | None = None
    unavailable: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        check_name(self.name)
        if [self.name is not None, self.ai is not None, self.open, self.invite, bool(self.manager)].count(
            True
        ) != 1:
            choices = '`name`, `ai`, `"open": true` and `"invite": true`, or a `manager` to challenge'
            raise ValueError(f"A seat needs exactly one of {choices}")

    def seat(self, caller: Caller) -> Seat:
        unavailable = tuple(dict.fromkeys(self.unavailable)) or UNSET
        return replace(self._manager(caller), team=self.team, unavailable=unavailable)

    def _manager(self, caller: Caller) -> Seat:
        if self.name is not None:
            return Seat(SeatKind.PERSON, self.name, manager=caller.account_id)
        if self.ai is not None:
            return Seat(SeatKind.AI, ai=self.ai)
        return Seat(SeatKind.OPEN if self.open else SeatKind.INVITE, manager=self.manager)


class WithStartDeadline(Body, frozen=True, kw_only=True):
    starts_by: Annotated[
        Time | None,
        Meta(description="The match is called off if a seat is still empty at this time."),
    ] = None

    def __post_init__(self) -> None:
        check_year("starts_by", self.starts_by)

    @property
    def starts_by_utc(self) -> datetime | None:
        return self.starts_by and in_utc(self.starts_by)


class SetupRequest(WithStartDeadline, frozen=True, kw_only=True):
    seats: Pair[SeatRequest]
    visibility: Visibility = Visibility.PUBLIC
    clock: Clock | None = None
    seed: Annotated[
        str | None, Meta(description="Any text. The same seed and choices give the same play, never rated.")
    ] = None
    entropy: Annotated[bool, Meta(description="Each person first adds entropy to the dice.")] = False

    def setup(self, caller: Caller) -> Setup:
        seed = new_seed() if self.seed is None else seed_from(self.seed)
        seats = self.seats.map(lambda request: request.seat(caller))
        return Setup(
            seats, seed, self.seed is not None, self.visibility, self.clock, self.entropy, self.starts_by_utc
        )


class NewMatch(SetupRequest, frozen=True, kw_only=True):
    """`pack` is a built-in pack's name or any pack's id. /v1/rulesets lists the options, AIs and teams."""

    ruleset: str
    options: Options = {}
    pack: str | None = None
    kick_off: Annotated[
        Time | None,
        Meta(description="The match waits until this time, while its managers hand in sheets and plans."),
    ] = None
    play: PlayMode = PlayMode.LIVE

    def __post_init__(self) -> None:
        super().__post_init__()
        check_year("kick_off", self.kick_off)

    def setup(self, caller: Caller) -> Setup:
        return replace(
            super().setup(caller), kick_off=self.kick_off and in_utc(self.kick_off), play=self.play
        )


class NewFork(SetupRequest, frozen=True, kw_only=True):
    """The seats and terms of a fork. It keeps its parent's game, pack, options and teams."""

    at: Annotated[
        int,
        Meta(ge=0, le=LAST_SEQ, description="The last event to keep: one after which a decision was open."),
    ]
    nearest: Annotated[
        bool, Meta(description="Take any event for `at`, and go back from it to the last decision.")
    ] = False


class Join(Body, frozen=True):
    """`name` may be left out with a manager's token. `invite` is the code of an invited seat.

    `team` is the joiner's own choice, for a seat whose team the creator left open.
    """

    name: Name | None = None
    invite: str | None = None
    team: str | None = None

    def __post_init__(self) -> None:
        check_name(self.name)


class NewPairing(WithStartDeadline, frozen=True, kw_only=True):
    """Only a seat with the same `clock` fits. `name` may be left out with a manager's token."""

    ruleset: str
    clock: Clock | None = None
    name: Name | None = None

    def __post_init__(self) -> None:
        super().__post_init__()
        check_name(self.name)


class NewName(Body, frozen=True):
    """Matches that have begun keep the name that they were played under."""

    name: Name

    def __post_init__(self) -> None:
        check_name(self.name)


class NewManager(NewName, frozen=True):
    """Names need not be unique. A `handle` is, and is made from the name if it is left out."""

    handle: Annotated[str, Meta(pattern=HANDLE)] | None = None

    def __post_init__(self) -> None:
        super().__post_init__()
        check_printable("handle", self.handle)  # a pattern's `$` lets a last newline through


class NewToken(Body, frozen=True):
    """`label` says where it is kept. One whose `scope` is `read` can see all that the account can."""

    label: Name
    scope: Scope = Scope.PLAY

    def __post_init__(self) -> None:
        check_printable("label", self.label)


class NewWebhook(Body, frozen=True):
    """Without `types`, it takes all that there are today."""

    url: Annotated[str, Meta(max_length=2000)]
    types: Annotated[tuple[NoticeType, ...], Meta(min_length=1)] = tuple(NoticeType)
