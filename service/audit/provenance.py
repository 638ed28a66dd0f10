"""What a host can add to a verdict: whether its own keys signed the file, and what its own store holds."""

from msgspec.structs import replace

from touchline.domain.audit.origin import origin_of
from touchline.domain.audit.signing import MatchStatement, Signed
from touchline.domain.audit.verdict import Check, CheckFailed, Findings, Stored, Verification
from touchline.service.kernel.core import Kernel
from touchline.service.matches.streams import MATCH
from touchline.service.signing.signer import Signer


class Provenance:
    """It compares only the last receipt, which anybody who has a match's id can read, and quotes nothing."""

    def __init__(self, kernel: Kernel, signer: Signer) -> None:
        self._repository, self._signer = kernel.repository, signer

    async def check(self, verdict: Verification) -> Verification:
        """Completes a verdict that was reached with the file alone."""
        if not (found := verdict.findings):
            return verdict
        try:
            found = replace(found, stored=await self._stored(verdict.match, found.receipt))
            return replace(verdict, findings=await self._with_origin(verdict, found))
        except CheckFailed as differs:
            return replace(verdict, valid=False, first_mismatch=differs.mismatch, findings=None)

    async def _stored(self, match_id: str, receipt: str) -> Stored | None:
        """An import is only somebody's word, so it cannot show that a file is wrong."""
        if not (record := await self._repository.get(MATCH, match_id)):
            return None
        if record.receipt == receipt:
            return Stored.SAME
        if record.imported:
            return Stored.ANOTHER
        detail = "This host played a match with this id, and its store has another history of it."
        raise CheckFailed(None, Check.STORE, detail, "the history in the store", receipt)

    async def _with_origin(self, verdict: Verification, found: Findings) -> Findings:
        """Another host's signature stays unchecked."""
        if found.signature is None:
            return found
        kid, keyring = Signed.read(found.signature).kid, await self._signer.keyring()
        if kid in keyring.revoked and found.stored is not Stored.SAME:
            detail = f"The file is signed with the key {kid!r}, which this host has revoked."
            raise CheckFailed(None, Check.SIGNATURE, detail, "a key that is in force", found.signature)
        if kid not in (keys := keyring.verifying):
            return found
        due = MatchStatement(verdict.match, verdict.events, found.receipt, found.commitment)
        origin, signed_with = origin_of(found.signature, due, keys)
        return replace(found, origin=origin, signed_with=signed_with)
