"""Exporting matches and competitions, and signing receipts."""

from collections.abc import AsyncIterator

from msgspec import Struct

from touchline.domain.audit.export import check_finished, write_export
from touchline.domain.audit.signing import MatchStatement
from touchline.domain.competition.audit.export import statement_of, write_header
from touchline.domain.match.rules.record import MatchRecord
from touchline.domain.refusals import NotNow
from touchline.service.audit.masked_logs import MaskedLogs
from touchline.service.competitions.streams import COMPETITION, find_competition, secret_of
from touchline.service.identity.caller import Caller
from touchline.service.kernel.core import Kernel
from touchline.service.matches.streams import MATCH, get_match
from touchline.service.packs.queries import PackQueries
from touchline.service.signing.signer import Signer
from touchline.service.signing.streams import SIGNATURE


class SignedReceipt(Struct, frozen=True):
    """A compact JWS over `match`, `seq`, `receipt` and `commitment`. /.well-known/jwks.json has its key."""

    jws: str


class AuditQueries:
    def __init__(self, kernel: Kernel, packs: PackQueries, signer: Signer, masked_logs: MaskedLogs) -> None:
        self._repository, self._packs = kernel.repository, packs
        self._signer, self._masked_logs = signer, masked_logs

    async def signed_receipt(self, match_id: str, caller: Caller, at: int | None) -> SignedReceipt:
        record = await get_match(self._repository, match_id)
        caller.viewing(record)
        if record.imported:
            raise NotNow(
                "match_imported", "This match was played elsewhere, so this host cannot sign for it."
            )
        seq = record.within(at)
        [envelope] = await self._repository.events(MATCH, match_id, seq - 1, seq)
        return SignedReceipt(await self._sign(record, seq, envelope.receipt))

    async def export(self, match_id: str, caller: Caller) -> bytes:
        record = await get_match(self._repository, match_id)
        caller.viewing(record)
        check_finished(record, "exported")
        await self._masked_logs.check_match(record, caller)
        return await self.unmasked_export(match_id)

    async def unmasked_export(self, match_id: str, *, signed: bool = True) -> bytes:
        """Exports a match, for a caller who is known to be entitled to every name in it."""
        record = await get_match(self._repository, match_id)
        signature = None
        if record.imported:
            signature = await self._repository.get(SIGNATURE, match_id)
        elif signed:
            signature = await self._sign(record, record.version, record.receipt)
        return write_export(record, await self._repository.documents(MATCH, match_id), signature)

    async def export_competition(self, id: str, caller: Caller) -> AsyncIterator[bytes]:
        """Exports a competition, holding one match at a time. Any refusal comes before it begins."""
        competition = await find_competition(self._repository.get, id)
        await self._masked_logs.check_competition(competition, caller)
        pack = await self._packs.get(competition.terms.pack)
        statement = statement_of(competition, await secret_of(self._repository.get, id))
        header = write_header(competition, statement.secret, pack, await self._signer.sign(statement))
        rows = await self._repository.documents(COMPETITION, id)

        async def parts() -> AsyncIterator[bytes]:
            yield header + b"\n".join([*rows[: competition.version], b""])
            for match in competition.finished_matches:
                yield await self.unmasked_export(match)

        return parts()

    async def _sign(self, record: MatchRecord, seq: int, receipt: str) -> str:
        return await self._signer.sign(
            MatchStatement(record.id, seq, receipt, record.match.opening.commitment)
        )
