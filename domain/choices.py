"""Says what could have been given, when a name is not one that a type allows."""

import re
from collections.abc import Iterator
from difflib import get_close_matches
from functools import cache
from typing import Any

from msgspec import inspect

_UNKNOWN = re.compile(r"(?:Invalid (?:enum )?value '(.*)' - at `.*\.(\w+)`|unknown field `(.*?)`)")
_FEW = 8
_type_info = cache(inspect.type_info)


def advice_on(error: Exception, kind: Any) -> str:
    """A sentence to follow msgspec's complaint about an unknown value or field, or else nothing."""
    if not (found := _UNKNOWN.search(str(error))):
        return ""
    value, field, unknown_field = found.groups()
    known = sorted(set(_allowed(_type_info(kind), field, set())))
    if field and 0 < len(known) <= _FEW:
        return f" Choose from: {', '.join(known)}."
    if nearest := get_close_matches((value or unknown_field or "")[:80], known, cutoff=0.5):
        return f" Did you mean {' or '.join(f'`{each}`' for each in nearest)}?"
    return f" Choose from: {', '.join(known)}." if field and known else ""


def _allowed(
    kind: inspect.Type, field: str | None, seen: set[type], within: str | None = None
) -> Iterator[str]:
    """The values of every field of that name, at any depth; or with no name, all fields' names."""
    match kind:
        case inspect.StructType(cls=cls) if cls not in seen:
            seen.add(cls)
            if field and kind.tag_field == field:
                yield str(kind.tag)
            for each in kind.fields:
                yield from () if field else [each.encode_name]
                yield from _allowed(each.type, field, seen, each.encode_name)
        case inspect.UnionType(types=members):
            yield from (name for member in members for name in _allowed(member, field, seen, within))
        case inspect.Metadata(type=inner) | inspect.CollectionType(item_type=inner):
            yield from _allowed(inner, field, seen, within)
        case inspect.EnumType(cls=cls) if within == field:
            yield from (str(member.value) for member in cls)
