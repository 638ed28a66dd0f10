"""Events as they were first written, and how an old shape is read as today's.

What was hashed is never rewritten: stores, exports and forks keep it, and it is upcast on each reading.
"""

from collections.abc import Callable
from typing import Any

import msgspec

from touchline.domain.games import AnyEvent
from touchline.domain.match.model.canonical import canonical
from touchline.domain.match.model.secrecy import Viewer
from touchline.domain.match.rules.record import Envelope

Document = dict[str, Any]
"""A JSON object, parsed and no more."""

VERSION = "event_version"
"""The field in which an event gives its version, once it has had more than one."""

UPCASTS: dict[tuple[str, int], Callable[[Document], Document]] = {}
"""By type and version, the step that turns an event into the next version. See docs/architecture.md."""

ENVELOPES = msgspec.json.Decoder(Envelope[AnyEvent])


class RawEnvelope(Envelope[Any], frozen=True):
    """An envelope in today's shape, with the `document` that its receipt covers."""

    document: bytes

    @classmethod
    def of(cls, written: Document) -> "RawEnvelope":
        envelope = read_envelope(written)
        return cls(envelope.seq, envelope.time, envelope.event, envelope.receipt, canonical(written))

    def size(self) -> int:
        return len(self.document) + 1

    def seen_by(self, viewer: Viewer) -> Envelope[Any]:
        """The `document` is never shown, since nothing in it is redacted."""
        return Envelope(self.seq, self.time, self.event, self.receipt).seen_by(viewer)


def read_envelope(written: Document) -> Envelope[Any]:
    """Raises msgspec.ValidationError."""
    event = written.get("event")
    while isinstance(event, dict) and (step := UPCASTS.get(edition_of(event))):
        event = step(event)
        written = written | {"event": event}
    # Quicker than `msgspec.convert`, which looks this large union up again on every call.
    return ENVELOPES.decode(msgspec.json.encode(written))


def edition_of(event: Document) -> tuple[str, int]:
    """The event's type and version."""
    version = event.get(VERSION, 1)
    return str(event.get("type")), version if isinstance(version, int) else 1


def current_version(kind: type) -> int:
    return max((version + 1 for name, version in UPCASTS if name == kind.__name__), default=1)
