"""The manual's nginx configuration, in a real nginx."""

import asyncio
import resource
from contextlib import ExitStack, closing
from http.client import HTTPConnection

import pytest

from tests.support.client import Client, ok, refusal
from tests.support.nginx import documented, nginx
from tests.support.wire import Wire

pytestmark = pytest.mark.both_databases

STREAMS = 1_000
SPELLINGS = (
    "/metrics",
    "/metrics/",
    "/metrics//",
    "//metrics",
    "///metrics///",
    "/metrics?a=b",
    "/metrics/?/../v1",
    "/metrics#/../v1",
    "/metrics%2F",
    "/%2Fmetrics",
    "/%6detrics/",
    "/%256detrics",
    "/metrics%20",
    "/%20/metrics",
    "/metrics/.",
    "/metrics/..",
    "/metrics%3F/..",
    "/./metrics",
    "/v1/../metrics",
    "/METRICS",
    "http://127.0.0.1/metrics/",
)


@pytest.fixture(scope="module")
def port(sqlite_server):
    with nginx(documented(), sqlite_server) as listening:
        yield listening


@pytest.fixture
def client(port):
    with Client(f"http://127.0.0.1:{port}") as behind:
        yield behind


def status(port, target):
    """httpx would tidy the path before it sent it."""
    with closing(HTTPConnection("127.0.0.1", port, timeout=60)) as connection:
        connection.request("GET", target)
        return connection.getresponse().status


def test_no_spelling_reaches_the_metrics(port, sqlite_server):
    assert (status(sqlite_server.port, "/metrics/"), status(port, "/health/ready")) == (200, 200)
    assert {target: status(port, target) for target in SPELLINGS} == dict.fromkeys(SPELLINGS, 404)


def test_a_thousand_streams_all_hear_the_next_command(port, client):
    _, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (hard, hard))
    created = client.create()
    match = created["match"]

    async def story():
        with ExitStack() as stack:
            wires = [stack.enter_context(Wire(port)) for _ in range(STREAMS)]
            for wire in wires:
                assert (
                    await wire.open_stream(f"/v1/matches/{match['id']}/stream?after={match['version']}")
                    == 200
                )
            client.act(match, created["tokens"]["home"])
            return [(await anext(wire.envelopes()))[0]["seq"] for wire in wires]

    assert asyncio.run(asyncio.wait_for(story(), 90)) == [match["version"] + 1] * STREAMS


def test_an_export_past_the_default_limit_on_bodies_is_verified(client):
    match = client.create({"ai": "galeano"})["match"]
    padded = client.get(f"/v1/matches/{match['id']}/export").content + b"\n" * 2**21

    assert ok(client.post("/v1/verifications", content=padded))["valid"]


def test_the_host_is_passed_on_so_that_an_origin_can_be_compared_with_it(client):
    def register(origin):
        return client.post("/v1/managers", content='{"name": "Ada"}', headers={"Origin": origin})

    assert register(f"http://127.0.0.1:{client.base_url.port}").status_code == 201
    assert refusal(register("http://127.0.0.1")) == (403, "cross_site_write")
