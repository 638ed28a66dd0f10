"""What a careless connection can cost, on a real socket."""

import re
import socket
import sys
from contextlib import ExitStack

import pytest

from tests.support.client import GALEANO, ok, refusal
from tests.support.metrics import metrics_of
from tests.support.server import Server, eventually

pytestmark = pytest.mark.both_databases

IMPATIENT = """
from touchline.api.cli.main import main
from touchline.api.http.transport import protocol
protocol.PATIENCE = 2
main()
"""
NEW_ACCOUNT = b'{"name": "Ada"}'


@pytest.fixture(scope="module")
def impatient(tmp_path_factory):
    folder = tmp_path_factory.mktemp("edge")
    with Server(folder, folder / "touchline.db", command=[sys.executable, "-c", IMPATIENT]) as server:
        yield server
    assert "Traceback" not in server.log


def connect(server, sending=b""):
    connection = socket.create_connection(("127.0.0.1", server.port), timeout=30)
    connection.sendall(sending)
    return connection


def heard(connection):
    """The status of each answer until the server closes the connection, and the last one's code."""
    with connection, connection.makefile("rb") as answers:
        text = answers.read()
    codes = re.findall(rb'"code":"(\w+)"', text)
    return [int(status) for status in re.findall(rb"HTTP/1.1 (\d+)", text)], codes[
        -1
    ].decode() if codes else None


def post(path, body, *headers, length=None):
    lines = [f"POST {path} HTTP/1.1", "Host: localhost", f"Content-Length: {length or len(body)}", *headers]
    return "\r\n".join([*lines, "", ""]).encode() + body


def head_of(size):
    start, end = b"GET /health/live HTTP/1.1\r\nConnection: close\r\nX-Padding: ", b"\r\n\r\n"
    return start + b"x" * (size - len(start + end)) + end


def test_headers_may_have_64_kb_and_no_more(sqlite_server):
    chunked = b"POST /v1/managers HTTP/1.1\r\nTransfer-Encoding: chunked\r\n\r\n1\r\n{\r\n0\r\nTrailer: "

    assert heard(connect(sqlite_server, head_of(64 * 1024))) == ([200], None)
    for request in (head_of(64 * 1024 + 1), head_of(2**20), b"GET /" + b"x" * 2**20, chunked + b"x" * 2**20):
        assert heard(connect(sqlite_server, request)) == ([431], "headers_too_large")


def test_whatever_stops_arriving_is_closed_and_a_quiet_stream_is_not(impatient):
    created = impatient.client.create()
    match, timeout = created["match"], ([408], "request_timeout")
    expected = {
        b"": ([], None),
        b"\r\n": ([], None),
        b"GET /health/live HTTP/1.1\r\nHo": timeout,
        post("/v1/managers", b'{"na', length=100): timeout,
        post("/v1/nowhere", b'{"na', length=100): ([404], "no_such_route"),
        b"GET /health/live HTTP/1.1\r\n\r\nGET /hea": ([200, 408], "request_timeout"),
    }

    with impatient.client.follow(match, after=match["version"]) as stream:
        connections = {request: connect(impatient, request) for request in expected}
        assert {request: heard(connection) for request, connection in connections.items()} == expected
        impatient.client.act(match, created["tokens"]["home"])
        assert (
            next(line for line in stream.iter_lines() if line.startswith("id: "))
            == f"id: {match['version'] + 1}"
        )


def test_past_the_cap_a_connection_is_told_so_and_a_place_that_is_freed_is_used(start_sqlite_server):
    server = start_sqlite_server("--max-connections", "3")

    with ExitStack() as stack:
        for _ in range(3):
            stack.enter_context(connect(server))
        assert heard(connect(server, head_of(100))) == ([503], "too_many_connections")

    eventually(lambda: heard(connect(server, head_of(100))) == ([200], None))


def test_an_offer_to_upgrade_is_declined_and_the_body_is_kept(sqlite_server):
    offer = (
        "Connection: Upgrade, HTTP2-Settings",
        "Upgrade: h2c",
        "HTTP2-Settings: AAMAAABkAAQCAAAAAAIAAAAA",
    )
    request = post("/v1/managers", NEW_ACCOUNT, *offer)

    assert heard(connect(sqlite_server, request * 2 + head_of(100))) == ([201, 201, 200], None)
    in_two_parts = connect(sqlite_server, request[:-5])
    ok(sqlite_server.client.get("/health/live"))
    in_two_parts.sendall(request[-5:] + head_of(100))
    assert heard(in_two_parts) == ([201, 200], None)
    assert heard(connect(sqlite_server, b"CONNECT test:1 HTTP/1.1\r\n\r\n")) == ([400], "bad_request")


def test_slow_uploads_keep_nobody_else_from_uploading(start_sqlite_server):
    server = start_sqlite_server()
    client = server.client
    export = client.get(f"/v1/matches/{client.create(GALEANO)['match']['id']}/export").content
    pack = ok(client.get("/v1/packs/standard"))

    with ExitStack() as stack:
        for route in ("/v1/verifications", "/v1/packs") * 50:
            slow = stack.enter_context(
                connect(server, post(route, b"", "Expect: 100-continue", length=2**19))
            )
            assert slow.recv(100).startswith(b"HTTP/1.1 100")

        assert ok(client.post("/v1/verifications", content=export))["valid"]
        assert ok(client.post("/v1/packs", json=pack))["name"] == pack["name"]


def test_uploads_share_64_mb_and_the_oldest_makes_way(start_sqlite_server):
    server, body = start_sqlite_server(), b"?" * 2**24
    request = post("/v1/verifications", body, "Connection: close")

    oldest, *others = (connect(server, request[: -(2**20)]) for _ in range(5))

    assert heard(oldest) == ([503], "overloaded")
    for connection in others:
        connection.sendall(request[-(2**20) :])
        assert heard(connection) == ([400], "not_an_export")


PADDING = "X-Padding: " + "x" * 60_000
POLL = "GET /v1/events?wait=60 HTTP/1.1\r\n"


@pytest.mark.parametrize(
    ("count", "request_", "expected"),
    [
        (300, f"{POLL}{PADDING}".encode(), ([503], "overloaded")),
        (15, POLL.encode() + b"a:\r\n" * 10_000, ([503], "overloaded")),
        (300, post("/v1/managers", b"{", PADDING, length=100), ([503], "overloaded")),
        (300, f"{POLL}{PADDING}\r\n\r\n".encode(), ([503], "overloaded")),
        (300, f"GET /health/live HTTP/1.1\r\n{PADDING}\r\n\r\n".encode(), ([200], None)),
    ],
    ids=["unfinished", "many small ones", "before a stalled body", "of a long poll", "of an idle connection"],
)
def test_large_headers_share_16_mb_and_the_oldest_make_way(start_sqlite_server, count, request_, expected):
    server, ordinary = start_sqlite_server(), head_of(4_000)
    slow_but_small, oldest = connect(server, ordinary[:-2]), connect(server, request_)
    ok(server.client.get("/health/live"))

    with ExitStack() as stack:
        for _ in range(count):
            stack.enter_context(connect(server, request_))
        oldest.settimeout(20)  # sooner than any deadline would close it

        assert heard(oldest) == expected
        assert heard(connect(server, head_of(64 * 1024))) == ([200], None)
        slow_but_small.sendall(ordinary[-2:])
        assert heard(slow_but_small) == ([200], None)


def test_a_request_that_has_ended_gives_its_share_back(sqlite_server):
    stalled = connect(sqlite_server, (large := head_of(60_000))[:-2])
    upload = connect(sqlite_server, post("/v1/managers", NEW_ACCOUNT, "Connection: close")[:-2])

    for _ in range(300):
        assert heard(connect(sqlite_server, large)) == ([200], None)
    for _ in range(5):
        assert refusal(sqlite_server.client.post("/v1/verifications", content=b"?" * 2**24))[0] == 400

    stalled.sendall(large[-2:])
    upload.sendall(NEW_ACCOUNT[-2:])
    assert (heard(stalled), heard(upload)) == (([200], None), ([201], None))


def test_a_hang_up_frees_a_long_poll(impatient):
    client = impatient.client
    match, token = client.create()["match"], client.register("Ada")["token"]
    cursor = ok(client.get("/v1/events"))["cursor"]
    polls = [f"matches/{match['id']}?after={match['version']}&", f"events?cursor={cursor}&"]
    polls += ["managers/me/turns?", "managers/me/challenges?"]

    with ExitStack() as stack:
        for poll in polls:
            request = f"GET /v1/{poll}wait=60 HTTP/1.1\r\nAuthorization: Bearer {token}\r\n\r\n"
            stack.enter_context(connect(impatient, request.encode()))
        eventually(lambda: metrics_of(impatient)["touchline_open_streams"] == len(polls))

    eventually(lambda: metrics_of(impatient)["touchline_open_streams"] == 0)
