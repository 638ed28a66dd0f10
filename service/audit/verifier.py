"""Verifies uploads in processes of their own, so that no file can hold up a match.

Run as a module, this is such a process. It ends when its standard input does, and so with its server.
"""

from contextlib import suppress
from io import BufferedReader, BytesIO

import msgspec
from msgspec import Raw, Struct

from touchline.domain.audit.export import read_export
from touchline.domain.audit.signing import BadSignature, PublicKey, Signed
from touchline.domain.audit.verdict import Verification
from touchline.domain.audit.verification import verify
from touchline.domain.competition.audit.export import CompetitionExport
from touchline.domain.competition.audit.verification import CompetitionVerification, verify_competition
from touchline.domain.refusals import AgainstTheRules, Malformed, Refusal
from touchline.service.kernel.worker_pool import WorkerPool, work
from touchline.service.limits import ConcurrencyLimit
from touchline.service.refusals import Unavailable
from touchline.service.signing.streams import Keyring

WORKERS = 2
ADMITTED = 8
"""Files that have arrived, and may be in hand or waiting. Past it they are refused at once."""
PATIENCE = 30
"""Seconds for one file. The largest honest export needs a small part of that."""


class _MatchJob(Struct, frozen=True, tag=True):
    receipt: str | None


class _CompetitionJob(Struct, frozen=True, tag=True):
    """A file that names one of the host's `keys`, or one that it has `revoked`, is held to those keys."""

    keys: list[PublicKey]
    revoked: frozenset[str]


_Job = _MatchJob | _CompetitionJob


class _Answer(Struct, frozen=True):
    """A verdict, or else the code and detail of a refusal."""

    verdict: Raw
    malformed: bool = False
    refusal: tuple[str, str] | None = None


class Verifier(WorkerPool):
    def __init__(self) -> None:
        super().__init__(__name__, WORKERS)
        self._capacity = ConcurrencyLimit(ADMITTED, "exports to verify")

    async def verify(self, export: bytes, receipt: str | None) -> Verification:
        """The same file always gets the same verdict."""
        return msgspec.json.decode(await self._verdict(export, _MatchJob(receipt)), type=Verification)

    async def verify_competition(self, export: bytes, keyring: Keyring) -> CompetitionVerification:
        job = _CompetitionJob([key.public for key in keyring.keys], keyring.revoked)
        return msgspec.json.decode(await self._verdict(export, job), type=CompetitionVerification)

    def interrupted(self) -> Unavailable:
        detail = "The verification was cut short. Try again, or run `touchline verify` on the file."
        return Unavailable("verification_interrupted", detail)

    async def _verdict(self, export: bytes, job: _Job) -> Raw:
        with self._capacity:
            written = await self.ask(msgspec.json.encode(job) + b"\n" + export, PATIENCE)
        answer = msgspec.json.decode(written, type=_Answer)
        if answer.refusal:
            raise (Malformed if answer.malformed else AgainstTheRules)(*answer.refusal)
        return answer.verdict


def _carry_out(job: _Job, file: bytes) -> Verification | CompetitionVerification:
    if isinstance(job, _MatchJob):
        return verify(read_export(file), job.receipt)
    export = CompetitionExport(BufferedReader(BytesIO(file)))
    keys, kid = {key.kid: key.verifying for key in job.keys}, None
    with suppress(BadSignature):  # the verdict will say so
        kid = Signed.read(export.header.signature or "").kid
    return verify_competition(export, keys=keys if kid in keys or kid in job.revoked else None)


def _answer(written: bytes) -> _Answer:
    job, _, file = written.partition(b"\n")
    try:
        return _Answer(Raw(msgspec.json.encode(_carry_out(msgspec.json.decode(job, type=_Job), file))))
    except Refusal as refusal:
        return _Answer(Raw(b"null"), isinstance(refusal, Malformed), (refusal.code, refusal.detail))


if __name__ == "__main__":
    work(_answer)
