"""The Host header, which gives DNS rebinding away."""

import pytest

from tests.support.client import ADA, refusal

LOOPBACK = ("localhost", "LocalHost.:8000", "club.localhost", "127.0.0.1:1", "127.8.9.1", "[::1]:8000")
OTHERS = (
    *("club.example", "club.example:8000", "localhost.club.example", "127.0.0.1.club.example"),
    *("notlocalhost", "localhost@club.example", "0.0.0.0", "192.0.2.1", "[::]", ""),
)


def answered(server, hosts):
    return [host for host in hosts if server.client.get("/health/live", headers={"Host": host}).is_success]


def test_on_loopback_only_loopbacks_names_are_answered(sqlite_server):
    assert answered(sqlite_server, LOOPBACK + OTHERS) == [*LOOPBACK]


@pytest.mark.parametrize("path", ["/", "/docs", "/metrics", "/v1/matches", "/v1/managers", "/nowhere"])
def test_every_route_refuses_and_names_the_flag(sqlite_client, path):
    rebound = {"Host": "club.example", "Origin": "http://club.example", "X-Forwarded-Host": "localhost"}

    for answer in (
        sqlite_client.get(path, headers=rebound),
        sqlite_client.post(path, json=ADA, headers=rebound),
    ):
        assert refusal(answer) == (400, "host_not_allowed")
        assert "'club.example'" in answer.text
        assert "--allowed-hosts" in answer.text


@pytest.mark.parametrize("address", ["127.0.0.1", "0.0.0.0"])
def test_the_flag_adds_names_to_loopbacks(start_sqlite_server, address):
    names = "Club.Example, bücher.example:443,2001:db8::1"
    server = start_sqlite_server("--host", address, "--allowed-hosts", names)
    added = ("club.example", "CLUB.example.:8000", "xn--bcher-kva.example", "[2001:db8::1]:8000")

    assert answered(server, (*LOOPBACK, *added, "www.club.example", "0.0.0.0")) == [*LOOPBACK, *added]


@pytest.mark.parametrize("flags", [("--host", "0.0.0.0"), ("--allowed-hosts", "*")])
def test_on_another_address_or_with_a_star_any_name_is_answered(start_sqlite_server, flags):
    assert answered(start_sqlite_server(*flags), OTHERS) == [*OTHERS]


def test_another_spelling_of_loopback_is_still_loopback(start_sqlite_server):
    assert answered(start_sqlite_server("--host", "127.1"), ("127.1", *OTHERS)) == ["127.1"]
