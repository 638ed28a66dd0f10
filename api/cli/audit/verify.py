"""`touchline verify`."""

import click

from touchline.api.cli.audit.export_file import export_of_any_size, opened
from touchline.api.cli.audit.receipts import receipt_option
from touchline.api.cli.audit.verify_competition import competition_report, verdict_on_competition
from touchline.api.cli.audit.verify_match import match_report
from touchline.api.cli.errors import NEGATIVE_VERDICT
from touchline.api.cli.options.key import key_option
from touchline.api.cli.terminal import as_json, printable
from touchline.domain.audit import verification
from touchline.domain.audit.origin import Receipt
from touchline.domain.audit.signing import Keys
from touchline.domain.audit.verdict import Verification
from touchline.domain.competition.audit.export import is_competition
from touchline.domain.competition.audit.verification import CompetitionVerification


@click.command()
@click.argument("file")
@key_option
@receipt_option
@click.option("--json", "in_json", is_flag=True, help="Answer as POST /v1/verifications does.")
def verify(file: str, keys: Keys | None, receipts: list[Receipt], in_json: bool) -> None:
    """Check an exported match or competition, with no server.

    FILE is an export, or - for standard input. The exit code is 0 if it is legal, and 1 if it is invalid.
    Give --key to check that it is its host's own file. Only then is it called valid.
    """
    verdict: Verification | CompetitionVerification
    with opened(file) as stream:
        if is_competition(stream):
            verdict = verdict_on_competition(stream, receipts, keys)
            report = competition_report(verdict, receipts)
        else:
            with export_of_any_size(stream) as export:
                verdict = verification.verify(export, receipts, keys)
            report = match_report(verdict, receipts)
    for line in [as_json(verdict)] if in_json else map(printable, report):
        click.echo(line)
    if not verdict.valid:
        raise SystemExit(NEGATIVE_VERDICT)
