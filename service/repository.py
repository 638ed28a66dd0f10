"""Loads matches from the log, now or as they were, and keeps the busy ones in memory."""

from collections.abc import Mapping, Sequence
from typing import Any

from msgspec import Struct

from touchline.domain.games import rules_for
from touchline.domain.match.events import MatchCreated
from touchline.domain.match.record import Envelope, Record
from touchline.service.access.keys import Keys
from touchline.service.access.tokens import is_well_formed_id
from touchline.service.packs import Packs
from touchline.service.refusals import NotFound
from touchline.service.store.cache import Cache
from touchline.service.store.entries import keys_stream, match_stream
from touchline.service.store.log import Log

CACHED_MATCHES = 4_000
IDLE_SECONDS = 300
FINISHED_SECONDS = 10
"""How long a match stays in memory after its last use."""

_RECENT = 64


class Stored(Struct, frozen=True):
    """A match and its credentials. Its `recent` events spare live followers a read."""

    record: Record
    keys: Keys
    recent: Sequence[Envelope[Any]] = ()

    @classmethod
    def after(cls, record: Record, keys: Keys, envelopes: Sequence[Envelope[Any]]) -> "Stored":
        return cls(record, keys, envelopes[-_RECENT:])

    @property
    def versions(self) -> Mapping[str, int]:
        return {
            match_stream(self.record.id): self.record.version,
            keys_stream(self.record.id): self.keys.version,
        }


class Repository:
    def __init__(self, log: Log, packs: Packs) -> None:
        self._log, self._packs = log, packs
        self.cache: Cache[Stored] = Cache(self._load, CACHED_MATCHES)

    async def get(self, match_id: str) -> Stored:
        return await self.cache.get(match_id)

    async def reaching(self, match_id: str, version: int) -> Stored:
        """The match at this version or later. A retry can learn of a commit before the follower does."""
        slot = self.cache.slot(match_id)
        if (stored := slot.current()) and stored.record.version >= version:
            return stored
        slot.announce(match_stream(match_id), version)
        return await self.cache.get(match_id)

    async def events(self, stored: Stored, after: int = 0, limit: int | None = None) -> list[Envelope[Any]]:
        """Unredacted, and none beyond the given state of the match."""
        remaining = stored.record.version - after
        count = remaining if limit is None else min(limit, remaining)
        if count <= 0:
            return []
        if remaining <= len(stored.recent):
            return list(stored.recent[-remaining:][:count])
        entries = await self._log.read(match_stream(stored.record.id), after=after, limit=count)
        return [entry.payload for entry in entries]

    async def record_at(self, stored: Stored, seq: int) -> Record:
        record = stored.record
        if seq == record.version:
            return record
        history = await self.events(stored, limit=seq)
        return await self._log.run(
            lambda: Record.fold(record.id, record.match.rules, record.match.pack, history)
        )

    def sweep(self) -> None:
        self.cache.sweep(lambda stored: FINISHED_SECONDS if stored.record.match.result else IDLE_SECONDS)

    async def _load(self, match_id: str, older: Stored | None) -> Stored:
        if not is_well_formed_id(match_id):
            raise _no_such_match()
        keys, version = (older.keys, older.record.version) if older else (Keys(), 0)

        def read() -> tuple[list[Envelope[Any]], Keys]:
            history = [entry.payload for entry in self._log.entries(match_stream(match_id), after=version)]
            return history, keys.follow(
                e.payload for e in self._log.entries(keys_stream(match_id), after=keys.version)
            )

        history, new_keys = await self._log.run(read)
        if older:
            return Stored.after(older.record.follow(history), new_keys, history or older.recent)
        if not history:
            raise _no_such_match()
        created: MatchCreated = history[0].event
        rules, pack = rules_for(created.ruleset, created.rules_version), await self._packs.get(created.pack)
        return Stored(await self._log.run(lambda: Record.fold(match_id, rules, pack, history)), new_keys)


def _no_such_match() -> NotFound:
    return NotFound("match_not_found", "There is no match with that id.")
