"""A file's text, in whichever encoding it was saved."""

import codecs
import re
from pathlib import Path

SIZE_LIMIT = 32 * 2**20

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_END_OF_FILE = "\x1a\x00"


class Unreadable(Exception):
    """A file cannot be used. The message says why, and leaves it to the caller to name the file."""


def read_text(path: Path) -> str:
    """Lines end in a newline, whatever they ended in."""
    try:
        with path.open("rb") as file:
            data = file.read(SIZE_LIMIT + 1)
    except OSError as error:
        raise Unreadable(f"cannot be read: {error.strerror}") from None
    if len(data) > SIZE_LIMIT:
        raise Unreadable(f"is larger than {SIZE_LIMIT // 2**20} MB")
    if data.startswith(_WORKBOOKS):
        raise Unreadable("is a workbook or an archive; save the sheet as CSV")
    text = _decoded(data).rstrip(_END_OF_FILE)
    if "\x00" in text:
        raise Unreadable("is not text")
    # Files joined end to end have a byte-order mark at each join.
    return re.sub("\r\r?\n?", "\n", text).replace("\ufeff", "")


def _decoded(data: bytes) -> str:
    encoding = next((encoding for mark, encoding in _MARKS if data.startswith(mark)), None)
    even, odd = data[0:400:2], data[1:400:2]
    if not encoding and max(even.count(0), odd.count(0)) > len(even) / 2:
        encoding = "utf-16-be" if even.count(0) > odd.count(0) else "utf-16-le"
    if not encoding:
        return "".join(map(_decoded_line, data.splitlines(keepends=True)))
    try:
        return data.decode(encoding)
    except UnicodeDecodeError as error:
        raise Unreadable(f"is damaged {encoding.upper()} text: {error.reason}") from None


def _decoded_line(line: bytes) -> str:
    """Line by line, because a file that has been added to may be UTF-8 in part."""
    for encoding in ("utf-8", "cp1252"):
        try:
            return line.decode(encoding)
        except UnicodeDecodeError:
            continue
    return line.decode("latin-1")
