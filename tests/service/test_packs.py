import asyncio
import threading

from tests.support.client import refusal
from touchline.domain.match.model.refusals import Malformed
from touchline.service.packs import use_cases


def test_the_loop_runs_on_while_packs_are_checked_and_only_so_many_wait(run, monkeypatch):
    loop_ran = threading.Event()

    def slow_check(body):
        assert loop_ran.wait(30), "the check held up the event loop"
        raise Malformed("checked", "It was checked.")

    async def story(service, client):
        uploads = [asyncio.create_task(client.post("/v1/packs")) for _ in range(use_cases.UPLOADS + 1)]
        assert refusal(await next(asyncio.as_completed(uploads))) == (503, "overloaded")
        loop_ran.set()
        answers = sorted(map(refusal, await asyncio.gather(*uploads)))
        assert answers == [(400, "checked")] * use_cases.UPLOADS + [(503, "overloaded")]
        assert refusal(await client.post("/v1/packs")) == (400, "checked")

    monkeypatch.setattr(use_cases, "pack_from_json", slow_check)
    run(story)
