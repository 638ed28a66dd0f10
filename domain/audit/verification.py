"""Verifies an export with nothing but the file and the rules."""

from collections import deque
from collections.abc import Sequence
from itertools import islice
from typing import Any

from touchline.domain.audit.chain import chained, check_chain
from touchline.domain.audit.export import Export
from touchline.domain.audit.openings import check_commitment, is_seed
from touchline.domain.audit.origin import Receipt, as_receipts, check_all_placed, origin_of, places_of
from touchline.domain.audit.replay import Listener, replay
from touchline.domain.audit.signing import Keys, MatchStatement
from touchline.domain.audit.verdict import (
    Check,
    CheckFailed,
    DelegationMade,
    Findings,
    Origin,
    SeatFindings,
    Verification,
)
from touchline.domain.match.model.events import DecisionsDelegated, DecisionTimedOut, MatchForked, Opening
from touchline.domain.match.model.sides import Pair, Side, each_side
from touchline.domain.match.rules.opening import built_in_name
from touchline.domain.match.rules.record import Envelope
from touchline.domain.match.rules.state import Match
from touchline.domain.refusals import Malformed, Refusal


class _Notes:
    """All that the findings need of a log: its `last` event, and what befell each seat since it `opened`."""

    opened: Envelope[Any]
    last: Envelope[Any]
    timeouts: Pair[list[int]]
    delegations: Pair[list[DelegationMade]]

    def hear(self, envelope: Envelope[Any]) -> None:
        self.last = envelope
        match event := envelope.event:
            case Opening():
                self.opened, self.timeouts, self.delegations = envelope, Pair([], []), Pair([], [])
            case DecisionTimedOut(side=side):
                self.timeouts[side].append(envelope.seq)
            case DecisionsDelegated(side=side):
                self.delegations[side].append(DelegationMade(envelope.seq, event))


def verify(
    export: Export, kept: str | Sequence[Receipt] | None = None, keys: Keys | None = None
) -> Verification:
    """Checks an export, and the receipts that players `kept`. Raises a Refusal if there is no verdict."""
    header, events, receipts, notes = export.header, len(export.log), as_receipts(kept), _Notes()
    try:
        match = verified(export, notes.hear)
        own = MatchStatement(header.match, events, notes.last.receipt, header.commitment)
        origin, kid = origin_of(header.signature, own, keys)
        places = places_of(receipts, own, export.log, keys)
        check_all_placed(receipts, places, "match")
    except CheckFailed as differs:
        return Verification(False, header.match, events, differs.mismatch, None)
    except RecursionError:
        raise Malformed("too_deep", "The file's JSON is nested too deeply to be an export.") from None
    findings = _findings(match, notes, origin, kid, header.signature, max(places.values(), default=None))
    return Verification(True, header.match, events, None, findings)


def verified(export: Export, hear: Listener) -> Match:
    """The finished match, whose events are heard on the way. Raises CheckFailed."""
    opened_at = 1

    def listen(envelope: Envelope[Any]) -> None:
        nonlocal opened_at
        opened_at = envelope.seq if isinstance(envelope.event, Opening) else opened_at
        hear(envelope)

    check_commitment(1, export.header.seed, export.header.commitment)
    match = _hashed_and_replayed(export, listen)
    _check_opening_in_force(export, match.opening, opened_at)
    return match


def _hashed_and_replayed(export: Export, hear: Listener) -> Match:
    """The earlier mismatch counts. At the same event the replay's does, as it says what was due."""
    try:
        check_chain(export.header.match, export.header.seed, export.log)
    except CheckFailed as broken:
        try:
            replay(islice(export.log, broken.seq), export.header.pack, hear)
        except CheckFailed as differs:
            if differs.seq <= broken.seq:
                raise
        except Refusal:
            if broken.seq > 1:  # else the rules that we seem to lack are part of the damage
                raise
        raise
    return replay(export.log, export.header.pack, hear)


def _check_opening_in_force(export: Export, opening: Opening, seq: int) -> None:
    """Of a line of forks only the last is checked against its parent, whose receipt covers the others."""
    if opening.commitment != export.header.commitment:
        detail = "The header's seed is not the match's."
        raise CheckFailed(seq, Check.COMMITMENT, detail, opening.commitment, export.header.commitment)
    if isinstance(opening, MatchForked):
        if not is_seed(opening.parent_seed):
            detail = "The parent's seed is not revealed."
            raise CheckFailed(seq, Check.COMMITMENT, detail, "64 hexadecimal digits", opening.parent_seed)
        [last] = deque(chained(opening.parent, opening.parent_seed, islice(export.log, seq - 1)), maxlen=1)
        if last["receipt"] != opening.parent_receipt:
            detail = "The events before the fork do not come to the parent's receipt."
            raise CheckFailed(seq, Check.RUNNING_HASH, detail, last["receipt"], opening.parent_receipt)


def _findings(
    match: Match, notes: _Notes, origin: Origin, kid: str | None, signature: str | None, covered: int | None
) -> Findings:
    rules, opening = match.rules, match.opening
    return Findings(
        ruleset=rules.id,
        rules_version=rules.version,
        pack=match.pack.id,
        built_in_pack=built_in_name(rules, match.pack.id),
        parent=opening.parent if isinstance(opening, MatchForked) else None,
        score=match.score,
        result=match.final_result,
        seeded=opening.seeded,
        entropy=match.entropy.map(bool),
        commitment=opening.commitment,
        receipt=notes.last.receipt,
        receipt_covers=covered,
        opened_at=notes.opened.seq,
        began=notes.opened.time,
        ended=notes.last.time,
        seats=each_side(lambda side: _seat(match, side, notes)),
        origin=origin,
        signed_with=kid,
        signature=signature,
    )


def _seat(match: Match, side: Side, notes: _Notes) -> SeatFindings:
    return SeatFindings(
        match.seats[side],
        match.played[side],
        match.stood_in[side],
        notes.timeouts[side],
        notes.delegations[side],
    )
