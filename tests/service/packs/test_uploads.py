import asyncio
import threading

from tests.support.client import refusal
from touchline.domain.refusals import Malformed
from touchline.service.packs import commands


def test_the_loop_runs_on_while_packs_are_checked_and_only_so_many_wait(run, monkeypatch):
    loop_ran = threading.Event()

    def slow_check(body):
        assert loop_ran.wait(30), "the check held up the event loop"
        raise Malformed("flawed_pack", "It was checked.")

    async def story(service, client):
        uploads = [asyncio.create_task(client.post("/v1/packs")) for _ in range(commands.UPLOADS + 1)]
        assert refusal(await next(asyncio.as_completed(uploads))) == (503, "overloaded")
        loop_ran.set()
        answers = sorted(map(refusal, await asyncio.gather(*uploads)))
        assert answers == [(400, "flawed_pack")] * commands.UPLOADS + [(503, "overloaded")]
        assert refusal(await client.post("/v1/packs")) == (400, "flawed_pack")

    monkeypatch.setattr(commands, "pack_from_json", slow_check)
    run(story)
