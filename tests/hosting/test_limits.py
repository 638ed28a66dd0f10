"""Work that is slow or too much, on a service inside the test, where it can be held still."""

import asyncio
import threading
from contextlib import asynccontextmanager

import pytest

from tests.support.client import GALEANO, ok, refusal
from tests.support.service import act, create
from touchline.service.matches import streams
from touchline.service.matches.commands import MatchCommands
from touchline.service.store import log

pytestmark = pytest.mark.both_databases


@asynccontextmanager
async def occupied(run_on_thread):
    release = threading.Event()
    job = asyncio.ensure_future(run_on_thread(release.wait))
    await asyncio.sleep(0)
    try:
        yield
    finally:
        release.set()
        await job


def turned_away(response):
    assert response.headers["retry-after"] == "1"
    return refusal(response)


def test_a_full_write_queue_turns_writes_away_and_keeps_those_it_has(run):
    async def story(service, client):
        service.committer.capacity.limit = 2
        matches = [ok(await create(client)) for _ in range(6)]
        async with occupied(service.log.writer.run):
            commands = [asyncio.create_task(act(client, match)) for match in matches]
            first = await next(asyncio.as_completed(commands))
        statuses = [reply.status_code for reply in await asyncio.gather(*commands)]
        views = [ok(await client.get(f"/v1/matches/{created['match']['id']}")) for created in matches]

        assert turned_away(first) == (503, "overloaded")
        assert statuses.count(200) >= 2
        moved = [view["version"] > m["match"]["version"] for view, m in zip(views, matches, strict=True)]
        assert moved == [status == 200 for status in statuses]

    run(story)


def test_a_store_that_hangs_is_a_503_and_the_clocks_allow_for_it(run, monkeypatch):
    async def story(service, client):
        created, started = ok(await create(client)), service.uptime.since
        async with occupied(service.log.writer.run):
            monkeypatch.setattr(log, "PATIENCE", 0.2)
            assert turned_away(await act(client, created)) == (503, "store_unavailable")
            monkeypatch.undo()

        assert service.uptime.since > started
        await asyncio.sleep(1)  # as Retry-After says
        assert ok(await act(client, created))["events"][0]["seq"] == created["match"]["version"] + 1

    run(story)


def test_past_the_limit_of_streams_another_is_turned_away(run):
    async def story(service, client):
        service.waiters.capacity.limit = 1
        match = ok(await create(client))["match"]
        with service.waiters.open():
            reply = await client.get(f"/v1/matches/{match['id']}/stream")
        assert turned_away(reply) == (503, "too_many_streams")

    run(story)


def test_matches_between_ais_wait_in_a_queue_of_their_own(run):
    async def story(service, client):
        service[MatchCommands].whole_matches.capacity.limit = 2
        async with occupied(service[MatchCommands].whole_matches.run):
            unattended = [asyncio.create_task(create(client, home=GALEANO)) for _ in range(2)]
            assert turned_away(await next(asyncio.as_completed(unattended))) == (503, "overloaded")
            ok(await act(client, ok(await create(client, away={"ai": "random"}))))
        assert sorted(reply.status_code for reply in await asyncio.gather(*unattended)) == [201, 503]

    run(story)


def test_an_ai_that_thinks_holds_up_no_match_against_a_script(run):
    async def story(service, client):
        thoughtful, scripted = ok(await create(client, away={"ai": "random"})), ok(await create(client))
        async with occupied(service[MatchCommands].turns.run):
            waiting = asyncio.create_task(act(client, thoughtful))
            ok(await act(client, scripted))
            assert not waiting.done()
        ok(await waiting)

    run(story)


def test_a_finished_match_leaves_memory_and_can_still_be_read(run, monkeypatch):
    monkeypatch.setattr(streams, "FINISHED_SECONDS", 0)

    async def story(service, client):
        ok(await create(client))
        finished = ok(await create(client, home=GALEANO))["match"]

        await service.repository.sweep()

        assert len(service.repository.caches["match"].slots) == 1
        assert ok(await client.get(f"/v1/matches/{finished['id']}")) == finished

    run(story)
