"""Holds a plain document against a pack's types, and finds every misfit where msgspec stops at the first."""

import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from difflib import get_close_matches
from enum import Enum
from functools import cache
from types import NoneType, UnionType
from typing import Annotated, Any, Union, get_args, get_origin

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import FieldInfo

from touchline.domain.match.model.packs import Flaw
from touchline.domain.match.model.text import CONTROL

Path = tuple[str | int, ...]

MOST_FLAWS = 1000
"""The search stops here, so that a megabyte of nonsense costs little."""

_EXACT = 2**53
_NO_LIMITS = Meta()
_WORDS = {int: "a whole number", str: "text", bool: "true or false", list: "a list", dict: "a set of fields"}


class Unread(Struct, frozen=True):
    """Stands in a document for a part that its reader could make nothing of."""

    cause: str


@cache
def fields_of(kind: Any) -> Mapping[str, FieldInfo]:
    """A struct's fields by name. Any other type has none."""
    base = get_origin(kind) or kind
    is_struct = isinstance(base, type) and issubclass(base, Struct)
    return {field.name: field for field in msgspec.structs.fields(kind)} if is_struct else {}


def bare(kind: Any) -> tuple[Any, Meta]:
    """A type without its `| None` and its constraints, and the constraints."""
    if get_origin(kind) in (Union, UnionType):
        (kind,) = (option for option in get_args(kind) if option is not NoneType)
    return get_args(kind)[:2] if get_origin(kind) is Annotated else (kind, _NO_LIMITS)


class ShapeChecker:
    """Gathers the `flaws` of a document. They are `misshapen` if a field is unknown, missing or mistyped.

    Each bad value is replaced from an example, so that the rest of the pack can still be checked.
    """

    def __init__(self) -> None:
        self.flaws: list[Flaw] = []
        self.misshapen = False

    def fitted(self, value: Any, kind: Any, example: Any, path: Path = ()) -> Any:
        if len(self.flaws) >= MOST_FLAWS:
            return example
        if value is None and NoneType in get_args(kind):
            return None
        try:
            return self._fitted(value, kind, example, path)
        except (TypeError, ValueError) as error:
            self._note(path, str(error), misshapen=isinstance(error, TypeError))
            return example

    def _fitted(self, value: Any, kind: Any, example: Any, path: Path) -> Any:
        if isinstance(value, Unread):
            raise TypeError(value.cause)
        kind, limits = bare(kind)
        if fields := fields_of(kind):
            return self._struct(_of_type(value, dict), fields, example, path)
        if get_origin(kind) is tuple:
            return self._list(_of_type(value, list), get_args(kind), limits, example or (), path)
        if get_origin(kind) is dict:
            _check_length(_of_type(value, dict), limits.min_length, limits.max_length, "entries")
            inner, like = get_args(kind)[1], next(iter((example or {}).values()), None)
            return {key: self.fitted(part, inner, like, (*path, key)) for key, part in value.items()}
        return _scalar(value, kind, limits)

    def _struct(
        self, value: dict[str, Any], fields: Mapping[str, FieldInfo], example: Any, path: Path
    ) -> dict[str, Any]:
        for name in value:
            if name not in fields and len(self.flaws) < MOST_FLAWS:
                self._note((*path, name), f"is unknown; {_choices(name, fields)}", misshapen=True)
        return {
            name: self.fitted(
                value.get(name, Unread("is missing")), field.type, getattr(example, name, None), (*path, name)
            )
            for name, field in fields.items()
            if field.required or name in value
        }

    def _list(
        self, value: list[Any], kinds: tuple[Any, ...], limits: Meta, example: tuple[Any, ...], path: Path
    ) -> list[Any]:
        if kinds[-1] is ...:
            _check_length(value, limits.min_length, limits.max_length, "entries")
            kinds = kinds[:1]
        else:
            _check_length(value, len(kinds), len(kinds), "entries")
        examples = example or (None,)
        return [
            self.fitted(part, kinds[n % len(kinds)], examples[n % len(examples)], (*path, n))
            for n, part in enumerate(value)
        ]

    def _note(self, path: Path, message: str, *, misshapen: bool) -> None:
        self.flaws.append(Flaw(path, message))
        self.misshapen |= misshapen


def _scalar(value: Any, kind: Any, limits: Meta) -> Any:
    if issubclass(kind, Enum):
        with suppress(ValueError):
            return kind(value)
        raise ValueError(
            f"cannot be {_shown(value)}; {_choices(str(value), [member.value for member in kind])}"
        )
    if kind is int and isinstance(value, float) and value.is_integer():
        value = int(value)
    _of_type(value, kind)
    if kind is str:
        _check_length(value, limits.min_length, limits.max_length, "characters")
        if control := CONTROL.search(value):
            raise ValueError(f"must not hold control characters, and has U+{ord(control[0]):04X}")
    elif kind is int:
        least = -_EXACT + 1 if limits.ge is None else limits.ge
        most = _EXACT - 1 if limits.le is None else limits.le
        if not least <= value <= most:
            raise ValueError(f"must be from {least} to {most}, and is {_shown(value)}")
    return value


def _of_type(value: Any, kind: type) -> Any:
    if type(value) is not kind:
        raise TypeError(f"must be {_WORDS[kind]}, and is {_shown(value)}")
    return value


def _check_length(value: Any, least: int | None, most: int | None, things: str) -> None:
    if least is not None and least == most != len(value):
        raise ValueError(f"must have {least} {things}, and has {len(value)}")
    if least is not None and len(value) < least:
        raise ValueError(f"must have {least} or more {things}, and has {len(value)}")
    if most is not None and len(value) > most:
        raise ValueError(f"may have at most {most} {things}, and has {len(value)}")


def _choices(given: str, choices: Iterable[str]) -> str:
    close = get_close_matches(given[:80], choices := list(choices), n=1)
    return f"did you mean {close[0]!r}?" if close else f"choose from: {', '.join(choices)}"


def _shown(value: Any) -> str:
    if isinstance(value, list | dict):
        return _WORDS[type(value)]
    if isinstance(value, int) and abs(value) >= _EXACT:
        return "beyond 2^53"
    return "null" if value is None else re.sub(r"(?<=^.{40}).+", "…", repr(value))
