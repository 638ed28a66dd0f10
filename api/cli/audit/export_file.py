"""Reading an export from a file, and saying where it goes wrong or is from."""

import json
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from io import BufferedReader, BytesIO, RawIOBase
from tempfile import TemporaryFile
from typing import Any, cast

import click
import msgspec

from touchline.api.cli.errors import UnusableInput
from touchline.domain.audit.export import FORMAT, SIZE_LIMIT, Export, read_export
from touchline.domain.audit.long_export import read_long_export
from touchline.domain.audit.origin import Receipt
from touchline.domain.audit.verdict import Mismatch, Origin
from touchline.domain.refusals import Refusal

_LOOK_AHEAD = 2**21
"""Enough to see the header's `format`, even if a program has put the pack before it."""
UNCHECKED = {
    Origin.UNCHECKED: "Anybody could have made this file. Give the host's keys with --key to find out.",
    Origin.UNSIGNED: "Anybody could have made this file, since it has no signature.",
}


@contextmanager
def opened(file: str) -> Iterator[BufferedReader]:
    """Opens a file, or standard input for `-`. A refusal of what is read from it names the file."""
    try:
        with click.open_file(file, "rb") as stream:
            yield BufferedReader(cast(RawIOBase, stream), _LOOK_AHEAD)
    except BrokenPipeError:
        raise  # it is the output's, whose reader has had enough
    except OSError as error:
        raise UnusableInput(f"Cannot read {click.format_filename(file)}: {error.strerror}.") from None
    except Refusal as refusal:
        raise UnusableInput(f"{click.format_filename(file)}: {refusal}") from None


def load_export(file: str) -> Export:
    """Reads the export of a match that is small enough for a server to hold."""
    with opened(file) as stream:
        return read_export(stream.read(SIZE_LIMIT + 1))


@contextmanager
def export_of_any_size(stream: BufferedReader) -> Iterator[Export]:
    """Reads an export. One past the size limit, as release 1's may be, is kept in a temporary file."""
    start = stream.read(SIZE_LIMIT + 1)
    if len(start) <= SIZE_LIMIT or FORMAT not in start[:_LOOK_AHEAD].decode(
        json.detect_encoding(start), "ignore"
    ):
        yield read_export(start)
        return
    with TemporaryFile() as spool:
        yield read_long_export(BufferedReader(_Resumed(start, stream)), spool)


class _Resumed(RawIOBase):
    """A stream with its `start` put back, which a pipe cannot do for itself."""

    def __init__(self, start: bytes, rest: BufferedReader) -> None:
        self._start, self._rest = BytesIO(start), rest

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        return self._start.readinto(buffer) or self._rest.readinto(buffer)


def describe_mismatch(mismatch: Mismatch, within: str = "") -> str:
    def shown(value: object) -> str:
        return msgspec.json.encode(value, order="sorted").decode()

    where = "" if mismatch.seq is None else f" at event {mismatch.seq}"
    # The detail may quote the file, which must not get to write lines of its own.
    detail = mismatch.detail.replace("\n", "\\n")
    expected, found = shown(mismatch.expected), shown(mismatch.found)
    return f"Invalid{within}{where}. {detail}\n  expected: {expected}\n  found:    {found}"


def headlines(legal: str, origin: Origin, kid: str | None) -> Iterator[str]:
    """A report's opening lines, whose first word must not make a doctored file seem good."""
    if origin is Origin.SIGNED:
        yield f"Valid: {legal}"
        yield f"Signed by the host, with the key {kid!r}."
    else:
        yield f"Origin unchecked, but legal: {legal}"
        yield UNCHECKED[origin]


def receipt_in_words(receipts: Sequence[Receipt], origin: Origin) -> str:
    if any(isinstance(receipt, str) for receipt in receipts):
        return "Your receipt"
    return "Your signed receipt" if origin is Origin.SIGNED else "Your receipt, whose signature is unchecked,"


def who(name: str, account: str | None, ai: str | None) -> str:
    return f"{name!r}, " + (f"the AI `{ai}`" if ai else f"account {account}" if account else "a guest")
