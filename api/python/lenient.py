"""Reads a newer server's answers into types that are strict, because the server reads its input with them."""

from contextlib import suppress
from enum import StrEnum
from types import UnionType
from typing import Annotated, Any, Literal, TypeVar, Union, get_args, get_origin

import msgspec
from msgspec import Struct, ValidationError

T = TypeVar("T")


class UnknownType(ValidationError):
    """No member of a tagged union has that tag."""


def read_leniently(text: bytes, kind: type[T]) -> T:
    """Decodes JSON. It raises msgspec.DecodeError, but not for what a later release may add.

    An unknown field is left out, and so is a list's item of an unknown type. An enum's new value stays text.
    """
    try:
        return msgspec.json.decode(text, type=kind)
    except ValidationError:
        return _read(msgspec.json.decode(text), kind)  # type: ignore[no-any-return]


def _read(value: Any, kind: Any) -> Any:
    """Takes apart only what msgspec refuses whole."""
    try:
        return msgspec.convert(value, kind, str_keys=True)
    except ValidationError:
        origin, parts = get_origin(kind) or kind, get_args(kind)
        if origin is Annotated:
            return _read(value, parts[0])
        if origin in (Union, UnionType):
            return _member(value, parts)
        if isinstance(value, str) and (origin is Literal or _is(origin, StrEnum)):
            return value
        if isinstance(value, list) and origin in (list, tuple, frozenset):
            return origin(_items(value, origin, parts))
        if isinstance(value, dict) and origin is dict:
            return {_read(key, parts[0]): _read(item, parts[1]) for key, item in value.items()}
        if isinstance(value, dict) and _is(origin, Struct):
            return _struct(value, kind, origin)
        raise


def _is(origin: Any, base: type) -> bool:
    return isinstance(origin, type) and issubclass(origin, base)


def _member(value: Any, members: tuple[Any, ...]) -> Any:
    failure: ValidationError = UnknownType()
    for member in members:
        try:
            return _read(value, member)
        except UnknownType:
            pass
        except ValidationError as error:
            failure = error
    raise failure


def _items(values: list[Any], origin: type, parts: tuple[Any, ...]) -> list[Any]:
    if origin is tuple and parts[-1] is not ...:
        if len(values) != len(parts):
            raise ValidationError(f"Expected {len(parts)} items")
        return list(map(_read, values, parts))
    items = []
    for value in values:
        with suppress(UnknownType):
            items.append(_read(value, parts[0]))
    return items


def _struct(value: dict[str, Any], kind: Any, origin: Any) -> Any:
    config = origin.__struct_config__
    if config.tag_field and value.get(config.tag_field, config.tag) != config.tag:
        raise UnknownType
    fields = [field for field in msgspec.structs.fields(kind) if field.encode_name in value]
    try:
        return origin(**{field.name: _read(value[field.encode_name], field.type) for field in fields})
    except TypeError as error:  # a field is missing
        raise ValidationError(str(error)) from None
