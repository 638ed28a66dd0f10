"""Writes a long table as CSV, such that a reader who guesses types from its first rows guesses right."""

import shutil
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from tempfile import TemporaryFile
from typing import IO

from touchline.api.files.tables import table_text

Rows = Sequence[Sequence[object]]

IN_ORDER = 10_000
"""Rows that are never reordered. DuckDB guesses from about twice as many."""


@contextmanager
def csv_writer(file: IO[bytes], columns: Mapping[str, type]) -> Iterator[Callable[[Rows], None]]:
    """Gives a function that writes a batch of rows. The rows of a batch stay together, and in order."""
    with TemporaryFile() as held_back:
        writer = _Writer(file, held_back, columns)
        yield writer.write
        writer.catch_up()


class _Writer:
    """A column that is empty in the first rows is taken for text, in which "9" is greater than "90".

    So while a column that is not text has had no value, later batches wait for one that gives it a value.
    """

    def __init__(self, file: IO[bytes], held_back: IO[bytes], columns: Mapping[str, type]) -> None:
        self._file, self._held_back, self._count = file, held_back, 0
        self._empty = {index for index, kind in enumerate(columns.values()) if kind is not str}
        # If DuckDB sees no quotes in the first rows, it fails at a later name that needs them.
        *others, last = columns
        self._heading = ",".join([*others, f'"{last}"\n']).encode()

    def write(self, rows: Rows) -> None:
        filled = {index for index in self._empty if any(row[index] is not None for row in rows)}
        self._empty -= filled
        text = table_text(rows).encode()
        if self._empty and not filled and self._count >= IN_ORDER:
            self._held_back.write(text)
        else:
            self._send(text)
            self._count += len(rows)
        if filled and not self._empty:
            self.catch_up()

    def catch_up(self) -> None:
        """Writes whatever has been held back."""
        self._send(b"")
        self._held_back.seek(0)
        shutil.copyfileobj(self._held_back, self._file)
        self._held_back.seek(0)
        self._held_back.truncate()

    def _send(self, text: bytes) -> None:
        """The heading comes with the first rows, so that a command that is refused writes nothing."""
        self._file.write(self._heading + text)
        self._file.flush()
        self._heading = b""
