"""A match as it is written down: numbered, timed, and chained by a running hash."""

from collections.abc import Iterable, Sequence
from datetime import datetime
from hashlib import blake2b
from typing import Any, Generic, TypeVar

from msgspec import Struct
from msgspec.json import encode
from msgspec.structs import replace

from touchline.domain.match.interface.ruleset import Rules
from touchline.domain.match.model.canonical import canonical
from touchline.domain.match.model.events import (
    DecisionsDelegated,
    DecisionTimedOut,
    Event,
    KickOffCame,
    MatchCreated,
)
from touchline.domain.match.model.packs import Pack
from touchline.domain.match.model.secrecy import AS_WRITTEN, Names, Viewer, known, redact
from touchline.domain.match.model.sides import Side
from touchline.domain.match.rules.play import Play
from touchline.domain.match.rules.size import TooLong, check_command_size, fits, header_size
from touchline.domain.match.rules.state import Match, evolve
from touchline.domain.refusals import Malformed

E = TypeVar("E", bound=Event)

_RECEIPT_AND_NEWLINE = len(f',"receipt":"{"0" * 64}"\n')


class Envelope(Struct, Generic[E], frozen=True, forbid_unknown_fields=True):
    """An event in its place in a match. `receipt` is the running hash up to and including it."""

    seq: int
    time: datetime
    event: E
    receipt: str

    def size(self) -> int:
        """The bytes of its line in an export."""
        return len(encode(self)) + 1

    def seen_by(self, viewer: Viewer) -> "Envelope[E]":
        event = redact(self.event, viewer)
        return self if event is self.event else replace(self, event=event)


def next_receipt(seed: str, receipt: str, seq: object, time: object, event: object) -> str:
    """One link of the running hash, which starts from the match's id.

    It is keyed with the seed, or a secret such as one tactic of six could be guessed from it.
    """
    return _linked(_keyed_with(seed), receipt, canonical({"event": event, "seq": seq, "time": time}))


def _keyed_with(seed: str) -> blake2b:
    return blake2b(key=bytes.fromhex(seed), digest_size=32)


def _linked(keyed: blake2b, receipt: str, hashed: bytes) -> str:
    link = keyed.copy()
    link.update(receipt.encode() + hashed)
    return link.hexdigest()


class MatchRecord(Struct, frozen=True):
    """A match after its `version`th event, which was recorded at `time`. Its export would fit `size`."""

    id: str
    match: Match
    version: int
    receipt: str
    time: datetime
    size: int
    imported: bool = False

    @classmethod
    def blank(cls, match_id: str, play: Play) -> "MatchRecord":
        """The record to which a new match's first events are appended."""
        return cls(match_id, play.match, 0, match_id, play.now, header_size(play.match.pack))

    @classmethod
    def fold(cls, match_id: str, rules: Rules, pack: Pack, log: Sequence[Envelope[Any]]) -> "MatchRecord":
        first: Envelope[MatchCreated] = log[0]
        match = Match.begin(rules, pack, first.event)
        size = header_size(pack) + first.size()
        return cls(match_id, match, first.seq, first.receipt, first.time, size).follow(log[1:])

    def follow(self, envelopes: Iterable[Envelope[Any]]) -> "MatchRecord":
        """Folds events that are already written down."""
        match, size, last = self.match, self.size, None
        for last in envelopes:
            match = evolve(match, last.event)
            size += last.size()
        return MatchRecord(self.id, match, last.seq, last.receipt, last.time, size) if last else self

    def append(self, play: Play) -> tuple["MatchRecord", list[Envelope[Any]]]:
        """Writes down a play's new events, or refuses those that would make the match too large to verify.

        Nobody could hear a timeout or a kick-off refused, so one that does not fit abandons the match.
        """
        keyed, now = _keyed_with(known(play.match.opening.seed)), play.now
        seq, receipt, added, envelopes = self.version, self.receipt, 0, []
        for event in play.events:
            seq += 1
            hashed = canonical({"event": event, "seq": seq, "time": now})
            receipt = _linked(keyed, receipt, hashed)
            envelopes.append(Envelope(seq, now, event, receipt))
            check_command_size(event, size := len(hashed) + _RECEIPT_AND_NEWLINE)
            added += size
        if added and not fits(self.size, added, finishing=play.match.result is not None):
            if isinstance(play.events[0], (DecisionTimedOut, DecisionsDelegated, KickOffCame)):
                return self.append(Play(self.match, now).abandon())
            raise TooLong
        return MatchRecord(self.id, play.match, seq, receipt, now, self.size + added), envelopes

    def within(self, seq: int | None) -> int:
        """An event that a caller asks for, or else the last."""
        if seq is not None and not 1 <= seq <= self.version:
            raise Malformed(
                "out_of_range", f"`at` must be from 1 to {self.version}, this match's last event."
            )
        return seq or self.version

    def viewer(self, side: Side | None, names: Names = AS_WRITTEN) -> Viewer:
        return Viewer(side, self.match.result is not None, names)
