"""The one reader and writer of tables, for packs and for seasons."""

import csv
import io
import re
import unicodedata
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from pathlib import Path

from msgspec import Struct

from touchline.api.files.openfootball import matches_text
from touchline.api.files.text import Unreadable, decode, listed, read_bytes
from touchline.api.files.workbooks import OLE, ZIP, read_sheets

_SEPARATORS = ",;\t|"
_TITLE_LINES, _FEWEST_COLUMNS = 50, 3
_JSON = re.compile(r'\s*(\{\s*["}]|\[\s*\{)')
_FORMULA = re.compile(r"'*\s*[=+\-@]")
_REMARK = re.compile(r"#(?!\w)|((grand |sub)?totals?|sum|average):?$", re.IGNORECASE)
_RULING = re.compile(r"[-=_:+`]*")


class NoHeader(Unreadable):
    """No line near the top has any of the names that were looked for."""


class Row(Struct, frozen=True):
    """A table's row, which starts on line `number` of the file. Cells that it lacks are empty."""

    number: int
    cells: Sequence[str]

    def __getitem__(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]

    @property
    def is_remark(self) -> bool:
        """A comment, a total, or words on their own, such as a heading or a footnote."""
        first = self.filled[0]
        return bool(_REMARK.match(first)) or (len(self.filled) == 1 and " " in first)

    def __str__(self) -> str:
        return repr(", ".join(self.filled)[:60])


class Table(Struct, frozen=True):
    """A header, and the rows below it that hold anything but the header repeated."""

    header: Row
    rows: Sequence[Row]
    notes: Sequence[str]

    def column(self, *names: str) -> int | None:
        """The column under the first of these names that the header has."""
        for name in map(heading, names):
            found = [n for n, cell in enumerate(self.header.cells) if heading(cell) == name]
            if any(row[n] != row[found[0]] for n in found[1:] for row in self.rows):
                places = " and ".join(str(n + 1) for n in found)
                raise Unreadable(f"columns {places} are both headed {self.header[found[0]]!r}; rename one")
            if found:
                return found[0]
        return None


def heading(text: str) -> str:
    """What is left of a column's name without case, accents, spaces and punctuation."""
    letters = unicodedata.normalize("NFKD", text.casefold())
    # Betting columns such as `HS>2.5` must not pass for others, so these signs stay.
    return "".join(letter for letter in letters if letter.isalnum() or letter in "<>%")


def read_table(
    path: Path, names: Collection[str], encoding: str | None = None, sheet: str | None = None
) -> Table:
    """Reads a table, whose header is the line near the top that has the most of these column names."""
    data, wanted = read_bytes(path), set(map(heading, names))
    first_row = 1
    if data.startswith((ZIP, OLE)):
        text, notes = _one_sheet(read_sheets(data, sheet), wanted)
    elif sheet is not None:
        raise Unreadable("is no workbook, so --sheet has nothing to choose from")
    else:
        text, notes = decode(data, encoding)
        if _JSON.match(text) or path.suffix.casefold() == ".json":
            text, first_row = matches_text(text), 0
    if not text.strip():
        raise Unreadable("is empty")
    lines = text.split("\n")
    found, start, separator = _find_header(lines, wanted)
    if not found:
        raise NoHeader(f"has no header that names its columns; it begins {lines[start][:120]!r}")
    header, *rows = _rows(lines[start:], first_row + start, separator)
    headings = list(map(heading, header.filled))
    rows = [row for row in rows if not _RULING.fullmatch("".join(row.cells))]
    return Table(header, [row for row in rows if list(map(heading, row.filled)) != headings], notes)


def _one_sheet(sheets: Mapping[str, str], wanted: set[str]) -> tuple[str, list[str]]:
    """The text of the one sheet that has such a table, and a note of each of the others."""
    names = [n for n in sheets if _find_header(sheets[n].split("\n"), wanted)[0] >= _FEWEST_COLUMNS] or [
        *sheets
    ]
    if len(names) > 1:
        advice = "Hide all but one or, for a season, choose with --sheet NAME"
        raise Unreadable(f"holds {len(names)} sheets: {listed([repr(name) for name in names])}. {advice}")
    return "".join(sheets[n] for n in names), [f"sheet {n!r} is not used" for n in sheets if n not in names]


def _find_header(lines: Sequence[str], wanted: set[str]) -> tuple[int, int, str]:
    """How many of the names the best line has, which line it is, and its separator."""
    top = [number for number, line in enumerate(lines) if line.strip()][:_TITLE_LINES] or [0]
    tries = ((len(wanted & set(map(heading, lines[n].split(s)))), n, s) for n in top for s in _SEPARATORS)
    return max(tries, key=lambda found: found[0])


def _rows(lines: Sequence[str], first: int, separator: str) -> Iterator[Row]:
    reader = csv.reader((f"{line}\n" for line in lines), delimiter=separator, skipinitialspace=True)
    number, separators = first, lines[0].count(separator)
    try:
        for cells in reader:
            # A cell may run over several lines, but not over lines that look like rows.
            swallowed = (line for cell in cells for line in cell.split("\n")[1:])
            if any(line.count(separator) >= max(2, separators // 2) for line in swallowed):
                raise csv.Error("a quotation mark is not closed")
            yield Row(number, [_plain(cell) for cell in cells])
            number = first + reader.line_num
    except csv.Error as error:
        raise Unreadable(f"cannot be read from row {number} on: {error}") from None


def _plain(cell: str) -> str:
    """A cell without stray spaces, and without the guards that keep a spreadsheet from changing it."""
    cell = " ".join(unicodedata.normalize("NFC", cell).replace("\u200b", "").split())
    if guarded := re.fullmatch(r'="([^"]*)"', cell):
        return guarded[1]
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell


def table_text(rows: Iterable[Iterable[object]]) -> str:
    """CSV in which no text can be taken for a formula. `read_table` takes the guards off again."""
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(
        [f"'{cell}" if isinstance(cell, str) and _FORMULA.match(cell) else cell for cell in row]
        for row in rows
    )
    return text.getvalue()
