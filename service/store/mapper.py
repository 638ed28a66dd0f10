"""Entries to stored rows and back. Topics such as `GoalScored.v1` outlive any move of a Python module."""

from collections.abc import Iterable
from typing import Any

import msgspec
from eventsourcing.persistence import Mapper, StoredEvent

from touchline.domain.games import EVENT_TYPES, AnyEvent
from touchline.domain.match.canonical import canonical
from touchline.domain.match.record import Envelope
from touchline.service.store.entries import SIDE_EVENTS, Entry

_COPIED = "copied:"

TOPICS: dict[type, str] = {kind: f"{kind.__name__}.v1" for kind in (*EVENT_TYPES, *SIDE_EVENTS)}

_envelopes = msgspec.json.Decoder(Envelope[AnyEvent])
_DECODERS: dict[str, msgspec.json.Decoder[Any]] = {
    **{TOPICS[kind]: _envelopes for kind in EVENT_TYPES},
    **{TOPICS[kind]: msgspec.json.Decoder(kind) for kind in SIDE_EVENTS},
}


def topics_of(kinds: Iterable[type], *, copies: bool) -> tuple[str, ...]:
    topics = tuple(TOPICS[kind] for kind in kinds)
    return (*topics, *(_COPIED + topic for topic in topics)) if copies else topics


class EntryMapper(Mapper[str]):
    """A row's state is canonical JSON: for a match's event, the very envelope that an export holds."""

    def __init__(self) -> None:
        """It needs none of the base class's transcoder, compressor and cipher."""

    def to_stored_event(self, domain_event: Any) -> StoredEvent:
        entry: Entry = domain_event
        payload = entry.payload
        topic = TOPICS[type(payload.event if isinstance(payload, Envelope) else payload)]
        topic = _COPIED + topic if entry.copied else topic
        return StoredEvent(entry.originator_id, entry.originator_version, topic, canonical(payload))

    def to_domain_event(self, stored_event: StoredEvent) -> Any:
        topic = stored_event.topic.removeprefix(_COPIED)
        payload = _DECODERS[topic].decode(stored_event.state)
        stream, version = str(stored_event.originator_id), stored_event.originator_version
        return Entry(stream, version, payload, copied=topic != stored_event.topic)
