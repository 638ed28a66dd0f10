"""Caching by an object's identity."""

from typing import Generic, TypeVar

T = TypeVar("T")


class Same(Generic[T]):
    """Makes an immutable `thing` a cache's key by its identity. By its value, that would cost too much."""

    __slots__ = ("thing",)

    def __init__(self, thing: T) -> None:
        self.thing = thing

    def __hash__(self) -> int:
        return id(self.thing)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Same) and other.thing is self.thing
