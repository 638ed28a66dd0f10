"""Whole matches: out of the store, into it, and onward from one of their decisions."""

from collections.abc import Awaitable, Callable
from enum import Enum, auto
from typing import TypeVar

import msgspec
from msgspec import Struct

from touchline.domain.audit.export import Export, check_finished, write_export
from touchline.domain.audit.forking import Fork, Parent
from touchline.domain.audit.signing import Keys, MatchStatement
from touchline.domain.audit.upcasting import Verbatim
from touchline.domain.audit.verdict import Verification
from touchline.domain.audit.verification import verify
from touchline.domain.match.model.refusals import NotNow
from touchline.domain.match.rules.opening import Setup
from touchline.domain.match.rules.record import Record
from touchline.service.audit.provenance import Provenance
from touchline.service.kernel.core import Kernel
from touchline.service.kernel.idempotency import Retries
from touchline.service.kernel.transactions import Transaction
from touchline.service.matches.answers import Created
from touchline.service.matches.callers import Caller
from touchline.service.matches.challenges import with_accounts
from touchline.service.matches.playing import Matches, Outcome, begin
from touchline.service.matches.stream import MATCH, get_match
from touchline.service.packs.use_cases import include
from touchline.service.signing.notary import Notary
from touchline.service.signing.stream import SIGNATURE, SignatureKept
from touchline.service.tokens import new_id

T = TypeVar("T")
AccessCheck = Callable[[T, Caller], Awaitable[None]]
"""Raises unless the caller may have a log as it was written, with every name in it."""


class Arrival(Enum):
    IMPORTED = auto()
    ALREADY_HERE = auto()
    INVALID = auto()
    ID_TAKEN = auto()
    """The store has a different match under the same id."""


class SignedReceipt(Struct, frozen=True):
    """A compact JWS over `match`, `seq`, `receipt` and `commitment`. /.well-known/jwks.json has its key."""

    jws: str


class Archive:
    def __init__(
        self,
        kernel: Kernel,
        matches: Matches,
        notary: Notary,
        provenance: Provenance,
        check_access: AccessCheck[Record],
    ) -> None:
        self._kernel, self._matches, self._notary = kernel, matches, notary
        self._provenance, self._check_access = provenance, check_access

    async def signed_receipt(self, match_id: str, caller: Caller, at: int | None) -> SignedReceipt:
        record = await get_match(self._kernel.repository, match_id)
        caller.viewing(record)
        if record.imported:
            raise NotNow(
                "match_imported", "This match was played elsewhere, so this host cannot sign for it."
            )
        seq = record.within(at)
        [envelope] = await self._kernel.repository.events(MATCH, match_id, seq - 1, seq)
        return SignedReceipt(await self._sign(record, seq, envelope.receipt))

    async def export(self, match_id: str, caller: Caller) -> bytes:
        record = await get_match(self._kernel.repository, match_id)
        caller.viewing(record)
        check_finished(record, "exported")
        await self._check_access(record, caller)
        return await self.unmasked_export(match_id)

    async def unmasked_export(self, match_id: str, *, signed: bool = True) -> bytes:
        """For a caller who is known to be entitled to it."""
        record = await get_match(self._kernel.repository, match_id)
        signature = None
        if record.imported:
            signature = await self._kernel.repository.get(SIGNATURE, match_id)
        elif signed:
            signature = await self._sign(record, record.version, record.receipt)
        return write_export(record, await self._kernel.repository.documents(MATCH, match_id), signature)

    async def fork(
        self,
        match_id: str,
        at: int,
        setup: Setup,
        caller: Caller,
        retries: Retries = (),
        *,
        nearest: bool = False,
    ) -> Created:
        """With `nearest`, any event will do for `at`, and the fork is at the decision that led to it."""
        record = await get_match(self._kernel.repository, match_id)

        def branch(rows: list[bytes], setup: Setup) -> Fork:
            parent = Parent(record, [msgspec.json.decode(row) for row in rows])
            return parent.fork(parent.nearest(at) if nearest else at, new_id(), setup, self._kernel.now())

        async def decide(transaction: Transaction) -> Outcome:
            check_finished(record, "forked")
            await self._check_access(record, caller)
            rows, terms = (
                await self._kernel.repository.documents(MATCH, match_id),
                await with_accounts(transaction, setup, caller.manager),
            )
            fork = await self._matches.whole_matches.run(lambda: branch(rows, terms))
            return await begin(transaction, fork.record, [*fork.copied, *fork.own], caller)

        return await self._matches.created(await self._kernel.transactions.run(decide, retries, Outcome))

    async def take_in(self, export: Export, keys: Keys | None = None) -> tuple[Verification, Arrival]:
        """Verifies the export on the event loop, and stores all of it or nothing."""
        verdict = await self._provenance.check(verify(export, None, keys))
        if not verdict.valid:
            return verdict, Arrival.INVALID
        match_id, envelopes = export.header.match, [Verbatim.of(written) for written in export.log]

        async def decide(transaction: Transaction) -> Arrival:
            if not await transaction.load(MATCH, match_id):
                transaction.append(MATCH, match_id, *envelopes)
                if export.header.signature:
                    transaction.append(SIGNATURE, match_id, SignatureKept(export.header.signature))
                return Arrival.IMPORTED
            same = await self._kernel.repository.documents(MATCH, match_id) == [
                envelope.document for envelope in envelopes
            ]
            return Arrival.ALREADY_HERE if same else Arrival.ID_TAKEN

        await self._kernel.transactions.run(lambda transaction: include(transaction, export.pack()))
        return verdict, await self._kernel.transactions.run(decide)

    async def _sign(self, record: Record, seq: int, receipt: str) -> str:
        return await self._notary.sign(
            MatchStatement(record.id, seq, receipt, record.match.opening.commitment)
        )
