"""The two sides, and anything that each of them has one of."""

from collections.abc import Callable
from enum import StrEnum
from functools import cached_property
from typing import Generic, TypeVar

from msgspec import Struct

T = TypeVar("T")
U = TypeVar("U")


class Side(StrEnum):
    HOME = "home"
    AWAY = "away"

    @cached_property
    def opponent(self) -> "Side":
        return AWAY if self is HOME else HOME


HOME = Side.HOME
AWAY = Side.AWAY
SIDES = (HOME, AWAY)


class Pair(Struct, Generic[T], frozen=True, forbid_unknown_fields=True):
    """One for each side."""

    home: T
    away: T

    def __getitem__(self, side: Side) -> T:
        if side is HOME:
            return self.home
        # A user's program may say `score["home"]`.
        return self.away if side is AWAY else self[Side(side)]

    def put(self, side: Side, value: T) -> "Pair[T]":
        return Pair(value, self.away) if side is HOME else Pair(self.home, value)

    def map(self, change: Callable[[T], U]) -> "Pair[U]":
        return Pair(change(self.home), change(self.away))


def each_side(make: Callable[[Side], T]) -> Pair[T]:
    return Pair(make(HOME), make(AWAY))
