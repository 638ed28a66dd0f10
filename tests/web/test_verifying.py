"""The page's verdict on a file that somebody has sent is the command's."""

import json
import re

import pytest
from click.testing import CliRunner
from playwright.sync_api import expect

from tests.support.client import GALEANO, auth, ok
from tests.support.competitions import START, founding
from tests.support.server import eventually, run_cli
from touchline.api.cli.main import main


def match_export(client):
    return client.get(f"/v1/matches/{client.create(GALEANO)['match']['id']}/export").text


def competition_export(client):
    organiser = client.register("Olive")
    path = f"/v1/competitions/{ok(founding(client, organiser, [GALEANO] * 2))['id']}"
    ok(client.post(f"{path}/commands", json=START, headers=auth(organiser["token"])))
    eventually(lambda: ok(client.get(path))["status"] == "finished")
    return client.get(f"{path}/export").text


def signed_with(signature, file):
    header, rest = file.split("\n", 1)
    return json.dumps(json.loads(header) | {"signature": signature}) + "\n" + rest


def signature_of(file):
    return json.loads(file.split("\n", 1)[0])["signature"]


def choose(visitor, name, content):
    visitor.field("File").set_input_files({"name": name, "mimeType": "text/plain", "buffer": content})
    expect(visitor.page.get_by_role("heading", name=name, exact=True)).to_be_visible()
    return visitor.page.locator(".verification")


@pytest.mark.parametrize("export", [match_export, competition_export])
def test_only_a_file_that_fits_this_hosts_signature_is_verified(visit, sqlite_server, inspect, export):
    file, other = export(sqlite_server.client), export(sqlite_server.client)
    head, claims, _ = signature_of(file).split(".")
    forged = f"{head}.{claims}.{signature_of(other).split('.')[2]}"
    cases = {
        "anothers": (signed_with(signature_of(other), file).encode(), "It does not verify"),
        "forged": (signed_with(forged, file).encode(), "It does not verify"),
        "cut": ("".join(file.splitlines(keepends=True)[:-1]).encode(), "It does not verify"),
        "unsigned": (signed_with(None, file).encode(), "Origin unchecked."),
        "wide": (file.encode("utf-16"), "Verified."),
        "whole": (file.encode(), "Verified."),
    }
    reader = visit()
    reader.link("Verify").click()

    for name, (content, words) in cases.items():
        expect(choose(reader, name, content).locator("strong")).to_contain_text(words)
        command = CliRunner().invoke(main, ["verify", "-", "--key", sqlite_server.url], content)
        assert (command.exit_code == 0) is (words == "Verified."), name
    expect(reader.page.locator("dl")).to_contain_text("Lorenzo Galeano")
    expect(reader.field("File")).to_have_value(re.compile("whole$"))
    inspect(reader)

    with reader.page.expect_file_chooser():
        reader.field("File").click()
    expect(reader.field("File")).to_have_value("")
    expect(reader.page.locator(".verification")).to_have_count(0)


def test_another_hosts_file_is_unchecked_and_what_is_no_export_gets_no_verdict(visit, start_sqlite_server):
    foreign = competition_export(start_sqlite_server().client)
    reader = visit("#/verify")
    reader.excuse("400")

    expect(choose(reader, "foreign", foreign.encode())).to_contain_text("Origin unchecked.")
    expect(choose(reader, "notes", b"We won 3-0")).to_contain_text("This is not a Touchline export")


def test_a_competition_that_a_revoked_key_signed_does_not_verify(visit, start_sqlite_server):
    server = start_sqlite_server()
    file = competition_export(server.client)
    [key] = ok(server.client.get("/.well-known/jwks.json"))["keys"]
    run_cli("admin", "revoke-key", "--database", server.database, "--", key["kid"], check=True)
    eventually(lambda: key not in ok(server.client.get("/.well-known/jwks.json"))["keys"])

    verdict = choose(visit("#/verify", server=server), "stolen", file.encode())

    expect(verdict).to_contain_text("It does not verify")
