"""A match in the store, and the ruling on its rating. An entry is the very envelope that an export holds."""

from collections.abc import Iterable, Sequence
from typing import Any

import msgspec
from msgspec.structs import replace

from touchline.domain.audit.upcasting import (
    ENVELOPES,
    UPCASTS,
    RawEnvelope,
    current_version,
    edition_of,
    read_envelope,
)
from touchline.domain.games import EVENT_TYPES, AnyEvent, rules_for
from touchline.domain.match.model.canonical import canonical
from touchline.domain.match.model.secrecy import known
from touchline.domain.match.rules.record import Envelope, MatchRecord
from touchline.domain.rating.judging import (
    MatchJudged,
    Unrated,
    unrated_by_seats,
    unrated_by_terms,
)
from touchline.service import metrics
from touchline.service.ids import is_well_formed_id
from touchline.service.kernel.repository import Repository
from touchline.service.kernel.streams import Lookup, StreamKind
from touchline.service.kernel.transactions import Transaction
from touchline.service.packs.streams import PACK, built_in
from touchline.service.refusals import NotFound

FINISHED_SECONDS = 10
"""How long a finished match stays in memory after its last use."""
COPIED = "copied:"
"""Begins the topic of an event that happened elsewhere: in an imported match, or in a fork's parent."""


class _Copied(Envelope[AnyEvent], frozen=True):
    """An envelope that was stored as a copy."""


_COPIES = msgspec.json.Decoder(_Copied)


class _MatchKind(StreamKind[MatchRecord, Envelope[Any]]):
    def version(self, event: type) -> int:
        return current_version(event)

    def topics(self, *events: type) -> tuple[str, ...]:
        names = {event.__name__ for event in events}
        return (
            *super().topics(*events),
            *(f"{self.name}:{name}.v{version}" for name, version in UPCASTS if name in names),
        )

    def fold(
        self, id: str, state: MatchRecord | None, events: Sequence[Envelope[Any]], lookup: Lookup
    ) -> MatchRecord:
        if state:
            return state.follow(events)
        created = events[0].event
        pack = built_in(created.pack) or lookup(PACK, created.pack)
        record = MatchRecord.fold(id, rules_for(created.ruleset, created.rules_version), pack, events)
        ends_in_a_copy = isinstance(events[-1], (_Copied, RawEnvelope)) and record.match.result is not None
        return replace(record, imported=ends_in_a_copy)

    def lifetime(self, state: MatchRecord) -> float:
        return FINISHED_SECONDS if state.match.result else super().lifetime(state)

    def hash_key(self, state: MatchRecord) -> bytes:
        return bytes.fromhex(known(state.match.opening.seed))

    def encode(self, event: Envelope[Any]) -> tuple[str, bytes]:
        if type(event) is RawEnvelope:
            name, version = edition_of(msgspec.json.decode(event.document)["event"])
            return f"{COPIED}{self.name}:{name}.v{version}", event.document
        return self.topic_of[type(event.event)], canonical(event)

    def decode(self, topic: str, document: bytes) -> Envelope[Any]:
        if topic in self.types:
            return ENVELOPES.decode(document)
        if topic.removeprefix(COPIED) in self.types:
            return _COPIES.decode(document)
        return read_envelope(msgspec.json.decode(document))


MATCH = _MatchKind("match", EVENT_TYPES, cached=4_000, gauge=metrics.CACHED_MATCHES)


def with_copies(topics: Iterable[str]) -> list[str]:
    return [prefix + topic for topic in topics for prefix in ("", COPIED)]


async def get_match(repository: Repository, id: str) -> MatchRecord:
    return _found(await repository.get(MATCH, id) if is_well_formed_id(id) else None)


async def lock_match(transaction: Transaction, id: str) -> MatchRecord:
    return _found(await transaction.load(MATCH, id, lock=True) if is_well_formed_id(id) else None)


def _found(record: MatchRecord | None) -> MatchRecord:
    if record is None:
        raise NotFound("match_not_found", "There is no match with that id.")
    return record


RULING = StreamKind[MatchJudged, MatchJudged](
    "ruling", [MatchJudged], lambda _, ruling: ruling, often_empty=True
)
"""By the match's id. A match that its terms or seats make unrated needs none."""


def unrated_from_the_start(record: MatchRecord) -> Unrated | None:
    match = record.match
    copied = record.imported or bool(match.ancestors)
    return unrated_by_terms(match.created, copied=copied) or unrated_by_seats(match.seats)
