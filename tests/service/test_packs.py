import asyncio
import threading

import pytest

from touchline.domain.match.refusals import Malformed
from touchline.service import packs
from touchline.service.refusals import Unavailable


def test_the_loop_runs_on_while_packs_are_checked_and_only_so_many_wait(monkeypatch):
    loop_ran = threading.Event()

    def slow_check(body):
        assert loop_ran.wait(30), "the check held up the event loop"
        raise Malformed("checked", "")

    async def scene():
        service = packs.Packs(log=None, committer=None)
        uploads = asyncio.gather(
            *(service.upload(b"") for _ in range(packs.ADMITTED)), return_exceptions=True
        )
        await asyncio.sleep(0)
        with pytest.raises(Unavailable):
            await service.upload(b"")
        loop_ran.set()
        assert {type(answer) for answer in await uploads} == {Malformed}
        with pytest.raises(Malformed):
            await service.upload(b"")

    monkeypatch.setattr(packs, "pack_from_json", slow_check)
    asyncio.run(scene())
