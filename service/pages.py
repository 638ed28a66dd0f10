"""The shape of every list."""

from typing import Generic, TypeVar

from msgspec import Struct

T = TypeVar("T")


class Page(Struct, Generic[T], frozen=True):
    """Part of a list. Pass `next` as `cursor` for the rest; it is null at the end."""

    items: list[T]
    next: str | None


def page_of(everything: list[T], cursor: str | None, limit: int) -> Page[T]:
    end = (start := int(cursor or 0)) + limit
    return Page(everything[start:end], str(end) if end < len(everything) else None)
