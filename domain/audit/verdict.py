"""What verifying an export comes to."""

from datetime import datetime
from enum import StrEnum
from typing import Any

import msgspec
from msgspec import Struct

from touchline.domain.match.model.events import DecisionsDelegated
from touchline.domain.match.model.sides import Pair
from touchline.domain.match.model.terms import Result, Seat

_QUOTE_LIMIT = 8_000


class Check(StrEnum):
    COMMITMENT = "commitment"
    PACK = "pack"
    RUNNING_HASH = "running_hash"
    RULES = "rules"
    COMPLETENESS = "completeness"
    RECEIPT = "receipt"
    SIGNATURE = "signature"
    STORE = "store"


class Origin(StrEnum):
    """Only its host's key shows that a file is `signed`. Anybody could have made one of the others."""

    SIGNED = "signed"
    UNCHECKED = "unchecked"
    UNSIGNED = "unsigned"


class Stored(StrEnum):
    """Whether a server's own store has the `same` history under a file's id, or an import of `another`."""

    SAME = "same"
    ANOTHER = "another"


class Mismatch(Struct, frozen=True):
    """Where an export first goes wrong. `seq` is null if the fault is in no one event."""

    seq: int | None
    check: Check
    detail: str
    expected: Any
    found: Any


class CheckFailed(Exception):
    """Ends a check at its first mismatch."""

    def __init__(self, seq: int | None, check: Check, detail: str, expected: Any, found: Any) -> None:
        super().__init__(detail)
        self.seq = seq or 0
        self.mismatch = Mismatch(seq, check, detail[:_QUOTE_LIMIT], _quoted(expected), _quoted(found))


class DelegationMade(Struct, frozen=True):
    """A delegation, and its place in the log."""

    seq: int
    event: DecisionsDelegated


class SeatFindings(Struct, frozen=True):
    """Who had a seat, how many `decisions` they took, and how often an AI `stood_in` for them.

    `timeouts` has the `seq` of each.
    """

    seat: Seat
    decisions: int
    stood_in: int
    timeouts: list[int]
    delegations: list[DelegationMade]


class Findings(Struct, frozen=True):
    """What a valid export shows.

    `built_in_pack` names the verifier's own pack with the same content, whatever the log calls it.
    `receipt_covers` is the last event that the given receipt vouches for.
    `entropy` says whose entropy went into the dice. In a `seeded` match the creator chose the seed.
    In a fork, `seats` and `began` tell only of play from the event `opened_at`.
    `signed_with` is the `kid` of the key that its `signature` was checked against.
    `stored` is null unless a server has a match with this id.
    """

    ruleset: str
    rules_version: int
    pack: str
    built_in_pack: str | None
    parent: str | None
    score: Pair[int]
    result: Result
    seeded: bool
    entropy: Pair[bool]
    commitment: str
    receipt: str
    receipt_covers: int | None
    opened_at: int
    began: datetime
    ended: datetime
    seats: Pair[SeatFindings]
    origin: Origin
    signed_with: str | None
    signature: str | None
    stored: Stored | None = None


class Verification(Struct, frozen=True):
    """A valid export has `findings`, and any other a `first_mismatch`."""

    valid: bool
    match: str
    events: int
    first_mismatch: Mismatch | None
    findings: Findings | None


def _quoted(value: Any) -> Any:
    """As plain JSON, and cut short, so that a verdict stays small whatever was uploaded."""
    text = msgspec.json.encode(value)
    if len(text) > _QUOTE_LIMIT or text.count(b"[") + text.count(b"{") > _QUOTE_LIMIT // 20:
        return f"{text[:_QUOTE_LIMIT].decode(errors='ignore')}…"
    return msgspec.json.decode(text)
