"""Kinds of stream, and how their events become documents. A topic outlives any move of a Python module."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import Any, Generic, TypeVar

import msgspec
from prometheus_client import Gauge

from touchline.service.store.entries import Entries, Unreadable, kind_of

S = TypeVar("S")
E = TypeVar("E")

Lookup = Callable[["StreamKind[Any, Any]", str], Any]
"""Gives another stream's state after its first event, which can never change."""

_encode = msgspec.json.Encoder(order="sorted").encode


class StreamKind(Generic[S, E]):
    """An aggregate as it is stored: the types of its events `E`, and how they fold into its state `S`.

    A topic is `kind:Event.v1`. The streams of a kind that is `often_empty` are cached even while they are.
    """

    def __init__(
        self,
        name: str,
        events: Sequence[type],
        evolve: Callable[[S | None, E], S] | None = None,
        *,
        cached: int = 10_000,
        often_empty: bool = False,
        gauge: Gauge | None = None,
    ) -> None:
        self.name, self.evolve, self.cached, self.often_empty = name, evolve, cached, often_empty
        self.gauge = gauge
        """Shows how many of them are in memory."""
        self.topic_of = {event: f"{name}:{event.__name__}.v{self.version(event)}" for event in events}
        self.types = {topic: event for event, topic in self.topic_of.items()}

    def stream(self, id: str) -> str:
        return f"{self.name}:{id}"

    def topics(self, *events: type) -> tuple[str, ...]:
        """What to follow, to get these types of event."""
        return tuple(self.topic_of[event] for event in events)

    def version(self, event: type) -> int:
        return 1

    def fold(self, id: str, state: S | None, events: Sequence[E], lookup: Lookup) -> S | None:
        """Before its first event, a stream's state is None."""
        if self.evolve is None:
            raise NotImplementedError("Give the kind an `evolve`, or a `fold` of its own.")
        for event in events:
            state = self.evolve(state, event)
        return state

    def lifetime(self, state: S) -> float:
        """Seconds for which it stays in memory after its last use."""
        return 300

    def hash_key(self, state: S) -> bytes:
        """The key of its events' running hash, if they have one. With it the store keeps fewer receipts."""
        return b""

    def encode(self, event: E) -> tuple[str, bytes]:
        return self.topic_of[type(event)], _encode(event)

    def decode(self, topic: str, document: bytes) -> E:
        return msgspec.json.decode(document, type=self.types[topic])


class StreamKinds:
    """The store's codec, which hands each event or document to its stream's kind."""

    def __init__(self, kinds: Sequence[StreamKind[Any, Any]]) -> None:
        check_unique("kind of stream", (kind.name for kind in kinds))
        self.by_name = {kind.name: kind for kind in kinds}

    def encode(self, stream: str, events: Sequence[Any]) -> Entries:
        return list(map(self.by_name[kind_of(stream)].encode, events))

    def decode(self, stream: str, version: int, topic: str, document: bytes) -> Any:
        try:
            return self.by_name[kind_of(stream)].decode(topic, document)
        except Exception as error:
            return unreadable(version, topic, error)


def unreadable(version: int, topic: str, error: Exception) -> Unreadable:
    cause = "this Touchline knows no such event" if isinstance(error, KeyError) else error
    return Unreadable(f"entry {version} ({topic}) cannot be read: {cause}")


def check_unique(what: str, names: Iterable[Hashable]) -> None:
    seen = set()
    for name in names:
        if name in seen:
            raise ValueError(f"The {what} {name!r} is registered twice.")
        seen.add(name)
