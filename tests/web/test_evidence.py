"""What the page keeps for a dispute, and how it marks what was not played here from the start."""

import re

from click.testing import CliRunner
from playwright.sync_api import expect

from tests.support.client import GALEANO, ok
from tests.support.competitions import founding
from tests.support.exports import Forgery, against_galeano, hosted
from tests.support.server import eventually, run_cli
from tests.support.table import ADA, BEN
from tests.web.visitor import signed_in
from touchline.api.cli.main import main
from touchline.domain.audit.signing import Signed
from touchline.domain.five_a_side.ruleset import FIVE_A_SIDE
from touchline.domain.match.model.commands import Resign
from touchline.domain.match.model.sides import HOME


def test_receipts_outlast_a_reload_and_the_saved_file_verifies(visit, sqlite_server, inspect, tmp_path):
    ada, versions = visit().start(), []

    def holds(count):
        expect(ada.page.locator(".receipts")).to_contain_text(f"holds {count} receipt")
        versions.append(ada.match["version"])

    holds(1)
    ada.answer()
    holds(2)
    ada.page.reload()
    ada.answer()
    holds(3)
    inspect(ada)
    ada.button("Play it out for me").click()
    ada.confirm("Play it out")
    holds(4)
    with ada.page.expect_download() as download:
        ada.button("Save my receipts").click()
    download.value.save_as(saved := tmp_path / download.value.suggested_filename)

    assert [Signed.read(jws).statement.seq for jws in saved.read_text().split()] == versions
    export = sqlite_server.client.get(f"/v1/matches/{ada.match['id']}/export").content
    arguments = ["verify", "-", "--key", sqlite_server.url, "--receipt", str(saved)]
    assert "signed receipt vouches for every event" in CliRunner().invoke(main, arguments, export).output

    watcher = visit(ada.page.url)
    expect(watcher.button("Verify")).to_be_visible()
    expect(watcher.page.locator(".receipts")).to_have_count(0)


def test_imports_and_forks_are_marked_and_an_import_seats_nobody(visit, start_sqlite_server, inspect):
    server = start_sqlite_server()
    client, table = server.client, hosted(FIVE_A_SIDE, ADA, BEN)
    table.send(HOME, Resign())
    account, file = client.register("Grace"), Forgery(table)
    for seat in file.log[0]["event"]["seats"].values():
        seat["manager"] = account["id"]
    run_cli("import", "-", "--database", server.database, input=file.rehashed().file().decode(), check=True)
    eventually(lambda: ok(client.get("/v1/matches"))["items"])
    native = client.create(GALEANO)["match"]["id"]
    body = {"at": 30, "nearest": True, "seats": {"home": GALEANO, "away": GALEANO}}
    fork = ok(client.post(f"/v1/matches/{native}/forks", json=body))["match"]["id"]
    marks = {native: [], table.record.id: ["Imported"], fork: ["Fork"]}

    grace = visit(server=server, wallet=signed_in(account))
    for id, mark in marks.items():
        expect(row := grace.page.locator(f"a[href$='{id}']")).to_have_count(1)
        expect(row.locator(".provenance")).to_have_text(mark)
    inspect(grace)
    for id in (table.record.id, fork):
        expect(grace.go(f"#/matches/{id}").page.locator(".scoreboard .provenance")).to_have_text(marks[id])
        expect(grace.button("Play again")).to_have_count(0)
    expect(grace.link("The match that this was forked from")).to_have_attribute("href", re.compile(native))


def test_an_import_is_not_called_verified_and_a_chosen_seed_is_marked(visit, start_sqlite_server):
    server, file = start_sqlite_server(), Forgery(against_galeano())
    run_cli("import", "-", "--database", server.database, input=file.file().decode(), check=True)
    eventually(lambda: ok(server.client.get("/v1/matches"))["items"])
    ok(founding(server.client, server.client.register("Olive"), [GALEANO] * 2, seed="chosen"))

    ada = visit(f"#/matches/{file.header['match']}", server=server)
    ada.button("Verify").click()
    expect(ada.page.locator(".verification")).to_contain_text("Origin unchecked.")
    expect(ada.go("#/competitions").page.get_by_text("Chosen seed")).to_be_visible()
