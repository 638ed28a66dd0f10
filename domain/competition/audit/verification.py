"""Verifies a competition's export: the draw, every match, and that the table follows from them."""

from collections.abc import Callable
from datetime import timedelta

from msgspec import Struct
from msgspec.structs import replace

from touchline.domain.audit.export import Export
from touchline.domain.audit.verdict import Check, Differs, Mismatch
from touchline.domain.audit.verification import verified
from touchline.domain.competition.audit.export import CompetitionExport, stated_table
from touchline.domain.competition.audit.replay import Claim, Replay
from touchline.domain.competition.model.state import Competition
from touchline.domain.competition.model.table import TableRow
from touchline.domain.competition.model.terms import CompetitionStatus, CompetitionTerms, Entrant
from touchline.domain.competition.rules.draw import DRAW, derived_seed
from touchline.domain.competition.rules.match_day import report_of
from touchline.domain.match.dice import commitment_to
from touchline.domain.match.events import MatchCreated
from touchline.domain.match.refusals import Malformed


class CompetitionFindings(Struct, frozen=True):
    """What a valid export shows.

    With `seeds_checked`, the dice of every match but a replay were fixed when the competition was created.
    `receipt_covers` is the last event that the given receipt vouches for.
    """

    terms: CompetitionTerms
    status: CompetitionStatus
    winner: Entrant | None
    table: list[TableRow]
    matches: int
    corrections: int
    seeds_checked: bool
    commitment: str
    receipt: str
    receipt_covers: int | None


class CompetitionVerification(Struct, frozen=True):
    """A valid export has `findings`. Any other has a `first_mismatch`: in its own log, or `in_match`."""

    valid: bool
    competition: str
    events: int
    first_mismatch: Mismatch | None
    in_match: str | None
    findings: CompetitionFindings | None


class _InMatch(Exception):
    def __init__(self, match: str, differs: Differs) -> None:
        self.match, self.mismatch = match, differs.mismatch


def verify_competition(
    export: CompetitionExport, receipt: str | None = None, after_match: Callable[[], None] = lambda: None
) -> CompetitionVerification:
    """Raises a Refusal if no verdict can be reached."""
    invalid = CompetitionVerification(False, export.header.competition, len(export.log), None, None, None)
    try:
        replay = _replayed(export)
        for match in export.matches():
            _check_match(match, replay, export.header.secret)
            after_match()
        _check_none_is_missing(replay)
    except Differs as differs:
        return replace(invalid, first_mismatch=differs.mismatch)
    except _InMatch as found:
        return replace(invalid, first_mismatch=found.mismatch, in_match=found.match)
    except RecursionError:
        raise Malformed("too_deep", "The file's JSON is nested too deeply to be an export.") from None
    covered = next((written["seq"] for written in export.log if written["receipt"] == receipt), None)
    if receipt and not covered:
        detail = "No event has your receipt: this is another competition, or yours was rewritten."
        return replace(
            invalid, first_mismatch=Mismatch(None, Check.RECEIPT, detail, receipt, "no such receipt")
        )
    return replace(invalid, valid=True, findings=_findings(replay.competition, export, covered))


def _replayed(export: CompetitionExport) -> Replay:
    header, last = export.header, len(export.log)
    if last < header.events:
        detail = f"The file is truncated: it ends after event {last} of {header.events}."
        raise Differs(last + 1, Check.COMPLETENESS, detail, "another event", "the end of the file")
    replay = Replay(header.competition, export.log, header.pack)
    commitment = replay.competition.created.commitment
    if header.secret and (found := commitment_to(derived_seed(header.secret, DRAW))) != commitment:
        raise Differs(1, Check.COMMITMENT, "The secret is not the one behind the draw.", commitment, found)
    for due, stated in zip([*stated_table(replay.competition), None], [*header.table, None], strict=False):
        if due != stated:
            raise Differs(last, Check.RULES, "The table does not follow from the results.", due, stated)
    return replay


def _check_match(export: Export, replay: Replay, secret: str | None) -> None:
    id = export.header.match
    claim = replay.claims.pop(id, None)
    try:
        if not (claim and claim.report):
            detail = "The competition's log does not report this match, or the file has it twice."
            raise Differs(1, Check.COMPLETENESS, detail, "one of its finished matches", id)
        match, envelopes = verified(export)
        _check_terms(claim, match.opening, export, secret)
        seconds, ends_by = replay.competition.terms.round_seconds, match.opening.ends_by
        if (due := envelopes[0].time + timedelta(seconds=seconds) if seconds else None) != ends_by:
            raise Differs(1, Check.RULES, "The match was not given the time of a round.", due, ends_by)
        report = report_of(match, (envelope.event for envelope in envelopes), envelopes[-1].receipt)
        if report != claim.report:
            detail = "The competition's log reports something else of this match."
            raise Differs(len(envelopes), Check.RULES, detail, report, claim.report)
    except Differs as differs:
        raise _InMatch(id, differs) from None


def _check_terms(claim: Claim, opening: object, export: Export, secret: str | None) -> None:
    seed = derived_seed(secret, claim.fixture) if secret and not claim.replayed else export.header.seed
    due = replace(claim.created, seed=seed, commitment=commitment_to(seed))
    if not isinstance(opening, MatchCreated) or _comparable(opening) != _comparable(due):
        detail = f"It was not created as the fixture {claim.fixture} called for."
        raise Differs(1, Check.RULES, detail, due, opening)


def _comparable(created: MatchCreated) -> MatchCreated:
    """Another release may have other names for a pack and for an AI."""
    seats = created.seats.map(lambda seat: replace(seat, name=None) if seat.ai else seat)
    return replace(created, seats=seats, pack_name=None)


def _check_none_is_missing(replay: Replay) -> None:
    for match, claim in replay.claims.items():
        if claim.report:
            detail = f"The file is truncated, or leaves out the match of the fixture {claim.fixture}."
            raise Differs(claim.seq, Check.COMPLETENESS, detail, match, "the end of the file")


def _findings(
    competition: Competition, export: CompetitionExport, covered: int | None
) -> CompetitionFindings:
    return CompetitionFindings(
        terms=competition.terms,
        status=competition.status,
        winner=competition.entrants[competition.winner] if competition.winner else None,
        table=competition.tables,
        matches=len(competition.finished_matches),
        corrections=competition.corrections,
        seeds_checked=export.header.secret is not None,
        commitment=competition.created.commitment,
        receipt=competition.receipt,
        receipt_covers=covered,
    )
