"""Text that people will read: the names and ids that users supply, and counts in words."""

import re
from typing import Annotated

from msgspec import Meta

NAME_LIMIT = 80
_CONTROL_CHARACTERS = r"\x00-\x1f\x7f-\x9f"
CONTROL = re.compile(f"[{_CONTROL_CHARACTERS}]")
_PRINTABLE = {"pattern": f"^[^{_CONTROL_CHARACTERS}]*$"}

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


def counted(count: int, thing: str) -> str:
    return f"{count} {thing}{'' if count == 1 else 's'}"
