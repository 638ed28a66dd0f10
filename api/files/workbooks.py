"""A workbook's sheets, as tab-separated text.

calamine lays out the whole span of a sheet before it can be asked its size, and aborts when memory runs out.
A file of 2 KB can ask for gigabytes, so this module reads it as a process of its own, within limits.
"""

import csv
import io
import json
import re
import subprocess
import sys
from collections.abc import Iterable, Iterator
from zipfile import ZipFile

import xlrd
from python_calamine import CalamineWorkbook, SheetVisibleEnum

from touchline.api.files.cells import UNCALCULATED
from touchline.api.files.text import Unreadable, listed

ZIP, OLE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
MOST_CELLS = 1_000_000

_MOST_UNPACKED, _MOST_MEMORY, _MOST_SECONDS = 100 * 2**20, 2**29, 30
_LIMITS = f"The limits are {MOST_CELLS:,} cells, counted from A1, and {_MOST_UNPACKED // 2**20} MB unpacked"

_XLSX_ERROR = re.compile(rb'(<c\b[^<>]*) t="e"')
_XLSX_NO_RESULT = re.compile(
    rb'<c( r="\w+")(?: s="\d+")?(?: t="n")?><f\b[^<>]*>(?:[^<]*</f>)?(?:<v ?/>|<v></v>)?</c>'
)
_ODS_ERROR = re.compile(rb'(?: office:[\w-]+="[^"]*")* calcext:value-type="error"(?: office:value="")?')


def read_sheets(data: bytes, sheet: str | None) -> dict[str, str]:
    """The sheet of this name, or else all that are not hidden. A row is a line."""
    command = [sys.executable, "-P", "-m", __name__, json.dumps(sheet)]
    try:
        child = subprocess.run(command, input=data, capture_output=True, timeout=_MOST_SECONDS, check=True)
    except subprocess.SubprocessError:
        raise Unreadable(f"is no workbook, or is damaged, too big or has a password. {_LIMITS}") from None
    answer: dict[str, str] | str = json.loads(child.stdout)
    if isinstance(answer, str):
        raise Unreadable(answer)
    return answer


def tab_separated(rows: Iterable[Iterable[object]]) -> str:
    """Writes rows as text. As in a spreadsheet, a number has 15 digits, and a whole one no point."""
    text = io.StringIO()
    csv.writer(text, delimiter="\t", lineterminator="\n").writerows(
        [f"{cell:.15g}" if isinstance(cell, float) else " ".join(str(cell).split()) for cell in row]
        for row in rows
    )
    return text.getvalue()


def _sheets_or_refusal(data: bytes, wanted: str | None) -> dict[str, str] | str:
    if data.startswith(ZIP) and sum(f.file_size for f in ZipFile(io.BytesIO(data)).filelist) > _MOST_UNPACKED:
        return f"unpacks to too much. {_LIMITS}"
    book = CalamineWorkbook.from_filelike(
        _with_errors_as_text(data) if data.startswith(ZIP) else io.BytesIO(data)
    )
    names = [sheet.name for sheet in book.sheets_metadata if sheet.visible == SheetVisibleEnum.Visible]
    if wanted is not None:
        names = [name for name in book.sheet_names if name.casefold().strip() == wanted.casefold().strip()]
        if not names:
            return f"has no sheet {wanted!r}, only {listed([repr(name) for name in book.sheet_names])}"
    sheets, cells = {}, 0
    for sheet in map(book.get_sheet_by_name, names):
        if sheet.end:
            rows, columns = sheet.end[0] + 1, sheet.end[1] + 1
            if (cells := cells + rows * columns) > MOST_CELLS:
                return f"reaches row {rows} and column {columns} in {sheet.name!r}. {_LIMITS}"
            values = sheet.to_python(skip_empty_area=False)
            for row, column, error in _xls_errors(data, sheet.name) if data.startswith(OLE) else ():
                values[row][column] = error
            sheets[sheet.name] = tab_separated(values)
    return sheets


def _with_errors_as_text(data: bytes) -> io.BytesIO:
    """Turns errors and formulas with no result into text, since calamine would give empty cells."""
    mended = io.BytesIO()
    with ZipFile(io.BytesIO(data)) as old, ZipFile(mended, "w") as new:
        for name in old.namelist():
            content = old.read(name)
            if name.startswith("xl/worksheets/"):
                content = _XLSX_ERROR.sub(rb'\1 t="str"', content)
                content = _XLSX_NO_RESULT.sub(rb'<c\1 t="str"><v>%b</v></c>' % UNCALCULATED.encode(), content)
            elif name == "content.xml":
                content = _ODS_ERROR.sub(b' office:value-type="string"', content)
            new.writestr(name, content)
    mended.seek(0)
    return mended


def _xls_errors(data: bytes, sheet: str) -> Iterator[tuple[int, int, str]]:
    """The row, column and text of each error in a sheet of the old format, for the same reason."""
    book = xlrd.open_workbook(file_contents=data, logfile=sys.stderr, on_demand=True, ragged_rows=True)
    for row, cells in enumerate(book.sheet_by_name(sheet).get_rows()):
        for column, cell in enumerate(cells):
            if cell.ctype == xlrd.XL_CELL_ERROR:
                yield row, column, xlrd.error_text_from_code[int(cell.value)]


if __name__ == "__main__":
    if sys.platform == "linux":
        import resource

        resource.setrlimit(resource.RLIMIT_DATA, (_MOST_MEMORY, _MOST_MEMORY))
    json.dump(_sheets_or_refusal(sys.stdin.buffer.read(), json.loads(sys.argv[1])), sys.stdout)
