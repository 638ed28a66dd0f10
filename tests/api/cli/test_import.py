import json

import pytest
from click.testing import CliRunner
from msgspec.structs import replace

from tests.support.client import ADA, GALEANO, ok
from tests.support.exports import Forgery, against_galeano, eleven_a_side, export_of, fork_of_a_fork, hosted
from tests.support.server import eventually
from touchline.api.cli.main import main
from touchline.domain.five_a_side.ruleset import FIVE_A_SIDE
from touchline.domain.match.model.packs import Pack
from touchline.domain.simulation.headless import ai_seat


@pytest.fixture
def bring(tmp_path):
    def run(database, *exports):
        files = [tmp_path / f"{number}.jsonl" for number in range(len(exports))]
        for file, export in zip(files, exports, strict=True):
            file.write_bytes(export)
        arguments = ["import", "--database", str(database), *map(str, files)]
        return CliRunner().invoke(main, arguments, catch_exceptions=False)

    return run


def test_matches_imported_beside_a_server_are_listed_but_neither_fed_nor_rated(start_server, bring):
    server = start_server()
    client = server.client
    ratable = hosted(FIVE_A_SIDE, ai_seat("galeano"), ai_seat("random"))
    tables = [ratable, eleven_a_side(), fork_of_a_fork()]
    # Spelled with other spacing and escapes, and stored as first written all the same.
    assert bring(server.database, *(Forgery(table).file() for table in tables)).exit_code == 0

    for table in tables:
        assert client.get(f"/v1/matches/{table.record.id}/export").content == export_of(table)
    listed = eventually(lambda: (items := ok(client.get("/v1/matches"))["items"])[2:] and items)
    assert [(item["id"], item["status"]) for item in reversed(listed)] == [
        (table.record.id, "finished") for table in tables
    ]
    assert ok(client.get("/v1/events"))["items"] == ok(client.get("/v1/standings"))["items"] == []
    body = {"at": 30, "nearest": True, "seats": {"home": ADA, "away": GALEANO}}
    assert ok(client.post(f"/v1/matches/{ratable.record.id}/forks", json=body))["tokens"]["home"]


def test_an_import_brings_its_own_pack(sqlite_server, bring):
    deck = Pack.of(replace(against_galeano().pack.content, name="A deck from elsewhere"))
    table = hosted(FIVE_A_SIDE, ai_seat("galeano"), ai_seat("galeano"), seed="own pack", pack=deck)
    assert bring(sqlite_server.database, export_of(table)).exit_code == 0
    assert sqlite_server.client.view({"id": table.record.id})["pack"] == deck.id
    assert sqlite_server.client.get(f"/v1/packs/{deck.id}").json() == json.loads(deck.document)


def test_importing_twice_is_harmless_and_another_match_under_the_id_is_refused(new_database, bring):
    database, export = new_database(), export_of(against_galeano())
    other = Forgery(against_galeano())
    other.log[0]["event"]["seats"]["home"]["name"] = "Mallory"

    twice = bring(database, export, export)
    assert twice.exit_code == 0
    assert ["Imported" in line for line in twice.stdout.splitlines()] == [True, False]
    refused = bring(database, other.rehashed().file(), export)
    assert refused.exit_code == 1
    assert "a different match" in refused.stderr
    assert "already in the store" in refused.stdout


def test_an_invalid_or_unusable_file_stores_nothing_and_stops_no_other(tmp_path, bring):
    database, forgery = tmp_path / "store.db", Forgery(against_galeano())
    del forgery.log[70]

    invalid = bring(database, forgery.file())
    assert invalid.exit_code == 1
    assert "Invalid at event 71" in invalid.stderr
    mixed = bring(database, b"not JSON", export_of(against_galeano()))
    assert mixed.exit_code == 2
    assert "0.jsonl: This is not a Touchline export" in mixed.stderr
    assert "1.jsonl: Imported" in mixed.stdout
