"""Verifies an export with nothing but the file and the rules."""

from typing import Any

from touchline.domain.audit.chain import chained, check_chain
from touchline.domain.audit.export import Export
from touchline.domain.audit.openings import check_commitment, is_seed
from touchline.domain.audit.replay import replay
from touchline.domain.audit.verdict import Check, Differs, Findings, Mismatch, Verification
from touchline.domain.match.events import MatchForked
from touchline.domain.match.opening import built_in_name
from touchline.domain.match.record import Envelope
from touchline.domain.match.refusals import Malformed, Refusal
from touchline.domain.match.state import Match


def verify(export: Export, receipt: str | None = None) -> Verification:
    """`receipt` is one that a player kept. Raises a Refusal if no verdict can be reached."""
    header, events = export.header, len(export.log)
    try:
        match, _ = verified(export)
    except Differs as differs:
        return Verification(False, header.match, events, differs.mismatch, None)
    except RecursionError:
        raise Malformed("too_deep", "The file's JSON is nested too deeply to be an export.") from None
    covered = next((seq for seq, written in enumerate(export.log, 1) if written["receipt"] == receipt), None)
    if receipt and not covered:
        detail = "No event has your receipt: this is another match, or yours was rewritten before that point."
        unknown = Mismatch(None, Check.RECEIPT, detail, receipt, "no such receipt")
        return Verification(False, header.match, events, unknown, None)
    return Verification(True, header.match, events, None, _findings(export, match, covered))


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


def _findings(export: Export, match: Match, covered: int | None) -> Findings:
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
        receipt=export.log[-1]["receipt"],
        receipt_covers=covered,
    )
