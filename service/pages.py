"""The shape of every list."""

from collections.abc import Mapping
from typing import Any, Generic, Protocol, TypeVar

from msgspec import Struct

from touchline.service.kernel.projections import Projector
from touchline.service.kernel.tables import Table


class Positioned(Protocol):
    @property
    def position(self) -> int: ...


T = TypeVar("T")
R = TypeVar("R", bound=Positioned)


class Page(Struct, Generic[T], frozen=True):
    """Part of a list. Pass `next` as `cursor` for the rest; it is null at the end."""

    items: list[T]
    next: str | None


def page_of(everything: list[T], cursor: str | None, limit: int) -> Page[T]:
    end = (start := int(cursor or 0)) + limit
    return Page(everything[start:end], str(end) if end < len(everything) else None)


async def newest_first(
    projector: Projector, table: Table[R], filters: Mapping[str, Any], cursor: str | None, limit: int
) -> Page[R]:
    """`filters` are clauses of SQL, each with the value for all of its `?`s, or None to leave it out."""
    filters = {**filters, "position < ?": cursor and int(cursor)}
    given = {clause: value for clause, value in filters.items() if value is not None}
    values = [value for clause, value in given.items() for _ in range(clause.count("?"))]
    clauses = f"{' AND '.join(given)} ORDER BY position DESC LIMIT ?"
    found = await projector.select(table, clauses, *values, limit + 1)
    return Page(found[:limit], str(found[limit - 1].position) if len(found) > limit else None)
