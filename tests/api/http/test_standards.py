"""Corners of HTTP, as its RFCs have them."""

import pytest

from tests.support.client import GALEANO, auth, ok


@pytest.fixture(scope="module")
def match(sqlite_server):
    return f"/v1/matches/{sqlite_server.client.create(GALEANO)['match']['id']}"


@pytest.mark.parametrize("route", ["/events", "/export", ""])
@pytest.mark.parametrize("accepted", ["gzip", "identity"])
def test_head_has_the_headers_of_get(sqlite_client, match, route, accepted):
    def headers(method):
        answer = sqlite_client.request(method, match + route, headers={"Accept-Encoding": accepted})
        return [answer.headers.get(name) for name in ("content-length", "content-encoding", "vary")]

    assert headers("HEAD") == headers("GET")
    assert {"Accept", "Accept-Encoding", "Authorization", "Prefer"} <= set(headers("GET")[2].split(", "))


@pytest.mark.parametrize(
    ("accepted", "zipped"),
    [
        ("gzip;Q=0", False),
        ("br, GZIP ; q=0.000", False),
        ("notgzip", False),
        ("GZip", True),
        ("gzip;q=0.01", True),
    ],
)
def test_gzip_needs_consent(sqlite_client, match, accepted, zipped):
    answer = sqlite_client.get(f"{match}/events", headers={"Accept-Encoding": accepted})
    assert ("content-encoding" in answer.headers) == zipped


@pytest.mark.parametrize(
    ("preferences", "minimal"),
    [
        (["return=representation", "return=minimal"], False),
        (["return=representation, return=minimal"], False),
        (["wait=5", 'Return = "minimal"', "return=representation"], True),
    ],
)
def test_the_first_preference_counts(sqlite_client, preferences, minimal):
    created = sqlite_client.create()
    headers = [*auth(created["tokens"]["home"]).items(), *(("Prefer", each) for each in preferences)]
    answer = sqlite_client.post(
        f"/v1/matches/{created['match']['id']}/commands", json={"type": "resign"}, headers=headers
    )
    assert ("events" not in ok(answer)) == minimal


def test_a_time_may_have_a_small_t_and_z(sqlite_client, match):
    assert ok(sqlite_client.get("/v1/matches?since=2020-06-01t15:00:00z"))["items"]
    created = sqlite_client.create(away={"open": True}, starts_by="2999-06-01t15:00:00z")
    assert created["match"]["starts_by"] == "2999-06-01T15:00:00Z"


def test_another_site_may_send_head_and_read_a_downloads_name(start_sqlite_server):
    client, origin = start_sqlite_server("--cors-origins", "*").client, {"Origin": "https://club.example"}
    export = f"/v1/matches/{client.create(GALEANO)['match']['id']}/export"

    assert client.options(export, headers=origin | {"Access-Control-Request-Method": "HEAD"}).is_success
    assert (
        "Content-Disposition" in client.get(export, headers=origin).headers["access-control-expose-headers"]
    )
