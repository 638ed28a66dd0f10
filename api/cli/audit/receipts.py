"""The `--receipt` flag: what players kept during a match."""

import json
import os.path
import re
from pathlib import Path

import click

from touchline.api.cli.terminal import printable
from touchline.domain.audit.origin import Receipt
from touchline.domain.audit.signing import BadSignature, Signed

_WRAPPING = re.compile(r'"jws"\s*:|[][{}",]')
"""What is around a JWS in the route's answer, or in a list of them."""


def kept_receipt(text: str) -> tuple[Receipt, ...]:
    if re.fullmatch("[0-9a-f]{64}", running_hash := text.strip().lower()):
        return (running_hash,)
    if os.path.isfile(text):  # noqa: PTH113, as a JWS is too long a name for pathlib
        return _saved(Path(text))
    if text.count(".") < 2:
        raise ValueError(
            "give a signed receipt's whole `jws`, a file of those, "
            "or the 64 hexadecimal digits of `audit.receipt`"
        )
    return (_signed(_WRAPPING.sub("", text).strip(), "no file has that name, and as a JWS it"),)


def _saved(file: Path) -> tuple[Signed, ...]:
    try:
        data = file.read_bytes()
    except OSError as error:
        raise ValueError(f"cannot read it: {error.strerror}") from None
    if not (lines := _WRAPPING.sub(" ", data.decode(json.detect_encoding(data), "replace")).split()):
        raise ValueError("the file must hold signed receipts, one a line")
    return tuple(_signed(jws, f"receipt {number} of the file") for number, jws in enumerate(lines, 1))


def _signed(jws: str, which: str) -> Signed:
    try:
        return Signed.read(jws)
    except BadSignature as bad:
        raise ValueError(printable(f"{which} {bad}")) from None


receipt_option = click.option(
    "--receipt",
    "receipts",
    type=kept_receipt,
    multiple=True,
    callback=lambda ctx, param, given: [receipt for each in given for receipt in each],
    metavar="HASH_OR_JWS",
    help="A receipt that you kept during the match, or a file of signed ones. It may be repeated.",
)
