"""The rows of the log. A stream is named `kind:id`, and each place in it takes one entry."""

from typing import Generic, TypeVar

from msgspec import Struct

E = TypeVar("E", covariant=True)


class Entry(Struct, Generic[E], frozen=True):
    """An event, under eventsourcing's names for its stream and its place there."""

    originator_id: str
    originator_version: int
    event: E


class Logged(Struct, Generic[E], frozen=True):
    """An entry at its position in the whole log. Positions rise in commit order, and may have gaps."""

    position: int
    stream: str
    version: int
    topic: str
    event: E

    @property
    def id(self) -> str:
        return self.stream.partition(":")[2]


class Unreadable(Struct, frozen=True):
    """Stands for the event of a row that is damaged, or of a kind that this Touchline does not know."""

    reason: str
