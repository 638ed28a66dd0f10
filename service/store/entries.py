"""What goes into the log, and what comes out. A stream is named `kind:id`, and counts its entries from 1."""

from collections.abc import Sequence
from typing import Any, Generic, Protocol, TypeVar

from msgspec import Struct

E = TypeVar("E", covariant=True)

Entries = list[tuple[str, bytes]]
"""Events as they are stored: each a topic and a document."""


class Append(Struct, frozen=True):
    """Events that follow version `after` of a stream. `key` is that of their running hash, if any."""

    stream: str
    after: int
    events: Sequence[Any]
    key: bytes = b""


class Logged(Struct, Generic[E], frozen=True):
    """An event at its position in the whole log. Positions rise in commit order."""

    position: int
    stream: str
    version: int
    topic: str
    event: E

    @property
    def id(self) -> str:
        return self.stream.partition(":")[2]


class Unreadable(Struct, frozen=True):
    """Stands for events that are damaged, or of a kind that this Touchline does not know."""

    reason: str


class Batch(Struct, frozen=True):
    """All that is of interest from some position `until` another."""

    items: list[Logged[Any]]
    until: int


class Codec(Protocol):
    """Turns a stream's events into topics and documents, and back."""

    def encode(self, stream: str, events: Sequence[Any]) -> Entries: ...

    def decode(self, stream: str, version: int, topic: str, document: bytes) -> Any:
        """Gives Unreadable rather than fail, so that no entry can stall a reader of the log."""


def kind_of(stream: str) -> str:
    return stream.partition(":")[0]


def kinds_in(topics: Sequence[str]) -> frozenset[str]:
    """A topic ends with `kind:Event.v1`."""
    return frozenset(topic.split(":")[-2] for topic in topics)
