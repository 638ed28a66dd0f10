"""Verifies an export with nothing but the file and the rules."""

from typing import Any

from touchline.domain.audit.chain import chained, check_chain
from touchline.domain.audit.export import Export
from touchline.domain.audit.openings import check_commitment, is_seed
from touchline.domain.audit.origin import Receipt, origin_of, reach_of, stray
from touchline.domain.audit.replay import replay
from touchline.domain.audit.signing import Keys, MatchStatement
from touchline.domain.audit.verdict import (
    Check,
    DelegationMade,
    Differs,
    Findings,
    Origin,
    SeatFindings,
    Verification,
)
from touchline.domain.match.model.events import DecisionsDelegated, DecisionTimedOut, MatchForked, Opening
from touchline.domain.match.model.refusals import Malformed, Refusal
from touchline.domain.match.model.sides import Side, each_side
from touchline.domain.match.rules.opening import built_in_name
from touchline.domain.match.rules.record import Envelope
from touchline.domain.match.rules.state import Match


def verify(export: Export, receipt: Receipt | None = None, keys: Keys | None = None) -> Verification:
    """`receipt` is one that a player kept. Raises a Refusal if no verdict can be reached."""
    id, events = export.header.match, len(export.log)
    try:
        match, envelopes = verified(export)
        origin, kid, covered = vouched(export, receipt, keys)
        if receipt and not covered:
            raise stray(receipt, "match")
    except Differs as differs:
        return Verification(False, id, events, differs.mismatch, None)
    except RecursionError:
        raise Malformed("too_deep", "The file's JSON is nested too deeply to be an export.") from None
    return Verification(True, id, events, None, _findings(match, envelopes, origin, kid, covered))


def vouched(
    export: Export, receipt: Receipt | None, keys: Keys | None
) -> tuple[Origin, str | None, int | None]:
    """A verified export's origin, the key that signed it, and how far the receipt reaches. Raises Differs."""
    header, log = export.header, export.log
    own = MatchStatement(header.match, len(log), log[-1]["receipt"], header.commitment)
    return *origin_of(header.signature, own, keys), reach_of(receipt, own, log, keys)


def verified(export: Export) -> tuple[Match, list[Envelope[Any]]]:
    """The finished match and its events. Raises Differs."""
    check_commitment(1, export.header.seed, export.header.commitment)
    match, envelopes = _hashed_and_replayed(export)
    _check_opening_in_force(export, match)
    return match, envelopes


def _hashed_and_replayed(export: Export) -> tuple[Match, list[Envelope[Any]]]:
    """The earlier mismatch counts. At the same event the replay's does, as it says what was due."""
    try:
        check_chain(export.header.match, export.header.seed, export.log)
    except Differs as broken:
        try:
            replay(Export(export.header, export.log[: broken.seq]))
        except Differs as differs:
            if differs.seq <= broken.seq:
                raise
        except Refusal:
            if broken.seq > 1:  # else the rules that we seem to lack are part of the damage
                raise
        raise
    return replay(export)


def _check_opening_in_force(export: Export, match: Match) -> None:
    """Of a line of forks only the last is checked against its parent, whose receipt covers the others."""
    opening, log = match.opening, export.log
    seq = max(w["seq"] for w in log if w["event"]["type"] == type(opening).__name__)
    if opening.commitment != export.header.commitment:
        detail = "The header's seed is not the match's."
        raise Differs(seq, Check.COMMITMENT, detail, opening.commitment, export.header.commitment)
    if isinstance(opening, MatchForked):
        if not is_seed(opening.parent_seed):
            detail = "The parent's seed is not revealed."
            raise Differs(seq, Check.COMMITMENT, detail, "64 hexadecimal digits", opening.parent_seed)
        *_, last = chained(opening.parent, opening.parent_seed, log[: seq - 1])
        if last["receipt"] != opening.parent_receipt:
            detail = "The events before the fork do not come to the parent's receipt."
            raise Differs(seq, Check.RUNNING_HASH, detail, last["receipt"], opening.parent_receipt)


def _findings(
    match: Match, log: list[Envelope[Any]], origin: Origin, kid: str | None, covered: int | None
) -> Findings:
    rules, opening = match.rules, match.opening
    opened = next(envelope for envelope in reversed(log) if isinstance(envelope.event, Opening))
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
        receipt=log[-1].receipt,
        receipt_covers=covered,
        opened_at=opened.seq,
        began=opened.time,
        ended=log[-1].time,
        seats=each_side(lambda side: _seat(match, side, log[opened.seq :])),
        origin=origin,
        signed_with=kid,
    )


def _seat(match: Match, side: Side, log: list[Envelope[Any]]) -> SeatFindings:
    his = [envelope for envelope in log if getattr(envelope.event, "side", None) is side]
    return SeatFindings(
        match.seats[side],
        match.played[side],
        match.stood_in[side],
        [each.seq for each in his if isinstance(each.event, DecisionTimedOut)],
        [DelegationMade(each.seq, each.event) for each in his if isinstance(each.event, DecisionsDelegated)],
    )
