import sys
from importlib import import_module

import pytest

from tests.clients.guide import examples, needs, run, shell
from tests.support.client import GALEANO, ok

pytestmark = needs("bash")


@pytest.fixture(scope="module")
def generated(sqlite_server, tmp_path_factory):
    folder = tmp_path_factory.mktemp("generated")
    return folder, shell(examples("Python", "sh"), sqlite_server.url, folder)


def test_the_generator_makes_every_operation_without_a_warning(generated, sqlite_client):
    folder, output = generated
    paths = ok(sqlite_client.get("/openapi.json"))["paths"]

    assert output.strip() == "Generating touchline_client"
    made = {module.stem for module in folder.glob("touchline_client/api/*/[a-z]*.py")}
    assert made == {operation["operationId"] for item in paths.values() for operation in item.values()}


def test_the_client_finishes_both_games(generated, sqlite_server):
    output = run([sys.executable, "-c", examples("Python", "python")], sqlite_server.url, generated[0])

    results = [line.split() for line in output.splitlines() if not line.startswith("Goal:")]
    assert [game for game, *_ in results] == ["five-a-side", "eleven-a-side"]
    for _, match, home, away in results:
        view = sqlite_server.client.view({"id": match})
        assert (view["result"]["reason"], view["score"]) == (
            "full_time",
            {"home": int(home), "away": int(away)},
        )
    assert output.count("Goal:") == sum(int(home) + int(away) for *_, home, away in results)


def test_the_client_reads_problems_packs_streams_and_exports(generated, sqlite_server, monkeypatch):
    monkeypatch.syspath_prepend(generated[0])
    models, types = import_module("touchline_client.models"), import_module("touchline_client.types")
    match = sqlite_server.client.create(GALEANO, GALEANO)["match"]

    def call(operation, *path, **details):
        with import_module("touchline_client").Client(
            sqlite_server.url, httpx_args={"trust_env": False}
        ) as api:
            return import_module(f"touchline_client.api.{operation}").sync(*path, client=api, **details)

    assert call("matches.get_match", "nothing").status == 404
    assert isinstance(call("packs.get_pack", "standard"), models.Deck)
    assert isinstance(call("packs.get_pack", "printed"), models.ElevenASidePack)
    assert "MatchFinished" in call("events.stream_events", match["id"])
    export = call("audit.export_match", match["id"])
    assert call("audit.verify_export", body=types.File(export.encode())).valid is True


def test_the_client_plays_a_match_with_minimal_replies(generated, sqlite_server, monkeypatch):
    monkeypatch.syspath_prepend(generated[0])
    models, created = import_module("touchline_client.models"), sqlite_server.client.create()
    send = import_module("touchline_client.api.matches.send_command").sync
    match = models.MatchView.from_dict(created["match"])

    with import_module("touchline_client").AuthenticatedClient(
        sqlite_server.url, token=created["tokens"]["home"], httpx_args={"trust_env": False}
    ) as api:
        while match.decision:
            reply = send(match.id, client=api, body=match.decision.actions[0], prefer="return=minimal")
            match = reply.match

    assert (type(reply), match.result.reason) == (models.MinimalPlayed, "full_time")
