"""Where `touchline export` writes: to standard output or to files, as exports or as a table."""

import sys
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path
from typing import IO, Protocol

import click

from touchline.api.cli.errors import UnusableInput
from touchline.api.cli.terminal import note
from touchline.api.files.typed_csv import csv_writer
from touchline.domain.analysis.rows import TableSpec
from touchline.domain.audit.export import Export, read_export
from touchline.domain.refusals import Refusal
from touchline.service.refusals import Unavailable


class Tabulate(Protocol):
    def __call__(self, export: Export, *, imported: bool) -> None:
        """Adds a match's rows to a table."""


class Output:
    """Where exports go. A match that fails ends the command if it was `named`, and else is left out."""

    def __init__(
        self, tabulate: Tabulate | None, folder: Path | None, advance: Callable[[int], None], *, named: bool
    ) -> None:
        self.tabulate, self._folder, self._advance, self._named = tabulate, folder, advance, named
        self.tried = self.left_out = 0

    @contextmanager
    def trying(self, id: str) -> Iterator[None]:
        try:
            yield
        except Unavailable:
            raise
        except Refusal as refusal:
            if self._named:
                raise UnusableInput(f"{id}: {refusal}") from None
            note(f"{id} is left out. {refusal}")
            self.left_out += 1
        self.tried += 1
        self._advance(1)

    def match(self, id: str, export: bytes, *, imported: bool) -> None:
        if self.tabulate:
            self.tabulate(read_export(export, any_size=True), imported=imported)
        else:
            with self.file(id) as file:
                file.write(export)

    def file(self, id: str) -> AbstractContextManager[IO[bytes]]:
        return _writing(self._folder and self._folder / f"{id}.jsonl")


@contextmanager
def tabulating(table: TableSpec, path: Path | None) -> Iterator[Tabulate]:
    """Writes a table to a file, in the format that its name says, or as CSV to standard output."""
    writer = csv_writer
    if path and path.suffix.lower() == ".parquet":
        try:
            from touchline.api.files.parquet import parquet_writer as writer
        except ModuleNotFoundError:
            detail = 'Parquet needs the extra `parquet`. In a clone: pip install ".[parquet]"'
            raise UnusableInput(detail) from None
    with _writing(path) as file, writer(file, table.columns) as write:
        yield lambda export, *, imported: write(table.cells(export, imported=imported))


@contextmanager
def _writing(path: Path | None) -> Iterator[IO[bytes]]:
    """Standard output, or a file that gets its name only once it is whole."""
    try:
        if path is None:
            yield sys.stdout.buffer
            sys.stdout.buffer.flush()
            return
        path.parent.mkdir(parents=True, exist_ok=True)
        part = path.with_name(f"{path.name}.part")
        try:
            with part.open("wb") as file:
                yield file
            part.replace(path)
        finally:
            part.unlink(missing_ok=True)
    except ConnectionError:
        raise  # the server's, or a reader's that has had enough
    except OSError as error:
        where = click.format_filename(path or "standard output")
        raise UnusableInput(f"Cannot write to {where}: {error.strerror}.") from None
