"""`touchline verify`."""

import re
from collections.abc import Iterator

import click

from touchline.api.cli.errors import NEGATIVE_VERDICT
from touchline.api.cli.export_file import describe_mismatch, export_in, opened
from touchline.api.cli.terminal import as_json, printable
from touchline.api.cli.verify_competition import competition_report, verdict_on_competition
from touchline.domain.audit import verification
from touchline.domain.audit.verdict import Findings, Verification
from touchline.domain.competition.audit.export import is_competition
from touchline.domain.competition.audit.verification import CompetitionVerification
from touchline.domain.match.sides import SIDES


def running_hash(text: str) -> str:
    if not re.fullmatch("[0-9a-f]{64}", receipt := text.strip().lower()):
        raise ValueError("a receipt is 64 hexadecimal digits, as in a view's `audit.receipt`")
    return receipt


@click.command()
@click.argument("file")
@click.option(
    "--receipt", type=running_hash, metavar="HASH", help="A receipt that you kept during the match."
)
@click.option("--json", "in_json", is_flag=True, help="Answer as POST /v1/verifications does.")
def verify(file: str, receipt: str | None, in_json: bool) -> None:
    """Check every roll and ruling of an exported match or competition, with no server.

    FILE is an export, or - for standard input. The exit code is 0 if it is valid, and 1 if it is not.
    """
    verdict: Verification | CompetitionVerification
    with opened(file) as stream:
        if is_competition(stream):
            report = competition_report(verdict := verdict_on_competition(stream, receipt))
        else:
            report = _report(verdict := verification.verify(export_in(stream, any_size=True), receipt))
    click.echo(as_json(verdict) if in_json else printable("\n".join(report)))
    if not verdict.valid:
        raise SystemExit(NEGATIVE_VERDICT)


def _report(verdict: Verification) -> Iterator[str]:
    if verdict.first_mismatch:
        yield describe_mismatch(verdict.first_mismatch)
    if not (found := verdict.findings):
        return
    pack = f"the built-in pack `{found.built_in_pack}`" if found.built_in_pack else "not a built-in pack"
    yield f"Valid: all {verdict.events:,} events follow from the seed, the choices and the rules."
    yield f"  match       {verdict.match}" + (f", a fork of {found.parent}" if found.parent else "")
    yield f"  game        {found.ruleset}, rules version {found.rules_version}"
    yield f"  pack        {found.pack}, {pack}"
    yield f"  result      {found.score.home}–{found.score.away}, {found.result.reason.replace('_', ' ')}"
    if kicks := found.result.shoot_out:
        yield f"  shoot-out   {kicks.home}–{kicks.away}, won by the {found.result.winner} side"
    yield f"  commitment  {found.commitment}"
    yield f"  receipt     {found.receipt}"
    yield _about_the_receipt(found.receipt_covers, verdict.events)
    yield _about_the_seed(found)


def _about_the_receipt(covers: int | None, events: int) -> str:
    if covers is None:
        return "To know that this is the match that you played, give a receipt from it with --receipt."
    if covers == events:
        return "Your receipt vouches for every event."
    return f"Your receipt vouches for events 1 to {covers:,}, but not for the choices after them."


def _about_the_seed(found: Findings) -> str:
    if sides := [side for side in SIDES if found.entropy[side]]:
        return f"Entropy from {' and '.join(sides)} went into the dice after the commitment."
    if found.seeded:
        return "The match's creator chose the seed, and nobody added entropy."
    return "Nobody added entropy, so the host could have picked the seed."
