"""Request and response bodies that several routes share, and the values that a query can take."""

from typing import Annotated

from msgspec import Meta, Struct

from touchline.domain.games import CURRENT, AnyCommand, AnyEvent, AnyView
from touchline.domain.match.dice import seed_from
from touchline.domain.match.opening import Setup
from touchline.domain.match.record import Envelope
from touchline.domain.match.sides import Pair, Side
from touchline.domain.match.terms import Clock, Seat, SeatKind, Visibility
from touchline.domain.match.text import Name, check_name
from touchline.domain.match.view import MatchView
from touchline.service.access.callers import Caller
from touchline.service.access.tokens import new_seed

View = MatchView[AnyView, AnyCommand]
AnyEnvelope = Envelope[AnyEvent]

LONGEST_WAIT = 60

Seq = Annotated[int, Meta(ge=0, le=2**31 - 1)]
Cursor = Annotated[str, Meta(pattern="^[0-9]{1,18}$", description="The `next` of the page before.")]
Limit = Annotated[int, Meta(ge=1, le=1000, description="The most items to return.")]
Wait = Annotated[float, Meta(ge=0, le=LONGEST_WAIT, description="Seconds to wait for there to be news.")]
RuleSetId = Annotated[str, Meta(pattern=f"^({'|'.join(CURRENT)})$", description="A rule set's id.")]
ChosenSide = Annotated[Side | None, Meta(description="Which seat, for a manager who has both.")]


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


class PerSeat(Struct, frozen=True, omit_defaults=True):
    """A secret for each seat that has one."""

    home: str | None = None
    away: str | None = None


class Created(Struct, frozen=True):
    """A new match. Its tokens and invitation codes are shown only this once."""

    match: View
    tokens: PerSeat
    invites: PerSeat
