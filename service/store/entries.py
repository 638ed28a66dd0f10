"""What the log holds: the events of matches, and side streams that are no part of any match's history."""

from typing import Any

from msgspec import Raw, Struct

from touchline.domain.match.record import Envelope
from touchline.domain.match.sides import Side


class SideEvent(Struct, frozen=True):
    """Stays outside `seq`, the running hash, the feeds and exports."""


class SeatTokenIssued(SideEvent, frozen=True):
    """Replaces any earlier token of the seat."""

    side: Side
    digest: str


class InviteIssued(SideEvent, frozen=True):
    side: Side
    digest: str


class ManagerRegistered(SideEvent, frozen=True):
    name: str


class ManagerTokenIssued(SideEvent, frozen=True):
    """Replaces any earlier token of the account."""

    digest: str


class PackStored(SideEvent, frozen=True):
    document: Raw


class RequestAnswered(SideEvent, frozen=True):
    """What a retry needs to give the first answer again, sealed under the idempotency key."""

    fingerprint: str
    sealed: bytes


SIDE_EVENTS = (
    SeatTokenIssued,
    InviteIssued,
    ManagerRegistered,
    ManagerTokenIssued,
    PackStored,
    RequestAnswered,
)


class Entry(Struct, frozen=True):
    """A row of the log, under eventsourcing's names for its stream and its place there.

    An envelope is `copied` if it happened elsewhere: in an imported match, or in a fork's parent.
    """

    originator_id: str
    originator_version: int
    payload: Any
    copied: bool = False


class Logged(Struct, frozen=True):
    """An entry and its position in the whole log. Positions rise in commit order, and may have gaps."""

    position: int
    entry: Entry


def match_stream(match_id: str) -> str:
    return f"match:{match_id}"


def keys_stream(match_id: str) -> str:
    return f"keys:{match_id}"


def manager_stream(manager_id: str) -> str:
    return f"manager:{manager_id}"


def pack_stream(pack_id: str) -> str:
    return f"pack:{pack_id}"


def retry_stream(digest: str) -> str:
    return f"retry:{digest}"


def owner_of(stream: str) -> str:
    """The id of the match, account or pack that a stream belongs to."""
    return stream.partition(":")[2]


def match_entries(match_id: str, envelopes: list[Envelope[Any]], *, copied: bool = False) -> list[Entry]:
    stream = match_stream(match_id)
    return [Entry(stream, envelope.seq, envelope, copied) for envelope in envelopes]


def following(stream: str, version: int, *events: SideEvent) -> list[Entry]:
    """Entries that continue a side stream from `version`."""
    return [Entry(stream, place, event) for place, event in enumerate(events, version + 1)]
