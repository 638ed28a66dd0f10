"""Each projection has its own checkpoint, fills itself, and fails alone."""

import asyncio
import threading
from dataclasses import replace

import pytest

from tests.support.client import GALEANO, ok, refusal
from tests.support.service import create, soon, tell
from touchline.domain.match.model.events import MatchCreated
from touchline.service import application
from touchline.service.kernel.features import Feature
from touchline.service.kernel.projections import Projection
from touchline.service.kernel.tables import Table
from touchline.service.matches.streams import MATCH

pytestmark = pytest.mark.both_databases

HOST = Table("hosts", str)
HOSTS = Projection(
    name="hosts",
    version=1,
    topics=MATCH.topics(MatchCreated),
    tables=[HOST],
    apply=lambda logged, rows: rows.put(HOST, logged.id, logged.event.event.seats.home.name),
)


@pytest.fixture
def register(monkeypatch):
    built_in = application.FEATURES
    return lambda projection: monkeypatch.setattr(
        application, "FEATURES", [*built_in, Feature(projections=[projection])]
    )


def hosts(service):
    return service.projectors["hosts"].select(HOST, "1 = 1")


def test_a_checkpoint_is_one_of_eventsourcings_tracking_records(run):
    async def story(service, client):
        ok(await create(client))
        ok(await client.get("/v1/matches"))
        store = service.log.store
        assert store.recorder.max_tracking_id("listings/1") == store.head()

    run(story)


def test_a_new_projection_fills_itself_and_no_other_is_built_again(new_database, register, monkeypatch):
    async def before(service, client):
        ok(await create(client))
        return ok(await client.get("/v1/matches"))

    async def after(service, client):
        return await hosts(service), ok(await client.get("/v1/matches"))

    database = new_database()
    listed = tell(before, database)
    register(HOSTS)
    monkeypatch.setattr("touchline.service.listings.projections._follow", None)

    assert tell(after, database) == (["Ada"], listed)


def test_a_changed_projection_is_served_as_it_was_until_the_new_one_has_caught_up(postgres, register):
    filling, go_on = threading.Event(), threading.Event()

    def shouting(logged, rows):
        filling.set()
        go_on.wait(30)
        rows.put(HOST, logged.id, logged.event.event.seats.home.name.upper())

    async def before(service, client):
        ok(await create(client))
        assert await hosts(service) == ["Ada"]

    async def after(service, client):
        await asyncio.to_thread(filling.wait, 30)
        assert await hosts(service) == ["Ada"]
        go_on.set()

        async def swapped():
            return await hosts(service) == ["ADA"]

        await soon(swapped)

    database = postgres.new_database()
    register(HOSTS)
    tell(before, database)
    register(replace(HOSTS, version=2, apply=shouting))
    tell(after, database)


def test_one_that_fails_stops_no_other_and_misses_nothing_once_it_works(run, register, caplog):
    broken = True

    def unreliable(logged, rows):
        assert not broken
        HOSTS.apply(logged, rows)

    async def story(service, client):
        nonlocal broken
        clocked = ok(await create(client, clock={"seconds": 1, "on_timeout": "forfeit"}))["match"]
        ok(await create(client, home=GALEANO, away={"ai": "random"}))

        assert ok(await client.get(f"/v1/matches/{clocked['id']}?after={clocked['version']}&wait=30"))[
            "result"
        ]
        assert [len(ok(await client.get(path))["items"]) for path in ("/v1/matches", "/v1/standings")] == [
            2,
            2,
        ]
        assert refusal(await client.get("/health/ready")) == (503, "catching_up")
        broken = False
        assert sorted(await hosts(service)) == ["Ada", "Lorenzo Galeano"]

    register(replace(HOSTS, apply=unreliable))
    run(story)
    assert caplog.text.count("`hosts` has failed") == 1
