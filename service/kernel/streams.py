"""Kinds of stream, and how their events become rows. A topic outlives any move of a Python module."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import Any, Generic, TypeVar

import msgspec
from eventsourcing.persistence import Mapper, StoredEvent
from msgspec import Struct

from touchline.service.store.entries import Entry, Unreadable

S = TypeVar("S")
E = TypeVar("E")

Lookup = Callable[["StreamKind[Any, Any]", str], Any]
"""Gives another stream's state after its first event, which can never change."""

_encode = msgspec.json.Encoder(order="sorted").encode


class StreamKind(Generic[S, E]):
    """An aggregate as it is stored: the types of its events `E`, and how they fold into its state `S`.

    A topic is `kind:Event.v1`. The `bare` events were first stored without their kind, and so still are.
    The streams of a kind that is `often_empty` are worth caching even while they are.
    """

    def __init__(
        self,
        name: str,
        events: Sequence[type],
        evolve: Callable[[S | None, E], S] | None = None,
        *,
        bare: Sequence[type] = (),
        cached: int = 10_000,
        often_empty: bool = False,
    ) -> None:
        self.name, self.evolve, self.cached, self.often_empty = name, evolve, cached, often_empty
        self.topic_of = {
            e: f"{'' if e in bare else f'{name}:'}{e.__name__}.v{self.version(e)}" for e in events
        }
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

    def encode(self, event: E) -> tuple[str, bytes]:
        return self.topic_of[type(event)], _encode(event)

    def decode(self, topic: str, row: bytes) -> E:
        return msgspec.json.decode(row, type=self.types[topic])


class _Row(Struct, frozen=True, gc=False):
    """A StoredEvent, whose frozen dataclass would take longer to make than the event does to encode."""

    originator_id: str
    originator_version: int
    topic: str
    state: bytes


class StreamMapper(Mapper[str]):
    """Hands each row to its stream's kind. No row can make it fail, so none can stall a reader of the log."""

    def __init__(self, kinds: Sequence[StreamKind[Any, Any]]) -> None:
        check_unique("kind of stream", (kind.name for kind in kinds))
        check_unique("topic", (topic for kind in kinds for topic in kind.topic_of.values()))
        self.kinds = {kind.name: kind for kind in kinds}

    def to_stored_event(self, domain_event: Any) -> Any:
        stream = domain_event.originator_id
        topic, row = self.kinds[stream.partition(":")[0]].encode(domain_event.event)
        return _Row(stream, domain_event.originator_version, topic, row)

    def to_domain_event(self, stored_event: StoredEvent) -> Any:
        stream, version, topic = (
            stored_event.originator_id,
            stored_event.originator_version,
            stored_event.topic,
        )
        try:
            event = self.kinds[str(stream).partition(":")[0]].decode(topic, stored_event.state)
        except Exception as error:
            cause = "this Touchline knows no such event" if isinstance(error, KeyError) else error
            event = Unreadable(f"entry {version} ({topic}) cannot be read: {cause}")
        return Entry(str(stream), version, event)


def check_unique(what: str, names: Iterable[Hashable]) -> None:
    seen = set()
    for name in names:
        if name in seen:
            raise ValueError(f"The {what} {name!r} is registered twice.")
        seen.add(name)
