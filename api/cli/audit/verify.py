"""`touchline verify`."""

import json
import os.path
import re
from pathlib import Path

import click

from touchline.api.cli.audit.export_file import export_in, opened
from touchline.api.cli.audit.verify_competition import competition_report, verdict_on_competition
from touchline.api.cli.audit.verify_match import match_report
from touchline.api.cli.errors import NEGATIVE_VERDICT
from touchline.api.cli.options.key import key_option
from touchline.api.cli.terminal import as_json, printable
from touchline.domain.audit import verification
from touchline.domain.audit.origin import Receipt
from touchline.domain.audit.signing import BadSignature, Keys, Signed
from touchline.domain.audit.verdict import Verification
from touchline.domain.competition.audit.export import is_competition
from touchline.domain.competition.audit.verification import CompetitionVerification


def kept_receipt(text: str) -> Receipt:
    if re.fullmatch("[0-9a-f]{64}", running_hash := text.strip().lower()):
        return running_hash
    if os.path.isfile(text):  # noqa: PTH113, as a JWS is too long a name for pathlib
        return _saved_receipts(Path(text))
    if text.count(".") < 2:
        raise ValueError(
            "a receipt is 64 hexadecimal digits, as in a view's `audit.receipt`, a JWS, or the page's file"
        )
    return (_signed(text.strip(), "it"),)


def _saved_receipts(file: Path) -> Receipt:
    try:
        data = file.read_bytes()
    except OSError as error:
        raise ValueError(f"cannot read it: {error.strerror}") from None
    lines = data.decode(json.detect_encoding(data), "replace").split()
    receipts = tuple(_signed(jws, f"receipt {number} of the file") for number, jws in enumerate(lines, 1))
    if len({receipt.statement.subject for receipt in receipts}) != 1:
        raise ValueError("the file must hold signed receipts, one a line, and all of one match")
    return receipts


def _signed(jws: str, which: str) -> Signed:
    try:
        return Signed.read(jws)
    except BadSignature as bad:
        raise ValueError(printable(f"{which} {bad}")) from None


@click.command()
@click.argument("file")
@key_option
@click.option(
    "--receipt",
    type=kept_receipt,
    metavar="HASH_OR_JWS",
    help="A receipt that you kept during the match, or a file of signed ones.",
)
@click.option("--json", "in_json", is_flag=True, help="Answer as POST /v1/verifications does.")
def verify(file: str, keys: Keys | None, receipt: Receipt | None, in_json: bool) -> None:
    """Check an exported match or competition, with no server.

    FILE is an export, or - for standard input. The exit code is 0 if it is valid, and 1 if it is not.
    """
    verdict: Verification | CompetitionVerification
    with opened(file) as stream:
        if is_competition(stream):
            verdict = verdict_on_competition(stream, receipt, keys)
            report = competition_report(verdict, receipt)
        else:
            verdict = verification.verify(export_in(stream, any_size=True), receipt, keys)
            report = match_report(verdict, receipt)
    click.echo(as_json(verdict) if in_json else printable("\n".join(report)))
    if not verdict.valid:
        raise SystemExit(NEGATIVE_VERDICT)
