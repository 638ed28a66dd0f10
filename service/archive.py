"""Whole matches, out of the store and into it."""

from contextlib import suppress
from enum import Enum, auto

from touchline.domain.audit.export import Export, check_finished, write_export
from touchline.domain.audit.upcasting import Verbatim
from touchline.domain.audit.verdict import Mismatch
from touchline.domain.audit.verification import verify
from touchline.domain.match.record import Record
from touchline.service.packs import Packs
from touchline.service.store.committer import Committer, Conflict
from touchline.service.store.entries import match_entries, match_stream
from touchline.service.store.log import Log


class Arrival(Enum):
    IMPORTED = auto()
    ALREADY_HERE = auto()
    ID_TAKEN = auto()
    """The store has a different match under the same id."""


class Archive:
    def __init__(self, log: Log, packs: Packs, committer: Committer) -> None:
        self._log, self._packs, self._committer = log, packs, committer

    async def export(self, record: Record) -> bytes:
        check_finished(record, "exported")
        return write_export(record, await self.as_written(record.id))

    async def as_written(self, match_id: str) -> list[bytes]:
        """The match's envelopes as they are stored: neither redacted nor upcast."""
        rows = await self._log.run(lambda: self._log.database.recorder.select_events(match_stream(match_id)))
        return [row.state for row in rows]

    async def take_in(self, export: Export) -> Arrival | Mismatch:
        """Verifies the export on the event loop, and stores all of it or nothing."""
        if mismatch := verify(export).first_mismatch:
            return mismatch
        match_id, envelopes = export.header.match, [Verbatim.of(written) for written in export.log]
        if not (stored := await self.as_written(match_id)):
            await self._packs.store(export.pack())
            with suppress(Conflict):
                await self._committer.commit(match_entries(match_id, [*envelopes], copied=True))
                return Arrival.IMPORTED
            stored = await self.as_written(match_id)
        same = stored == [envelope.document for envelope in envelopes]
        return Arrival.ALREADY_HERE if same else Arrival.ID_TAKEN
