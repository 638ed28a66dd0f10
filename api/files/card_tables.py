"""A table of cards, read by the types of the card's fields."""

from collections.abc import Iterator, Mapping
from enum import Enum
from pathlib import Path
from typing import Any, get_args, get_origin

from touchline.api.files.cells import plain_text, whole_number, words, yes_or_no
from touchline.api.files.tables import Row, heading, read_table
from touchline.api.files.text import Unreadable, summed_up
from touchline.domain.packs.shapes import Unread, bare, fields_of


class CardTable:
    """Reads a table into `cards`: plain documents, in which a cell that makes no sense is Unread."""

    def __init__(self, path: Path, card_type: Any, encoding: str | None) -> None:
        self._fields = fields_of(card_type)
        self._table = read_table(path, self._fields, encoding)
        found = {name: self._table.column(name) for name in self._fields}
        if missing := [
            name for name, field in self._fields.items() if field.required and found[name] is None
        ]:
            raise Unreadable(f"row {self._table.header.number}, the header, lacks: {', '.join(missing)}")
        self._columns = {name: column for name, column in found.items() if column is not None}
        self._rows = [row for row in self._table.rows if not row.is_remark]
        self.cards = [self._card(row) for row in self._rows]

    def place(self, card: int, field: str | None) -> str:
        column = f", column {self._table.header[self._columns[field]]}" if field in self._columns else ""
        return f"row {self._rows[card].number}{column}"

    def notes(self) -> Iterator[str]:
        """All that the file holds and the cards do not."""
        header = self._table.header
        yield from self._table.notes
        remarks = (row for row in self._table.rows if row.is_remark)
        yield from summed_up(f"row {row.number} is not a card: {row}" for row in remarks)
        width = max(len(row.cells) for row in (header, *self._rows))
        for column in sorted(set(range(width)) - set(self._columns.values())):
            if holder := next((row for row in self._rows if row[column]), None):
                where = repr(header[column]) if header[column] else f"{column + 1} (see row {holder.number})"
                yield f"column {where} is not used"

    def _card(self, row: Row) -> Mapping[str, Any]:
        card = {}
        for name, column in self._columns.items():
            field = self._fields[name]
            if row[column] or field.required:
                try:
                    card[name] = _value(plain_text(row[column]), field.type)
                except ValueError as error:
                    card[name] = Unread(str(error))
        return card


def _value(cell: str, kind: Any) -> Any:
    kind, limits = bare(kind)
    if get_origin(kind) is tuple:
        return [_value(word, get_args(kind)[0]) for word in words(cell)]
    if kind is bool:
        return yes_or_no(cell)
    if kind is int:
        return whole_number(cell, may_be_thousands=limits.le is None or limits.le >= 1000)
    if issubclass(kind, Enum):
        return next((member.value for member in kind if heading(member.value) == heading(cell)), cell)
    return cell
