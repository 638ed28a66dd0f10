"""Reading an export from a file, and saying where it goes wrong or is from."""

from collections.abc import Iterator
from contextlib import contextmanager
from io import BufferedReader, RawIOBase
from typing import cast

import click
import msgspec

from touchline.api.cli.errors import UnusableInput
from touchline.domain.audit.export import FORMAT, SIZE_LIMIT, Export, read_export
from touchline.domain.audit.origin import Receipt
from touchline.domain.audit.verdict import Mismatch, Origin
from touchline.domain.match.model.refusals import Refusal

_LOOK_AHEAD = 2**21
"""Enough to see the header's `format`, even if a program has put the pack before it."""
_UNCHECKED = {
    Origin.UNCHECKED: "anybody could have made it. Give the host's keys with --key.",
    Origin.UNSIGNED: "it has no signature, and anybody could have made it.",
    Origin.ALTERED: "its signature does not fit it, so it is not the file that any host signed.",
}


@contextmanager
def opened(file: str) -> Iterator[BufferedReader]:
    """`-` is standard input. If what is read from it is refused, the error names the file."""
    try:
        with click.open_file(file, "rb") as stream:
            yield BufferedReader(cast(RawIOBase, stream), _LOOK_AHEAD)
    except OSError as error:
        raise UnusableInput(f"Cannot read {click.format_filename(file)}: {error.strerror}.") from None
    except Refusal as refusal:
        raise UnusableInput(f"{click.format_filename(file)}: {refusal}") from None


def load_export(file: str, *, any_size: bool = False) -> Export:
    with opened(file) as stream:
        return export_in(stream, any_size=any_size)


def export_in(stream: BufferedReader, *, any_size: bool = False) -> Export:
    """`any_size` is for the exports of release 1, whose matches had no limit."""
    start = stream.read(SIZE_LIMIT + 1)
    if any_size and FORMAT.encode() in start:
        return read_export(start + stream.read(), any_size=True)
    return read_export(start)


def describe_mismatch(mismatch: Mismatch) -> str:
    def shown(value: object) -> str:
        return msgspec.json.encode(value, order="sorted").decode()

    where = "" if mismatch.seq is None else f" at event {mismatch.seq}"
    # The detail may quote the file, which must not get to write lines of its own.
    detail = mismatch.detail.replace("\n", "\\n")
    expected, found = shown(mismatch.expected), shown(mismatch.found)
    return f"Invalid{where}. {detail}\n  expected: {expected}\n  found:    {found}"


def headlines(verdict: str, origin: Origin, kid: str | None) -> Iterator[str]:
    """Whoever reads only the first line must not take a doctored file for a good one."""
    if origin is Origin.ALTERED:
        yield "Warning: this file was changed after it was signed. Trust no name, choice or result in it."
    yield verdict
    if origin is Origin.SIGNED:
        yield f"Signed by the host, with the key {kid!r}."
    else:
        yield f"The file is legal, but its origin is unchecked: {_UNCHECKED[origin]}"


def receipt_in_words(receipt: Receipt | None, origin: Origin) -> str:
    if not isinstance(receipt, tuple):
        return "Your receipt"
    return "Your signed receipt" if origin is Origin.SIGNED else "Your receipt, whose signature is unchecked,"


def who(name: str, account: str | None, ai: str | None) -> str:
    return f"{name!r}, " + (f"the AI `{ai}`" if ai else f"account {account}" if account else "a guest")
