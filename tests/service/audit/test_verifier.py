"""The worker processes behind POST /v1/verifications."""

import asyncio
import signal

import pytest

from tests.support.exports import against_galeano, export_of
from touchline.service.audit import verifier as verifying
from touchline.service.audit.verifier import ADMITTED, WORKERS, Verifier
from touchline.service.refusals import Unavailable


def with_a_verifier(test):
    async def run():
        verifier = Verifier()
        try:
            await test(verifier, export_of(against_galeano()))
        finally:
            await verifier.close()

    return lambda: asyncio.run(run())


async def stalled(verifier, export):
    """Starts a verification whose worker is frozen, as if the file took for ever."""
    await verifier.verify(export, None)
    [worker] = verifier._workers
    worker.send_signal(signal.SIGSTOP)
    waiting = asyncio.create_task(verifier.verify(export, None))
    await asyncio.sleep(0)
    return worker, waiting


@with_a_verifier
async def test_past_its_bound_it_refuses_at_once_and_serves_those_admitted(verifier, export):
    uploads = [verifier.verify(export, None) for _ in range(ADMITTED + 2)]
    answers = await asyncio.gather(*uploads, return_exceptions=True)
    assert all(answer.valid for answer in answers[:ADMITTED])
    assert [answer.code for answer in answers[ADMITTED:]] == ["overloaded"] * 2
    assert len(verifier._workers) == WORKERS


@with_a_verifier
async def test_a_slow_file_holds_up_nobody_and_stopping_ends_it(verifier, export):
    worker, waiting = await stalled(verifier, export)
    assert (await verifier.verify(export, None)).valid
    assert not waiting.done()
    verifier.stop()
    with pytest.raises(Unavailable, match="cut short"):
        await waiting
    assert await worker.wait() == -signal.SIGKILL


@with_a_verifier
async def test_a_worker_that_overruns_is_replaced(verifier, export):
    await verifier.verify(export, None)
    [worker] = verifier._workers
    worker.send_signal(signal.SIGSTOP)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(verifying, "PATIENCE", 0.01)
        with pytest.raises(Unavailable, match="cut short"):
            await verifier.verify(export, None)
    assert await worker.wait() == -signal.SIGKILL
    assert (await verifier.verify(export, None)).valid


@with_a_verifier
async def test_a_worker_ends_when_its_server_is_gone(verifier, export):
    await verifier.verify(export, None)
    [worker] = verifier._workers
    worker.stdin.close()
    assert await worker.wait() == 0
