"""Verifies uploads in processes of their own, so that no file can hold up a match.

Run as a module, this is such a process. It ends when its standard input does, and so with its server.
"""

import asyncio
import sys
from asyncio.subprocess import PIPE, Process
from contextlib import suppress
from io import BufferedReader, BytesIO

import msgspec
from msgspec import Raw, Struct

from touchline.domain.audit.export import SIZE_LIMIT, read_export
from touchline.domain.audit.signing import BadSignature, PublicKey, Signed
from touchline.domain.audit.verdict import Verification
from touchline.domain.audit.verification import verify
from touchline.domain.competition.audit.export import CompetitionExport
from touchline.domain.competition.audit.verification import CompetitionVerification, verify_competition
from touchline.domain.refusals import AgainstTheRules, Malformed, Refusal
from touchline.service.kernel.features import Background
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


class Verifier(Background):
    """Its workers start when they are first needed. One that fails or overruns is replaced."""

    def __init__(self) -> None:
        self._turns = asyncio.Semaphore(WORKERS)
        self._capacity = ConcurrencyLimit(ADMITTED, "exports to verify")
        self._workers: set[Process] = set()
        self._idle: list[Process] = []
        self._stopping = False

    async def verify(self, export: bytes, receipt: str | None) -> Verification:
        """The same file always gets the same verdict."""
        return msgspec.json.decode(await self._verdict(export, _MatchJob(receipt)), type=Verification)

    async def verify_competition(self, export: bytes, keyring: Keyring) -> CompetitionVerification:
        job = _CompetitionJob([key.public for key in keyring.keys], keyring.revoked)
        return msgspec.json.decode(await self._verdict(export, job), type=CompetitionVerification)

    def stop(self) -> None:
        """Ends the workers. Whoever is waiting for a verdict is told to try again."""
        self._stopping = True
        for worker in self._workers:
            _kill(worker)

    async def close(self) -> None:
        self.stop()
        await asyncio.gather(*(worker.wait() for worker in self._workers))

    async def _verdict(self, export: bytes, job: _Job) -> Raw:
        with self._capacity:
            async with self._turns:
                answer = await self._ask(export, job)
        if answer.refusal:
            raise (Malformed if answer.malformed else AgainstTheRules)(*answer.refusal)
        return answer.verdict

    async def _ask(self, export: bytes, job: _Job) -> _Answer:
        worker = await self._worker()
        try:
            async with asyncio.timeout(PATIENCE):
                answer = await _exchange(worker, export, job)
        except BaseException as error:
            _kill(worker)
            if isinstance(error, (OSError, EOFError)):  # a timeout is an OSError
                raise _interrupted() from None
            raise
        self._idle.append(worker)
        return answer

    async def _worker(self) -> Process:
        self._workers = {worker for worker in self._workers if worker.returncode is None}
        self._idle = [worker for worker in self._idle if worker in self._workers]
        if self._stopping:
            raise _interrupted()
        if self._idle:
            return self._idle.pop()
        # -P keeps the working directory off the import path, and a session of its own keeps Ctrl-C away.
        command = (sys.executable, "-P", "-m", __name__)
        worker = await asyncio.create_subprocess_exec(
            *command, stdin=PIPE, stdout=PIPE, limit=2 * SIZE_LIMIT, start_new_session=True
        )
        self._workers.add(worker)
        return worker


async def _exchange(worker: Process, export: bytes, job: _Job) -> _Answer:
    """Sends a line with the file's size and the job, and then the file. An answer is a line of JSON."""
    jobs, answers = worker.stdin, worker.stdout
    if not (jobs and answers):
        raise EOFError
    jobs.write(msgspec.json.encode((len(export), job)) + b"\n")
    jobs.write(export)
    await jobs.drain()
    return msgspec.json.decode(await answers.readuntil(), type=_Answer)


def _kill(worker: Process) -> None:
    """Only once: a second `kill` could collect the exit code that the event loop is waiting for."""
    if worker.stdin and not worker.stdin.is_closing():
        worker.stdin.close()
        with suppress(ProcessLookupError):
            worker.kill()


def _interrupted() -> Unavailable:
    detail = "The verification was cut short. Try again, or run `touchline verify` on the file."
    return Unavailable("verification_interrupted", detail)


def _carry_out(job: _Job, file: bytes) -> Verification | CompetitionVerification:
    if isinstance(job, _MatchJob):
        return verify(read_export(file), job.receipt)
    export = CompetitionExport(BufferedReader(BytesIO(file)))
    keys, kid = {key.kid: key.verifying for key in job.keys}, None
    with suppress(BadSignature):  # the verdict will say so
        kid = Signed.read(export.header.signature or "").kid
    return verify_competition(export, keys=keys if kid in keys or kid in job.revoked else None)


def _work() -> None:
    jobs, answers = sys.stdin.buffer, sys.stdout.buffer
    while line := jobs.readline():
        size, job = msgspec.json.decode(line, type=tuple[int, _Job])
        try:
            answer = _Answer(Raw(msgspec.json.encode(_carry_out(job, jobs.read(size)))))
        except Refusal as refusal:
            answer = _Answer(Raw(b"null"), isinstance(refusal, Malformed), (refusal.code, refusal.detail))
        answers.write(msgspec.json.encode(answer) + b"\n")
        answers.flush()


if __name__ == "__main__":
    with suppress(BrokenPipeError):  # the server died first
        _work()
