"""A file's bytes and its text, and the error for a file that cannot be used."""

import codecs
import re
from collections.abc import Sequence
from pathlib import Path

from charset_normalizer import from_bytes

SIZE_LIMIT = 32 * 2**20

_USUAL = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252"]
_NOT_UTF_8 = re.compile(r"[A-Za-z]{0,20}[\udc80-\udc9f\udca1-\udcff][A-Za-z\udc80-\udcff]{0,20}")
"""A word with a byte that UTF-8 could not read. A no-break space does not count."""


class Unreadable(Exception):
    """A file cannot be used. The message says why, and leaves it to the caller to name the file."""


def listed(items: Sequence[str], between: str = ", ", most: int = 200) -> str:
    return between.join([*items[:most], *([f"and {len(items) - most} more"] if items[most:] else [])])


def read_bytes(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(SIZE_LIMIT + 1)
    except OSError as error:
        raise Unreadable(f"cannot be read: {error.strerror}") from None
    if len(data) > SIZE_LIMIT:
        raise Unreadable(f"is larger than {SIZE_LIMIT // 2**20} MB")
    return data


def decoded(data: bytes, encoding: str | None = None) -> str:
    """Lines end in a newline, whatever they ended in."""
    # Beside prose a table looks like noise, hence the threshold. A short one can pass for a line of UTF-16.
    found = None if encoding else from_bytes(data, cp_isolation=_USUAL, threshold=1).best()
    if found and found.encoding != "cp1252" and (found.bom or re.search("[\r\n{]", str(found))):
        encoding = found.encoding
    try:
        # What passes for Windows-1252 may be UTF-8: in part if it has been added to, or all of a short file.
        text = (data.decode(encoding) if encoding else data.decode("utf-8", "as-cp1252")).rstrip("\x1a\x00")
    except UnicodeError:
        text = None
    if text is None or "\x00" in text:
        raise Unreadable("is not text, or is damaged UTF-16, or needs its encoding named with --encoding")
    # Files joined end to end have a byte-order mark at each join.
    return re.sub("\r\r?\n?", "\n", text).replace("\ufeff", "")


def guessed_word(data: bytes, text: str) -> str | None:
    """The first word of `text` that `decoded` took for Windows-1252, since its bytes are not Unicode."""
    found = _NOT_UTF_8.search(data.decode("utf-8", "surrogateescape"))
    word = found and found[0].encode("utf-8", "surrogateescape").decode("cp1252", "replace")
    return word if word and word in text else None


codecs.register_error("as-cp1252", lambda e: (e.object[e.start : e.end].decode("cp1252"), e.end))  # type: ignore[union-attr]
