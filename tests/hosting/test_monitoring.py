"""Metrics and logs."""

import json
import re
import uuid
from pathlib import Path

import pytest

from tests.support.client import auth, ok
from tests.support.metrics import metrics_of, samples_of
from tests.support.postgres import PASSWORD
from tests.support.server import eventually
from touchline.api.cli.hosting.serve import serve

pytestmark = pytest.mark.both_databases


def line_for(server, response):
    lines = map(json.loads, server.log.splitlines())
    [line] = [line for line in lines if line.get("request_id") == response.headers["x-request-id"]]
    return line


def test_metrics_count_commands_commits_and_streams(start_sqlite_server):
    server = start_sqlite_server()
    client = server.client
    created = client.create()
    match, token = created["match"], created["tokens"]["home"]
    before = metrics_of(server)

    client.act(client.act(match, token), token)
    client.command(match, token, {"type": "pass"})
    client.get("/health/ready")
    with client.follow(match) as stream:
        lines = stream.iter_lines()
        next(line for line in lines if line.startswith("data"))
        after = metrics_of(server)

    for name in ("commands_total", "commit_seconds_count", "commit_batch_size_sum"):
        assert after[f"touchline_{name}"] - before[f"touchline_{name}"] == 2
    gauges = [after[f"touchline_{name}"] for name in ("open_streams", "cached_matches", "projection_lag")]
    assert gauges == [1, 1, 0]
    eventually(lambda: metrics_of(server)["touchline_open_streams"] == 0)


def test_no_request_can_add_a_series_of_its_own(sqlite_server):
    def series_after_strange_requests():
        sqlite_server.client.get(f"/v1/matches/{uuid.uuid4().hex}")
        sqlite_server.client.get(f"/{uuid.uuid4()}")
        sqlite_server.client.get("/metrics")
        return {(sample.name, *sample.labels.values()) for sample in samples_of(sqlite_server)}

    series = series_after_strange_requests()

    assert ("touchline_requests_total", "GET", "/v1/matches/{id}", "404") in series
    assert series_after_strange_requests() == series


def test_a_request_has_a_line_in_the_log_under_the_id_in_its_reply(sqlite_server):
    match = sqlite_server.client.create()["match"]

    line = line_for(sqlite_server, sqlite_server.client.get(f"/v1/matches/{match['id']}"))

    expected = {"message": "GET /v1/matches/{id}", "status": 200, "match": match["id"], "client": "127.0.0.1"}
    assert line.items() >= expected.items()


def test_a_proxys_request_id_is_kept_if_it_is_plain(sqlite_client):
    def echoed(offered):
        return sqlite_client.get("/health/live", headers={"X-Request-ID": offered}).headers["x-request-id"]

    assert [echoed(offered) == offered for offered in ("edge-7f.3", "two words", "x" * 65)] == [
        True,
        False,
        False,
    ]


def test_only_a_trusted_proxy_may_name_the_client(sqlite_server, start_sqlite_server):
    def client_seen_by(server):
        reply = server.client.get("/health/live", headers={"X-Forwarded-For": "203.0.113.9"})
        return line_for(server, reply)["client"]

    assert client_seen_by(sqlite_server) == "203.0.113.9"
    assert client_seen_by(start_sqlite_server("--trusted-proxies", "192.0.2.0/24")) == "127.0.0.1"


def test_no_secret_reaches_the_log_or_the_metrics(start_postgres_server, postgres):
    host_key, key = "the-hosts-own-key", str(uuid.uuid4())
    server = start_postgres_server("--host-key", host_key)
    client = server.client
    client.headers["X-Host-Key"] = host_key
    created = client.create(away={"invite": True}, key=key)
    match, token = created["match"], created["tokens"]["home"]
    ticket = ok(client.post(f"/v1/matches/{match['id']}/seats/home/tickets", headers=auth(token)))["ticket"]
    with client.follow(match, ticket=ticket) as stream:
        assert stream.status_code == 200
    client.get(f"/v1/matches/{token}")
    client.get(f"/{token}")
    with postgres.down():
        client.command(match, token, {"type": "resign"})

    shown = server.log + client.get("/metrics").text
    assert "The store failed" in shown
    secrets = (host_key, key, token, ticket, created["invites"]["away"], PASSWORD)
    assert [secret for secret in secrets if secret in shown] == []


def test_the_log_can_be_plain_and_leave_requests_out(start_sqlite_server):
    server = start_sqlite_server("--log-format", "text", "--no-access-log")

    server.client.create()

    assert server.log == f"INFO Touchline is at {server.url}\n"


def test_the_reference_names_every_flag_and_every_metric(sqlite_server):
    page = (Path(__file__).parents[2] / "docs" / "reference.md").read_text()
    ours = re.findall(r"# TYPE (touchline_\w+)", sqlite_server.client.get("/metrics").text)

    names = [flag.opts[0] for flag in serve.params] + [name for name in ours if not name.endswith("_created")]

    assert [name for name in names if f"`{name}`" not in page] == []


def test_a_monitor_may_ask_with_head(sqlite_client):
    for path in ("/health/live", "/health/ready", "/metrics"):
        response = sqlite_client.head(path)
        assert (response.status_code, response.content) == (200, b"")
