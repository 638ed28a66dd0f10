"""Where `touchline export` writes: to standard output or a folder, as exports or as a table."""

import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import IO

import click

from touchline.api.cli.errors import UnusableInput
from touchline.api.cli.terminal import note
from touchline.api.files.tables import table_text
from touchline.domain.analysis.rows import TABLES
from touchline.domain.audit.export import Export, read_export
from touchline.domain.match.model.refusals import Refusal
from touchline.service.refusals import Unavailable


class Output:
    """If the matches were `named`, one that cannot be exported ends the command. Else it is left out."""

    def __init__(
        self, table: str | None, folder: Path | None, advance: Callable[[int], None], *, named: bool
    ) -> None:
        self.table, self._folder, self._advance, self._named = table, folder, advance, named
        self.tried = self.left_out = 0
        self._heading = _heading(TABLES[table].columns) if table else ""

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
        if self.table:
            self.tabulate(read_export(export, any_size=True), imported=imported)
        else:
            with self.file(id) as file:
                file.write(export)

    def tabulate(self, export: Export, *, imported: bool) -> None:
        self.rows(TABLES[self.table or ""].cells(export, imported=imported))

    def rows(self, rows: list[list[object]]) -> None:
        """The heading comes with the first, so that a command that is refused writes nothing."""
        heading, self._heading = self._heading, ""
        with self.file("") as file:
            file.write((heading + table_text(rows)).encode())

    @contextmanager
    def file(self, id: str) -> Iterator[IO[bytes]]:
        """A file in the folder gets its name only once it is whole."""
        try:
            if self._folder is None:
                yield sys.stdout.buffer
                sys.stdout.buffer.flush()
                return
            self._folder.mkdir(parents=True, exist_ok=True)
            part = self._folder / f"{id}.part"
            try:
                with part.open("wb") as file:
                    yield file
                part.replace(part.with_suffix(".jsonl"))
            finally:
                part.unlink(missing_ok=True)
        except ConnectionError:
            raise  # the server's, or a reader's that has had enough
        except OSError as error:
            where = click.format_filename(self._folder or "standard output")
            raise UnusableInput(f"Cannot write to {where}: {error.strerror}.") from None


def _heading(columns: Sequence[str]) -> str:
    """One is quoted. If DuckDB sees no quotes in its sample, it fails at a later name that needs them."""
    return ",".join([*columns[:-1], f'"{columns[-1]}"']) + "\n"
