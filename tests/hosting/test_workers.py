"""`serve --workers`."""

import json
import os
import signal
import socket

import httpx
import pytest

from tests.support.load import Load
from tests.support.metrics import metrics_of
from tests.support.server import eventually, run_cli

pytestmark = pytest.mark.both_databases


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def answering(server):
    """The workers that have answered a request so far, after one more on a new connection."""
    httpx.get(f"{server.url}/health/live", trust_env=False)
    return {line["pid"] for line in map(json.loads, server.log.splitlines()) if "status" in line}


def test_workers_share_the_port_and_the_metrics_and_a_dead_one_is_replaced(start_postgres_server):
    server = start_postgres_server("--workers", "2")

    with Load(server) as load:
        first = eventually(lambda: len(pids := answering(server)) == 2 and pids)
    assert metrics_of(server)["touchline_commands_total"] == load.answers[200]
    load.check(server.client)

    os.kill(min(first), signal.SIGKILL)
    eventually(lambda: "will be replaced" in server.log)
    eventually(lambda: answering(server) - first)

    assert server.stop() == 0
    assert not is_listening(server.port)


def test_workers_end_with_a_supervisor_that_is_killed(start_postgres_server, tmp_path):
    server = start_postgres_server("--workers", "2", env=os.environ | {"TMPDIR": str(tmp_path)})
    assert is_listening(server.port)

    server.kill()

    eventually(lambda: not is_listening(server.port))


def test_several_workers_on_sqlite_are_refused(tmp_path):
    result = run_cli("serve", "--port", 0, "--workers", 2, cwd=tmp_path)

    assert (result.returncode, "need PostgreSQL" in result.stderr) == (2, True)
    assert list(tmp_path.iterdir()) == []
