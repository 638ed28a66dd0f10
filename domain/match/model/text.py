"""Text that people will read: the names and ids that users supply, and counts in words."""

import re
import unicodedata
from typing import Annotated

from msgspec import Meta

NAME_LIMIT = 80
_CONTROL_CHARACTERS = r"\x00-\x1f\x7f-\x9f"
CONTROL = re.compile(f"[{_CONTROL_CHARACTERS}]")
_PRINTABLE = {"pattern": f"^[^{_CONTROL_CHARACTERS}]*$"}
_DIRECTIONAL = re.compile("[\u202a-\u202e\u2066-\u2069]")
_FILLERS = re.compile("[\u115f\u1160\u2065\u2800\u3164\uffa0\ufff0-\ufffc\U0001d159\U000e0000-\U000e0fff]")

Name = Annotated[str, Meta(min_length=1, max_length=NAME_LIMIT, extra_json_schema=_PRINTABLE)]
Phrase = Annotated[str, Meta(max_length=256, extra_json_schema=_PRINTABLE)]

_ID = re.compile(r"[A-Za-z0-9][A-Za-z0-9_.-]{0,63}")
ID_RULE = "1-64 ASCII letters, digits, '-', '_' or '.', starting with a letter or digit"
NAME_RULE = f"1-{NAME_LIMIT} characters, not all blank, and no control characters"


def is_name(text: str) -> bool:
    return len(text) <= NAME_LIMIT and bool(text.strip()) and not CONTROL.search(text)


def is_id(text: str) -> bool:
    """Whether the text can identify a player, tactic or team."""
    return _ID.fullmatch(text) is not None


def check_printable(field: str, text: str | None) -> None:
    """Raises ValueError, which msgspec reports with the field's path."""
    if text and (found := CONTROL.search(text)):
        raise ValueError(f"`{field}` must not hold control characters, but has U+{ord(found[0]):04X}")


def check_name(name: str | None) -> None:
    check_printable("name", name)
    if name is not None and not name.strip():
        raise ValueError("`name` must not be blank")
    if name and (found := _DIRECTIONAL.search(name)):
        raise ValueError(f"`name` must not override the direction of text, but has U+{ord(found[0]):04X}")
    if name and not any(map(_is_visible, name)):
        raise ValueError("`name` must not be invisible")


def _is_visible(character: str) -> bool:
    """Joiners and marks belong in many scripts' names, but only beside something that can be seen."""
    kind = unicodedata.category(character)
    return kind[0] not in "MZ" and kind != "Cf" and not _FILLERS.match(character)


def counted(count: int, thing: str) -> str:
    return f"{count} {thing}{'' if count == 1 else 's'}"
