"""Verifies uploads in processes of their own, so that no file can hold up a match.

Run as a module, this is such a process. It ends when its standard input does, and so with its server.
"""

import asyncio
import sys
from asyncio.subprocess import PIPE, Process
from contextlib import suppress

import msgspec
from msgspec import Struct

from touchline.domain.audit.export import SIZE_LIMIT, read_export
from touchline.domain.audit.verdict import Verification
from touchline.domain.audit.verification import verify
from touchline.domain.refusals import AgainstTheRules, Malformed, Refusal
from touchline.service.kernel.features import Background
from touchline.service.limits import ConcurrencyLimit
from touchline.service.refusals import Unavailable

WORKERS = 2
ADMITTED = 8
"""Files that have arrived, and may be in hand or waiting. Past it they are refused at once."""
PATIENCE = 30
"""Seconds for one file. The largest honest export needs a small part of that."""


class _Answer(Struct, frozen=True):
    """A verdict, or else the code and detail of a refusal."""

    verdict: Verification | None = None
    malformed: bool = False
    refusal: tuple[str, str] = ("", "")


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
        with self._capacity:
            async with self._turns:
                answer = await self._ask(export, receipt)
        if answer.verdict is None:
            raise (Malformed if answer.malformed else AgainstTheRules)(*answer.refusal)
        return answer.verdict

    def stop(self) -> None:
        """Ends the workers. Whoever is waiting for a verdict is told to try again."""
        self._stopping = True
        for worker in self._workers:
            _kill(worker)

    async def close(self) -> None:
        self.stop()
        await asyncio.gather(*(worker.wait() for worker in self._workers))

    async def _ask(self, export: bytes, receipt: str | None) -> _Answer:
        worker = await self._worker()
        try:
            async with asyncio.timeout(PATIENCE):
                answer = await _exchange(worker, export, receipt)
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


async def _exchange(worker: Process, export: bytes, receipt: str | None) -> _Answer:
    """A job is a line with its size and receipt, and then the file. An answer is a line of JSON."""
    jobs, answers = worker.stdin, worker.stdout
    if not (jobs and answers):
        raise EOFError
    jobs.write(msgspec.json.encode((len(export), receipt)) + b"\n")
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


def _work() -> None:
    jobs, answers = sys.stdin.buffer, sys.stdout.buffer
    while line := jobs.readline():
        size, receipt = msgspec.json.decode(line)
        try:
            answer = _Answer(verify(read_export(jobs.read(size)), receipt))
        except Refusal as refusal:
            answer = _Answer(None, isinstance(refusal, Malformed), (refusal.code, refusal.detail))
        answers.write(msgspec.json.encode(answer) + b"\n")
        answers.flush()


if __name__ == "__main__":
    with suppress(BrokenPipeError):  # the server died first
        _work()
