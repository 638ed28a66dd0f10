"""Heavy work, done in processes that can be killed.

A job is a line with its size, and then its bytes. An answer is a line of JSON.
"""

import asyncio
import sys
from abc import ABC, abstractmethod
from asyncio.subprocess import PIPE, Process
from collections.abc import Callable
from contextlib import suppress

import msgspec

from touchline.service.kernel.features import Background
from touchline.service.refusals import Unavailable

_LONGEST_ANSWER = 64 * 2**20


class WorkerPool(Background, ABC):
    """Its workers run a `module` that calls `work`. They start when they are first needed, and one that
    fails or overruns is replaced.
    """

    def __init__(self, module: str, size: int) -> None:
        self._module, self._turns = module, asyncio.Semaphore(size)
        self._workers: set[Process] = set()
        self._idle: list[Process] = []
        self._stopping = False

    @abstractmethod
    def interrupted(self) -> Unavailable:
        """What a caller is told when its job is cut short."""

    async def ask(self, job: bytes, seconds: float) -> bytes:
        async with self._turns:
            worker = await self._worker()
            try:
                async with asyncio.timeout(seconds):
                    answer = await _exchange(worker, job)
            except BaseException as error:
                _kill(worker)
                if isinstance(error, (OSError, EOFError)):  # a timeout is an OSError
                    raise self.interrupted() from None
                raise
            self._idle.append(worker)
            return answer

    def stop(self) -> None:
        """Ends the workers. Whoever is waiting for an answer is told to try again."""
        self._stopping = True
        for worker in self._workers:
            _kill(worker)

    async def close(self) -> None:
        self.stop()
        await asyncio.gather(*(worker.wait() for worker in self._workers))

    async def _worker(self) -> Process:
        self._workers = {worker for worker in self._workers if worker.returncode is None}
        self._idle = [worker for worker in self._idle if worker in self._workers]
        if self._stopping:
            raise self.interrupted()
        if self._idle:
            return self._idle.pop()
        # -P keeps the working directory off the import path, and a session of its own keeps Ctrl-C away.
        command = (sys.executable, "-P", "-m", self._module)
        worker = await asyncio.create_subprocess_exec(
            *command, stdin=PIPE, stdout=PIPE, limit=_LONGEST_ANSWER, start_new_session=True
        )
        self._workers.add(worker)
        return worker


async def _exchange(worker: Process, job: bytes) -> bytes:
    jobs, answers = worker.stdin, worker.stdout
    if not (jobs and answers):
        raise EOFError
    jobs.write(b"%d\n" % len(job))
    jobs.write(job)
    await jobs.drain()
    return await answers.readuntil()


def _kill(worker: Process) -> None:
    """Only once: a second `kill` could collect the exit code that the event loop is waiting for."""
    if worker.stdin and not worker.stdin.is_closing():
        worker.stdin.close()
        with suppress(ProcessLookupError):
            worker.kill()


def work(answer: Callable[[bytes], object]) -> None:
    """Answers jobs until standard input ends, and so ends with its server."""
    jobs, answers = sys.stdin.buffer, sys.stdout.buffer
    with suppress(BrokenPipeError):  # the server died first
        while size := jobs.readline():
            answers.write(msgspec.json.encode(answer(jobs.read(int(size)))) + b"\n")
            answers.flush()
