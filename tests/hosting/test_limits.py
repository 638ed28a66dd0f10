"""Work that is slow or too much, on a service inside the test, where it can be held still."""

import asyncio
import threading
from contextlib import asynccontextmanager

import httpx
import pytest

from tests.support.client import ADA, GALEANO, auth, ok, refusal
from touchline.api.http.app import create_app
from touchline.api.http.settings import HttpSettings
from touchline.service import repository, watchers
from touchline.service.application import Touchline, open_database
from touchline.service.lanes import Lane
from touchline.service.projections.projector import NAME
from touchline.service.store import committer, log


@pytest.fixture
def run(new_database):
    """Runs a story with the service and an HTTP client of it."""

    async def serve(story):
        async with Touchline(open_database(str(new_database()), serving=True)).running() as service:
            transport = httpx.ASGITransport(create_app(service, HttpSettings()))
            async with httpx.AsyncClient(transport=transport, base_url="http://127.0.0.1") as client:
                await asyncio.wait_for(story(service, client), 60)

    return lambda story: asyncio.run(serve(story))


def create(client, home=ADA, away=GALEANO):
    return client.post("/v1/matches", json={"ruleset": "five-a-side", "seats": {"home": home, "away": away}})


def act(client, created):
    match, headers = created["match"], auth(created["tokens"]["home"])
    action = match["decision"]["actions"][0]
    return client.post(f"/v1/matches/{match['id']}/commands", json=action, headers=headers)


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


def writer_of(service):
    return lambda work: asyncio.wrap_future(service.committer.thread.submit(work))


def turned_away(response):
    assert response.headers["retry-after"] == "1"
    return refusal(response)


def test_a_full_write_queue_turns_writes_away_and_keeps_those_it_has(run, monkeypatch):
    monkeypatch.setattr(committer, "QUEUE_LIMIT", 2)

    async def story(service, client):
        matches = [ok(await create(client)) for _ in range(6)]
        async with occupied(writer_of(service)):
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
        created, started = ok(await create(client)), service.log.available_since
        async with occupied(writer_of(service)):
            monkeypatch.setattr(log, "PATIENCE", 0.2)
            assert turned_away(await act(client, created)) == (503, "store_unavailable")
            monkeypatch.undo()

        assert service.log.available_since > started
        assert ok(await act(client, created))["events"][0]["seq"] == created["match"]["version"] + 1

    run(story)


def test_past_the_limit_of_streams_another_is_turned_away(run, monkeypatch):
    monkeypatch.setattr(watchers, "WATCH_LIMIT", 1)

    async def story(service, client):
        match = ok(await create(client))["match"]
        with service.watchers.watch():
            reply = await client.get(f"/v1/matches/{match['id']}/stream")
        assert turned_away(reply) == (503, "too_many_streams")

    run(story)


def test_matches_between_ais_wait_in_a_lane_of_their_own(run):
    async def story(service, client):
        service.matches.whole_matches = lane = Lane("test", limit=2)
        async with occupied(lane.run):
            unattended = [asyncio.create_task(create(client, home=GALEANO)) for _ in range(2)]
            assert turned_away(await next(asyncio.as_completed(unattended))) == (503, "overloaded")
            ok(await act(client, ok(await create(client, away={"ai": "random"}))))
        assert sorted(reply.status_code for reply in await asyncio.gather(*unattended)) == [201, 503]

    run(story)


def test_an_ai_that_thinks_holds_up_no_match_against_a_script(run):
    async def story(service, client):
        thoughtful, scripted = ok(await create(client, away={"ai": "random"})), ok(await create(client))
        async with occupied(service.matches.turns.run):
            waiting = asyncio.create_task(act(client, thoughtful))
            ok(await act(client, scripted))
            assert not waiting.done()
        ok(await waiting)

    run(story)


def test_a_finished_match_leaves_memory_and_can_still_be_read(run, monkeypatch):
    monkeypatch.setattr(repository, "FINISHED_SECONDS", 0)

    async def story(service, client):
        ok(await create(client))
        finished = ok(await create(client, home=GALEANO))["match"]

        service.repository.sweep()

        assert len(service.repository.cache) == 1
        assert ok(await client.get(f"/v1/matches/{finished['id']}")) == finished

    run(story)


def test_lists_are_whole_even_just_after_a_rebuild_has_emptied_their_tables(run):
    async def story(service, client):
        ok(await create(client))
        before = ok(await client.get("/v1/matches"))
        with service.log.database.writing() as sql:
            sql.run("DELETE FROM touchline_matches")
            sql.untrack(NAME)

        assert len(before["items"]) == 1
        assert ok(await client.get("/v1/matches")) == before

    run(story)
