"""`touchline verify`, given a whole competition."""

from collections.abc import Iterator, Sequence
from io import BufferedReader
from itertools import groupby

from touchline.api.cli.audit.export_file import describe_mismatch, headlines, receipt_in_words, who
from touchline.api.cli.terminal import progress
from touchline.domain.audit.origin import Receipt
from touchline.domain.audit.signing import Keys
from touchline.domain.competition.audit.export import CompetitionExport
from touchline.domain.competition.audit.verification import (
    CompetitionFindings,
    CompetitionVerification,
    verify_competition,
)
from touchline.domain.match.model.text import counted


def verdict_on_competition(
    file: BufferedReader, receipts: Sequence[Receipt], keys: Keys | None
) -> CompetitionVerification:
    export = CompetitionExport(file)
    with progress("Verifying", export.matches_reported) as advance:
        return verify_competition(export, receipts, keys, lambda: advance(1))


def competition_report(verdict: CompetitionVerification, receipts: Sequence[Receipt]) -> Iterator[str]:
    if verdict.first_mismatch:
        where = f"the match {verdict.in_match}" if verdict.in_match else "the competition's own log"
        yield describe_mismatch(verdict.first_mismatch, f" in {where}")
    if found := verdict.findings:
        terms, matches = found.terms, f"{found.matches:,} match{'' if found.matches == 1 else 'es'}"
        legal = f"the draw, {matches} and all that follows from them keep the rules."
        yield from headlines(legal, found.origin, found.signed_with)
        yield f"  competition  {verdict.competition}, {terms.name!r}"
        yield f"  game         {terms.ruleset}, {terms.format}, pack {terms.pack}"
        yield f"  status       {found.status}" + (f", won by {found.winner.name!r}" if found.winner else "")
        yield f"  organiser    account {found.organiser}, who made {counted(found.corrections, 'correction')}"
        for entrant in found.entrants:
            yield f"  entrant      {who(entrant.name, entrant.manager, entrant.ai)}"
        yield f"  commitment   {found.commitment}"
        yield f"  receipt      {found.receipt}"
        yield from _tables(found)
        if found.receipt_covers:
            of = f"the match {found.receipt_match}" if found.receipt_match else f"its {verdict.events:,}"
            yours = receipt_in_words(receipts, found.origin)
            yield f"{yours} vouches for events 1 to {found.receipt_covers:,} of {of}."
        yield _about_the_seeds(found)


def _tables(found: CompetitionFindings) -> Iterator[str]:
    for group, rows in groupby(found.table, lambda row: row.group):
        yield f"\n{f'Group {group}' if group else '':<9}   P   W   D   L   F   A Pts"
        for row in rows:
            numbers = (row.played, row.won, row.drawn, row.lost, row.goals_for, row.goals_against, row.points)
            yield f"{row.position:>9}{''.join(f'{number:>4}' for number in numbers)}  {row.name}"
    if found.table:
        yield ""


def _about_the_seeds(found: CompetitionFindings) -> str:
    if found.seeded:
        return "The organiser chose the seed, so they could have known the draw and the dice."
    if found.seeds_checked:
        replay = "a replay" if found.terms.is_first_edition else "a replay after the end"
        fixed = (
            f"The host's seed fixed the draw, and the dice of every match but {replay}, when it was created."
        )
        return f"{fixed} Any entropy that the entrants added is mixed in." if found.terms.entropy else fixed
    return "Once it and all its matches are over, an export also shows that the dice were fixed in advance."
