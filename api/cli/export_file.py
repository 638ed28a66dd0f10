"""Reading an export from a file, and saying where it goes wrong."""

import click
import msgspec

from touchline.api.cli.errors import UnusableInput
from touchline.domain.audit.export import FORMAT, SIZE_LIMIT, Export, read_export
from touchline.domain.audit.verdict import Mismatch
from touchline.domain.match.refusals import Refusal


def load_export(file: str, *, any_size: bool = False) -> Export:
    """`-` is standard input. `any_size` is for the exports of release 1, whose matches had no limit."""
    try:
        with click.open_file(file, "rb") as opened:
            start = opened.read(SIZE_LIMIT + 1)
            if any_size and FORMAT.encode() in start:
                return read_export(start + opened.read(), any_size=True)
            return read_export(start)
    except OSError as error:
        raise UnusableInput(f"Cannot read {click.format_filename(file)}: {error.strerror}.") from None
    except Refusal as refusal:
        raise UnusableInput(f"{click.format_filename(file)}: {refusal}") from None


def describe_mismatch(mismatch: Mismatch) -> str:
    def shown(value: object) -> str:
        return msgspec.json.encode(value, order="sorted").decode()

    where = "" if mismatch.seq is None else f" at event {mismatch.seq}"
    # The detail may quote the file, which must not get to write lines of its own.
    detail = mismatch.detail.replace("\n", "\\n")
    expected, found = shown(mismatch.expected), shown(mismatch.found)
    return f"Invalid{where}. {detail}\n  expected: {expected}\n  found:    {found}"
