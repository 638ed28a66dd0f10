"""What the requests about a match are answered with."""

from msgspec import Struct

from touchline.domain.games import AnyCommand, AnyEvent, AnyView
from touchline.domain.match.interface.commentary import Line
from touchline.domain.match.model.sides import Pair
from touchline.domain.match.model.terms import Result, Status
from touchline.domain.match.reporting.view import Audit, Decision, MatchView
from touchline.domain.match.rules.record import Envelope

View = MatchView[AnyView, AnyCommand]
AnyEnvelope = Envelope[AnyEvent]


class PerSeat(Struct, frozen=True, omit_defaults=True):
    """A secret for each seat that has one."""

    home: str | None = None
    away: str | None = None


class Created(Struct, frozen=True):
    """A new match. Its tokens and invitation codes are shown only this once.

    A creator with neither a seat nor an account gets a `creator_token`, to call it off or invite again.
    """

    match: View
    tokens: PerSeat
    invites: PerSeat
    creator_token: str | None = None


class Invitation(Struct, frozen=True):
    """A seat's new code, which is shown only this once."""

    invite: str


class Seated(Struct, frozen=True):
    """The seat's view, and its token, which is shown only this once."""

    match: View
    token: str


class Played(Struct, frozen=True):
    """The events that a command caused, up to the next decision, and the match after them."""

    events: list[AnyEnvelope]
    match: View


class MinimalView(Struct, frozen=True):
    """As much of a view as a client needs to play on."""

    id: str
    status: Status
    version: int
    score: Pair[int]
    result: Result | None
    decision: Decision[AnyCommand] | None
    audit: Audit


class MinimalPlayed(Struct, frozen=True):
    """What a command is answered with under `Prefer: return=minimal`."""

    match: MinimalView


MOST_COMMANDS = 100


class BatchItem(Struct, frozen=True, omit_defaults=True):
    """What came of one command: the `match` after it, or the `code` and `detail` of its refusal."""

    status: int
    match: MinimalView | None = None
    code: str | None = None
    detail: str | None = None


class BatchPlayed(Struct, frozen=True):
    """An item for each command of a batch, in the same order."""

    items: list[BatchItem]


class EventPage(Struct, frozen=True):
    """Part of a match's events. Pass `next` as `after` for the rest; it is null when there is no more yet."""

    items: list[AnyEnvelope]
    next: int | None


class Commentary(Struct, frozen=True):
    """A match in words. All of it comes at once, so `next` is null."""

    items: list[Line]
    next: int | None = None
