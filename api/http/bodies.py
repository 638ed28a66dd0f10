"""What the bodies of requests can hold."""

from typing import Annotated

from msgspec import Meta, Struct

from touchline.api.http.parameters import LAST_SEQ
from touchline.domain.match.dice import seed_from
from touchline.domain.match.opening import Setup
from touchline.domain.match.sides import Pair
from touchline.domain.match.terms import Clock, Options, Seat, SeatKind, Visibility
from touchline.domain.match.text import Name, check_name
from touchline.service.matches.callers import Caller
from touchline.service.tokens import new_seed


class Body(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    pass


class SeatRequest(Body, frozen=True):
    """Exactly one of `name` (the caller's seat), `ai`, `open` (for anyone) and `invite` (by a code)."""

    name: Name | None = None
    ai: str | None = None
    open: bool = False
    invite: bool = False
    team: str | None = None

    def __post_init__(self) -> None:
        check_name(self.name)
        if [self.name is not None, self.ai is not None, self.open, self.invite].count(True) != 1:
            raise ValueError('A seat needs exactly one of `name`, `ai`, `"open": true` and `"invite": true`')

    def seat(self, caller: Caller) -> Seat:
        if self.name is not None:
            return Seat(SeatKind.PERSON, self.name, manager=caller.manager, team=self.team)
        if self.ai is not None:
            return Seat(SeatKind.AI, ai=self.ai, team=self.team)
        return Seat(SeatKind.OPEN if self.open else SeatKind.INVITE, team=self.team)


class SetupRequest(Body, frozen=True, kw_only=True):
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
        return Setup(seats, seed, self.seed is not None, self.visibility, self.clock, self.entropy)


class NewMatch(SetupRequest, frozen=True, kw_only=True):
    """`pack` is a built-in pack's name or any pack's id. /v1/rulesets lists the options, AIs and teams."""

    ruleset: str
    options: Options = {}
    pack: str | None = None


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
    """`name` may be left out with a manager's token. `invite` is the code of an invited seat."""

    name: Name | None = None
    invite: str | None = None

    def __post_init__(self) -> None:
        check_name(self.name)


class NewManager(Body, frozen=True):
    """Names need not be unique: an account is known by its id."""

    name: Name

    def __post_init__(self) -> None:
        check_name(self.name)
