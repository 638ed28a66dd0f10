"""Verifies a competition's export: the draw, every match, and that the table follows from them."""

from collections.abc import Callable, Sequence
from itertools import zip_longest
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from touchline.domain.audit.export import Export
from touchline.domain.audit.origin import Receipt, as_receipts, check_all_placed, origin_of, places_of
from touchline.domain.audit.signing import Keys, MatchStatement
from touchline.domain.audit.verdict import Check, CheckFailed, Mismatch, Origin
from touchline.domain.audit.verification import verified
from touchline.domain.competition.audit.export import (
    CompetitionExport,
    secret_is_out,
    stated_table,
    statement_of,
)
from touchline.domain.competition.audit.replay import LoggedMatch, Replay
from touchline.domain.competition.model.state import Competition
from touchline.domain.competition.model.table import TableRow
from touchline.domain.competition.model.terms import CompetitionStatus, CompetitionTerms, Entrant
from touchline.domain.competition.rules.draw import DRAW, derived_seed
from touchline.domain.competition.rules.match_day import report_of
from touchline.domain.competition.rules.selection import players_of
from touchline.domain.games import rules_for
from touchline.domain.match.model.canonical import canonical
from touchline.domain.match.model.dice import commitment_to
from touchline.domain.match.model.events import MatchCreated
from touchline.domain.match.model.terms import Reason
from touchline.domain.match.rules.opening import all_options
from touchline.domain.match.rules.record import Envelope
from touchline.domain.match.rules.state import Match
from touchline.domain.refusals import Malformed


class CompetitionFindings(Struct, frozen=True):
    """What a valid export shows.

    In a `seeded` competition the organiser chose the seed, and so could know the draw and the dice.
    With `seeds_checked`, the dice of every match were fixed when the competition was created,
    but for a replay after its end, or under the first edition any replay.
    `receipt_covers` is the last event that the given receipt vouches for: of `receipt_match`, if it is set.
    """

    terms: CompetitionTerms
    organiser: str
    entrants: list[Entrant]
    status: CompetitionStatus
    winner: Entrant | None
    table: list[TableRow]
    matches: int
    corrections: int
    seeded: bool
    seeds_checked: bool
    commitment: str
    receipt: str
    receipt_covers: int | None
    receipt_match: str | None
    origin: Origin
    signed_with: str | None


class CompetitionVerification(Struct, frozen=True):
    """A valid export has `findings`. Any other has a `first_mismatch`: in its own log, or `in_match`."""

    valid: bool
    competition: str
    events: int
    first_mismatch: Mismatch | None
    in_match: str | None
    findings: CompetitionFindings | None


def verify_competition(
    export: CompetitionExport,
    kept: str | Sequence[Receipt] | None = None,
    keys: Keys | None = None,
    after_match: Callable[[], None] = lambda: None,
) -> CompetitionVerification:
    """Checks an export, and receipts `kept` from it or its matches.

    Raises a Refusal if there is no verdict.
    """
    header, receipts, in_match, receipt_match = export.header, as_receipts(kept), None, None
    verdict = CompetitionVerification(False, header.competition, len(export.log), None, None, None)
    try:
        replay = _replayed(export)
        own, due = statement_of(replay.competition, header.secret), iter(replay.competition.finished_matches)
        origin, kid = origin_of(header.signature, own, keys)
        places = places_of(receipts, own, export.log, keys)
        covered = max(places.values(), default=None)
        for match in export.matches():
            in_match = match.header.match
            _check_place(in_match, next(due, None))
            its_own = _checked_match(match, replay, header.secret)
            origin_of(match.header.signature, its_own, keys)
            if its_places := places_of(receipts, its_own, match.log, keys):
                places, covered, receipt_match = places | its_places, max(its_places.values()), in_match
            after_match()
        in_match = None
        if missing := next(due, None):
            claim = replay.claims[missing]
            detail = f"The file is truncated: it ends before the match of the fixture {claim.fixture}."
            raise CheckFailed(claim.seq, Check.COMPLETENESS, detail, missing, "the end of the file")
        check_all_placed(receipts, places, "competition")
    except CheckFailed as differs:
        return replace(verdict, first_mismatch=differs.mismatch, in_match=in_match)
    except RecursionError:
        raise Malformed("too_deep", "The file's JSON is nested too deeply to be an export.") from None
    findings = _findings(replay.competition, header.secret, origin, kid, covered, receipt_match)
    return replace(verdict, valid=True, findings=findings)


def _replayed(export: CompetitionExport) -> Replay:
    header, last = export.header, len(export.log)
    if last < header.events:
        detail = f"The file is truncated: it ends after event {last} of {header.events}."
        raise CheckFailed(last + 1, Check.COMPLETENESS, detail, "another event", "the end of the file")
    replay = Replay(header.competition, export.log, header.pack)
    _check_secret(replay.competition, header.secret)
    for due, stated in zip_longest(stated_table(replay.competition), header.table):
        if canonical(due) != canonical(stated):
            raise CheckFailed(last, Check.RULES, "The table does not follow from the results.", due, stated)
    return replay


def _check_secret(competition: Competition, secret: str | None) -> None:
    """A host who could keep it back could also choose the seed of every match."""
    commitment = competition.created.commitment
    if (secret is not None) != secret_is_out(competition):
        detail = "The secret is revealed when the competition and all its matches are over, and only then."
        raise CheckFailed(1, Check.COMMITMENT, detail, None if secret else "64 hexadecimal digits", secret)
    if secret and (found := commitment_to(derived_seed(secret, DRAW))) != commitment:
        raise CheckFailed(
            1, Check.COMMITMENT, "The secret is not the one behind the draw.", commitment, found
        )


def _check_place(match: str, due: str | None) -> None:
    if match != due:
        detail = "The log reports another match next: one is missing, doubled, moved or from elsewhere."
        raise CheckFailed(1, Check.COMPLETENESS, detail, due or "the end of the file", match)


def _checked_match(export: Export, replay: Replay, secret: str | None) -> MatchStatement:
    """What its host should have signed. Raises CheckFailed."""
    claim, envelopes = replay.claims[export.header.match], list[Envelope[Any]]()
    match = verified(export, envelopes.append)
    _check_terms(claim, match.opening, export, secret)
    _check_changes(claim, match)
    terms, ends_by = replay.competition.terms, match.opening.ends_by
    if (due := terms.deadline_from(match.opening.kick_off or envelopes[0].time)) != ends_by:
        raise CheckFailed(1, Check.RULES, "The match was not given the time of a round.", due, ends_by)
    report = report_of(terms, match, (envelope.event for envelope in envelopes), envelopes[-1].receipt)
    if report != claim.report:
        detail = "The competition's log reports something else of this match."
        raise CheckFailed(len(envelopes), Check.RULES, detail, report, claim.report)
    return MatchStatement(export.header.match, len(envelopes), report.receipt, export.header.commitment)


def _check_terms(claim: LoggedMatch, opening: object, export: Export, secret: str | None) -> None:
    seed = derived_seed(secret, claim.purpose) if secret and claim.purpose else export.header.seed
    due = replace(claim.created, seed=seed, commitment=commitment_to(seed))
    if not isinstance(opening, MatchCreated) or _comparable(opening) != _comparable(due):
        detail = f"It was not created as the fixture {claim.fixture} called for."
        raise CheckFailed(1, Check.RULES, detail, due, opening)


def _check_changes(claim: LoggedMatch, match: Match) -> None:
    """That what its competition changed before kick-off is what the competition's log says."""
    if (fixture := claim.in_the_end) and match.final_result.reason is Reason.FULL_TIME:
        due = (fixture.kick_off, fixture.suspended.map(players_of))
        found = (match.kick_off, match.seats.map(lambda seat: seat.unavailable or ()))
        if due != found:
            raise CheckFailed(
                1, Check.RULES, "It was played at another time, or with other players out.", due, found
            )


def _comparable(created: MatchCreated) -> MatchCreated:
    """Another release may have other names for a pack and for an AI, and may have left out a default."""
    seats = created.seats.map(lambda seat: replace(seat, name=None) if seat.ai else seat)
    options = all_options(rules_for(created.ruleset, created.rules_version), created.options)
    return replace(created, seats=seats, pack_name=None, options=options)


def _findings(
    competition: Competition,
    secret: str | None,
    origin: Origin,
    kid: str | None,
    covered: int | None,
    receipt_match: str | None,
) -> CompetitionFindings:
    return CompetitionFindings(
        terms=competition.terms,
        organiser=competition.created.organiser,
        entrants=list(competition.entrants.values()),
        status=competition.status,
        winner=competition.entrants[competition.winner] if competition.winner else None,
        table=competition.tables,
        matches=len(competition.finished_matches),
        corrections=competition.corrections,
        seeded=competition.terms.seeded,
        seeds_checked=secret is not None,
        commitment=competition.created.commitment,
        receipt=competition.receipt,
        receipt_covers=covered,
        receipt_match=receipt_match,
        origin=origin,
        signed_with=kid,
    )
