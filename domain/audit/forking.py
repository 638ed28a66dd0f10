"""A fork: a finished match's log up to a decision, and then other managers and fresh dice."""

from collections.abc import Sequence
from datetime import datetime
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from touchline.domain.audit.chain import chained
from touchline.domain.audit.export import check_finished
from touchline.domain.audit.upcasting import Document, RawEnvelope, read_envelope
from touchline.domain.match.model.events import (
    CommandAccepted,
    DecisionOpened,
    DecisionTimedOut,
    Event,
    MatchFinished,
    MatchForked,
)
from touchline.domain.match.model.secrecy import known
from touchline.domain.match.model.sides import each_side
from touchline.domain.match.model.terms import Reason, Seat, Status, Visibility
from touchline.domain.match.rules.opening import Setup
from touchline.domain.match.rules.play import Play
from touchline.domain.match.rules.record import Envelope, MatchRecord
from touchline.domain.match.rules.size import TooLong, has_room, header_size
from touchline.domain.match.rules.state import Match, evolve
from touchline.domain.refusals import AgainstTheRules


class Fork(Struct, frozen=True):
    """A new match: the events `copied` from its parent, and its `own` up to the first decision."""

    record: MatchRecord
    copied: list[RawEnvelope]
    own: list[Envelope[Any]]


def is_decision_point(match: Match, following: Event) -> bool:
    """Whether a choice was awaited just before the following event, with no consequence still to come."""
    if match.status is not Status.PLAYING:
        return False
    if isinstance(following, MatchFinished):
        return following.reason is Reason.ABANDONED
    return isinstance(following, (DecisionOpened, CommandAccepted, DecisionTimedOut, MatchForked))


def _with_squad(seat: Seat, old: Seat) -> Seat:
    return replace(seat, team=seat.team or old.team, unavailable=seat.unavailable or old.unavailable)


class Parent:
    """A finished match, to play on from."""

    def __init__(self, record: MatchRecord, log: Sequence[Document]) -> None:
        check_finished(record, "forked")
        self._record, self._log = record, log
        first, *rest = (read_envelope(written).event for written in log)
        match = Match.begin(record.match.rules, record.match.pack, first)
        self.decision_points: dict[int, Match] = {}
        for seq, following in enumerate(rest, 1):
            if is_decision_point(match, following):
                self.decision_points[seq] = match
            match = evolve(match, following)

    def nearest(self, seq: int) -> int:
        """The last decision point up to `seq`, or the first of all if there is none so early."""
        return self._neighbours(seq)[0]

    def fork(self, at: int, match_id: str, setup: Setup, now: datetime) -> Fork:
        if at not in self.decision_points:
            choices = " or ".join(map(str, self._neighbours(at)))
            detail = f"Play did not pause for a decision after event {at}. Fork at {choices}"
            raise AgainstTheRules("not_a_decision", f'{detail}, or send `"nearest": true`.')
        copied = [RawEnvelope.of(written) for written in chained(match_id, setup.seed, self._log[:at])]
        match, last = self.decision_points[at], copied[-1]
        size = header_size(match.pack) + sum(envelope.size() for envelope in copied)
        if not has_room(size):
            raise TooLong
        play = Play(match, max(now, last.time)).fork(self._opening(at, setup))
        record, own = MatchRecord(match_id, match, at, last.receipt, last.time, size).append(play)
        return Fork(record, copied, own)

    def _opening(self, at: int, setup: Setup) -> MatchForked:
        match = self._record.match
        seats = each_side(lambda side: _with_squad(setup.seats[side], match.seats[side]))
        # A fork shows its parent's id, which is all that guards an unlisted match.
        unlisted = match.opening.visibility is Visibility.UNLISTED
        setup = replace(setup, seats=seats, visibility=Visibility.UNLISTED if unlisted else setup.visibility)
        return MatchForked(
            parent=self._record.id,
            parent_seed=known(match.opening.seed),
            parent_receipt=self._log[at - 1]["receipt"],
            **setup.opening_fields(match.rules, match.pack),
        )

    def _neighbours(self, seq: int) -> list[int]:
        if not 1 <= seq <= len(self._log):
            detail = f"`at` must be from 1 to {len(self._log)}, this match's last event."
            raise AgainstTheRules("out_of_range", detail)
        if not self.decision_points:
            raise AgainstTheRules("not_a_decision", "This match ended before its first decision.")
        earlier = [point for point in self.decision_points if point <= seq]
        return earlier[-1:] + [point for point in self.decision_points if point > seq][:1]
