"""What careless clients cost a server whose memory is capped."""

import resource
import socket
import time
from contextlib import ExitStack, suppress

from tests.benchmarks.service.rig import SQLITE, announce, cpu_seconds, peak_megabytes
from tests.support.client import GALEANO, ok
from tests.support.metrics import metrics_of
from tests.support.server import COMMAND, eventually

CAP_MEGABYTES = 1_500
"""Of data, which counts each thread's stack and whatever is reserved but untouched."""
CONNECTIONS = 12_000
POLLS = 1_000

_UPLOAD = b"POST /v1/verifications HTTP/1.1\r\nContent-Length: 16777216\r\n\r\n" + b" " * 16_000_000
_HALF_A_HEAD = b"GET /health/live HTTP/1.1\r\nX-Padding: "
_CROWDS = {
    "nothing": (0, b""),
    "10 headers of 32 MB": (10, _HALF_A_HEAD + b"x" * 32_000_000),
    "50 uploads that stall at 1 KB": (50, _UPLOAD[:1_000]),
    "50 uploads that stall at 16 MB": (50, _UPLOAD),
    "2,500 headers that stall at 60 KB": (2_500, _HALF_A_HEAD + b"x" * 60_000),
    "2,500 that stall after 2,000 tiny headers": (2_500, _HALF_A_HEAD + b"\r\nab: cd" * 2_000),
    f"{CONNECTIONS + 500:,} silent connections": (CONNECTIONS + 500, b""),
    f"{CONNECTIONS - 1:,} headers that stall at 60 KB": (CONNECTIONS - 1, _HALF_A_HEAD + b"x" * 60_000),
    f"{CONNECTIONS - 1:,} headers that stall at 8 KB": (CONNECTIONS - 1, _HALF_A_HEAD + b"x" * 8_000),
}


def careless(rig):
    resource.setrlimit(resource.RLIMIT_NOFILE, (resource.getrlimit(resource.RLIMIT_NOFILE)[1],) * 2)
    capped = ["prlimit", f"--data={CAP_MEGABYTES * 10**6}", *COMMAND]
    yield "careless clients", "peak MB", "server CPU s", "ordinary verifications"
    for name, (count, request) in _CROWDS.items():
        announce(name)
        with rig.server(SQLITE, capped) as server, ExitStack() as stack:
            client = server.client
            export = client.get(f"/v1/matches/{client.create(GALEANO)['match']['id']}/export").content
            created, before = client.create(), cpu_seconds(server)
            _connect(stack, server, count, request)
            time.sleep(1)
            client.act(created["match"], created["tokens"]["home"])
            cpu = cpu_seconds(server) - before
            answered = sum(client.post("/v1/verifications", content=export).is_success for _ in range(20))
            yield name, f"{peak_megabytes(server):.0f}", f"{cpu:.1f}", f"{answered} of 20"
    yield ()
    yield "feed polls that wait", "CPU ms a command of an unlisted match"
    for count in (0, POLLS):
        with rig.server(SQLITE, capped) as server, ExitStack() as stack:
            yield f"{count:,}", f"{_command_beside_polls(stack, server, count):.1f}"


def _connect(stack, server, count, request):
    for _ in range(count):
        connection = stack.enter_context(socket.create_connection(("127.0.0.1", server.port), timeout=30))
        with suppress(ConnectionError):
            connection.sendall(request)


def _command_beside_polls(stack, server, count):
    client, commands = server.client, 0
    matches = [client.create(visibility="unlisted") for _ in range(10)]
    poll = f"GET /v1/events?cursor={ok(client.get('/v1/events'))['cursor']}&wait=60 HTTP/1.1\r\n\r\n"
    _connect(stack, server, count, poll.encode())
    eventually(lambda: metrics_of(server)["touchline_open_streams"] == count)
    time.sleep(1)
    before = cpu_seconds(server)
    for created in matches:
        match = created["match"]
        while match["decision"]:
            match, commands = client.act(match, created["tokens"]["home"]), commands + 1
    return (cpu_seconds(server) - before) / commands * 1000
