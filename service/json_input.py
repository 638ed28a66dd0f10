"""Reads JSON that a client sent."""

from codecs import BOM_UTF8
from itertools import accumulate
from typing import Any

import msgspec

from touchline.domain.refusals import Malformed

DEPTH_LIMIT = 64
"""Python's own limit differs from version to version, and leaves no room for code that walks the value."""

_STEPS = {**dict.fromkeys(b"[{", 1), **dict.fromkeys(b"]}", -1)}
_FILLING = bytes(set(range(256)).difference(b'"[]{}'))


def read_json(text: bytes, what: str) -> Any:
    """`what` begins a sentence: "The body"."""
    if text.count(b"[") + text.count(b"{") > DEPTH_LIMIT and _depth(text) > DEPTH_LIMIT:
        raise Malformed("too_deep", f"{what} has JSON that is nested more than {DEPTH_LIMIT} deep.")
    try:
        return msgspec.json.decode(text.removeprefix(BOM_UTF8))
    except msgspec.ValidationError as error:
        raise Malformed("invalid_body", f"{what} has a value that cannot be read: {error}.") from None
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        raise Malformed("invalid_json", f"{what} must be JSON in UTF-8: {error}.") from None


def _depth(text: bytes) -> int:
    unescaped = text.replace(b"\\\\", b"").replace(b'\\"', b"")
    outside_strings = b"".join(unescaped.translate(None, _FILLING).split(b'"')[::2])
    return max(accumulate(map(_STEPS.__getitem__, outside_strings)), default=0)
