"""Entries to stored rows and back. Topics such as `GoalScored.v1` outlive any move of a Python module."""

from collections.abc import Iterable
from typing import Any

import msgspec
from eventsourcing.persistence import Mapper, StoredEvent

from touchline.domain.audit.upcasting import (
    ENVELOPES,
    UPCASTS,
    Verbatim,
    current_version,
    edition_of,
    read_envelope,
)
from touchline.domain.games import EVENT_TYPES
from touchline.domain.match.canonical import canonical
from touchline.domain.match.record import Envelope
from touchline.service.store.entries import SIDE_EVENTS, Entry

_COPIED = "copied:"


def _topic(name: str, version: int) -> str:
    return f"{name}.v{version}"


TOPICS: dict[type, str] = {
    kind: _topic(kind.__name__, current_version(kind)) for kind in (*EVENT_TYPES, *SIDE_EVENTS)
}

_DECODERS: dict[str, msgspec.json.Decoder[Any]] = {
    **{TOPICS[kind]: ENVELOPES for kind in EVENT_TYPES},
    **{TOPICS[kind]: msgspec.json.Decoder(kind) for kind in SIDE_EVENTS},
}


def topics_of(kinds: Iterable[type], *, copies: bool) -> tuple[str, ...]:
    """The topics of these kinds of event, in every version."""
    topics = tuple(topic for kind in kinds for topic in (TOPICS[kind], *_older_topics(kind)))
    return (*topics, *(_COPIED + topic for topic in topics)) if copies else topics


def _older_topics(kind: type) -> list[str]:
    return [_topic(name, version) for name, version in UPCASTS if name == kind.__name__]


class EntryMapper(Mapper[str]):
    """A row's state is canonical JSON: for a match's event, the very envelope that an export holds."""

    def __init__(self) -> None:
        """It needs none of the base class's transcoder, compressor and cipher."""

    def to_stored_event(self, domain_event: Any) -> StoredEvent:
        entry: Entry = domain_event
        payload = entry.payload
        if isinstance(payload, Verbatim):
            state = payload.document
            topic = _topic(*edition_of(msgspec.json.decode(state)["event"]))
        else:
            state = canonical(payload)
            topic = TOPICS[type(payload.event if isinstance(payload, Envelope) else payload)]
        topic = _COPIED + topic if entry.copied else topic
        return StoredEvent(entry.originator_id, entry.originator_version, topic, state)

    def to_domain_event(self, stored_event: StoredEvent) -> Any:
        topic = stored_event.topic.removeprefix(_COPIED)
        decoder, state = _DECODERS.get(topic), stored_event.state
        payload = decoder.decode(state) if decoder else read_envelope(msgspec.json.decode(state))
        stream, version = str(stored_event.originator_id), stored_event.originator_version
        return Entry(stream, version, payload, copied=topic != stored_event.topic)
