"""Importing a match, and forking one."""

from enum import Enum, auto

import msgspec

from touchline.domain.audit.export import Export, check_finished
from touchline.domain.audit.forking import Fork, Parent
from touchline.domain.audit.signing import Keys
from touchline.domain.audit.upcasting import RawEnvelope
from touchline.domain.audit.verdict import Verification
from touchline.domain.audit.verification import verify
from touchline.domain.match.rules.opening import Setup
from touchline.service.audit.masked_logs import MaskedLogs
from touchline.service.audit.provenance import Provenance
from touchline.service.identity.caller import Caller
from touchline.service.ids import new_id
from touchline.service.kernel.core import Kernel
from touchline.service.kernel.transactions import Transaction
from touchline.service.matches.challenges import with_accounts
from touchline.service.matches.commands import MatchCommands, Outcome, begin
from touchline.service.matches.streams import MATCH, get_match
from touchline.service.matches.views import Created
from touchline.service.packs.commands import include
from touchline.service.signing.streams import SIGNATURE, SignatureKept


class Arrival(Enum):
    IMPORTED = auto()
    ALREADY_HERE = auto()
    INVALID = auto()
    ID_TAKEN = auto()
    """The store has a different match under the same id."""


class AuditCommands:
    def __init__(
        self, kernel: Kernel, matches: MatchCommands, provenance: Provenance, masked_logs: MaskedLogs
    ) -> None:
        self._kernel, self._matches = kernel, matches
        self._provenance, self._masked_logs = provenance, masked_logs

    async def fork(
        self,
        match_id: str,
        at: int,
        setup: Setup,
        caller: Caller,
        *,
        nearest: bool = False,
    ) -> Created:
        """Plays on from a decision. With `nearest`, that is the one which led to the event `at`."""
        record = await get_match(self._kernel.repository, match_id)

        def branch(rows: list[bytes], setup: Setup) -> Fork:
            parent = Parent(record, [msgspec.json.decode(row) for row in rows])
            return parent.fork(parent.nearest(at) if nearest else at, new_id(), setup, self._kernel.now())

        async def decide(transaction: Transaction) -> Outcome:
            check_finished(record, "forked")
            await self._masked_logs.check_match(record, caller)
            rows, terms = (
                await self._kernel.repository.documents(MATCH, match_id),
                await with_accounts(transaction, setup, caller.account_id),
            )
            fork = await self._matches.whole_matches.run(lambda: branch(rows, terms))
            return await begin(transaction, fork.record, [*fork.copied, *fork.own], caller)

        return await self._matches.created(await self._kernel.commands.run(decide))

    async def take_in(self, export: Export, keys: Keys | None = None) -> tuple[Verification, Arrival]:
        """Imports a match: verifies it on the event loop, and stores all of it or nothing."""
        verdict = await self._provenance.check(verify(export, None, keys))
        if not verdict.valid:
            return verdict, Arrival.INVALID
        match_id, envelopes = export.header.match, [RawEnvelope.of(written) for written in export.log]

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

        await self._kernel.commands.run(lambda transaction: include(transaction, export.pack()))
        return verdict, await self._kernel.commands.run(decide)
