"""A file's bytes and its text, and the error for a file that cannot be used."""

import re
from collections.abc import Iterable, Sequence
from pathlib import Path

import chardet

SIZE_LIMIT = 32 * 2**20

_FEW = 5
_ASSUMED = "Windows-1252"
_USUAL = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", _ASSUMED]


class Unreadable(Exception):
    """A file cannot be used. The message says why, and leaves it to the caller to name the file."""


def listed(items: Sequence[str], between: str = ", ", most: int = 200) -> str:
    return between.join([*items[:most], *([f"and {len(items) - most} more"] if items[most:] else [])])


def summed_up(notes: Iterable[str]) -> list[str]:
    """Notes of one kind: each of a few, or the first of many with their number."""
    found = list(notes)
    return found if len(found) <= _FEW else [f"{found[0]} (the first of {len(found):,} such notes)"]


def read_bytes(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(SIZE_LIMIT + 1)
    except OSError as error:
        raise Unreadable(f"cannot be read: {error.strerror}") from None
    if len(data) > SIZE_LIMIT:
        raise Unreadable(f"is larger than {SIZE_LIMIT // 2**20} MB")
    return data


def decode(data: bytes, encoding: str | None = None) -> tuple[str, list[str]]:
    """Gives a file's text, with plain newlines, and a note if its encoding had to be assumed."""
    name = encoding or chardet.detect(data, max_bytes=SIZE_LIMIT, include_encodings=_USUAL)["encoding"]
    try:
        text = data.decode(name or "utf-8").rstrip("\x1a\x00")
    except UnicodeError:
        text = None
    if text is None or "\x00" in text:
        raise Unreadable("is not text, or is damaged UTF-16, or needs its encoding named with --encoding")
    word = not encoding and name == _ASSUMED and re.search(r"\w{0,20}[^\x00-\x7f\xa0]\w{0,20}", text)
    advice = "If it is misspelt, name the encoding with --encoding, or save the file as UTF-8"
    # Files joined end to end have a byte-order mark at each join.
    text = re.sub("\r\r?\n?", "\n", text).replace("\ufeff", "")
    return text, [f"{word[0]!r} was read as {_ASSUMED}. {advice}"] if word else []
