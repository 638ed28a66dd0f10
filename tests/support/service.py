"""The service inside the test, where its parts can be held still."""

import asyncio
from contextlib import asynccontextmanager, closing, contextmanager

import httpx

from tests.support.client import ADA, GALEANO, auth
from touchline.api.http.app import create_app
from touchline.api.http.settings import HttpSettings
from touchline.service.application import Touchline
from touchline.service.maintenance.building import KINDS
from touchline.service.store.locations import open_store


def opened(location, **how):
    """The bare store."""
    return closing(open_store(str(location), KINDS, **how))


def change(location, statement, *parameters):
    """Runs SQL behind the service's back. `{log}` is the table of events."""
    with opened(location) as store, store.writing("test") as sql:
        sql.run(statement.format(log=store.recorder.events_table_name), *parameters)


_idle_apps = []


@contextmanager
def _app_of(service):
    """Making one takes longer than most stories do, so an idle one is given the new service instead."""
    app = _idle_apps.pop() if _idle_apps else create_app(service, HttpSettings())
    app.state.service = service
    try:
        yield app
    finally:
        _idle_apps.append(app)


@asynccontextmanager
async def served(location, **how):
    """Gives the service and an HTTP client of it."""
    service = Touchline(str(location), **{"serving": True, "process_managers": True} | how)
    with _app_of(service) as app:
        transport = httpx.ASGITransport(app)
        async with (
            service.running(),
            httpx.AsyncClient(transport=transport, base_url="http://127.0.0.1") as client,
        ):
            yield service, client


def tell(story, location, **how):
    """Runs `story(service, client)`, and gives its result."""

    async def run():
        async with served(location, **how) as (service, client):
            return await asyncio.wait_for(story(service, client), 90)

    return asyncio.run(run())


async def soon(check, seconds=30):
    """The first true value of `await check()`."""
    async with asyncio.timeout(seconds):
        while not (value := await check()):
            await asyncio.sleep(0.02)
    return value


def create(client, home=ADA, away=GALEANO, token=None, **terms):
    body = {"ruleset": "five-a-side", "seats": {"home": home, "away": away}} | terms
    return client.post("/v1/matches", json=body, headers=auth(token))


def act(client, created, command=None):
    match, headers = created["match"], auth(created["tokens"]["home"])
    command = command or match["decision"]["actions"][0]
    return client.post(f"/v1/matches/{match['id']}/commands", json=command, headers=headers)
