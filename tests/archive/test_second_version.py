"""A later release lists a new version of a game beside the old, with another type of view and of pack."""

import json
import subprocess
import sys

import pytest

from tests.support import second_version
from tests.support.client import ADA, GALEANO, ok, refusal
from tests.support.server import Server

LATER_RELEASE = [sys.executable, second_version.__file__]
FIRST, SECOND = "five-a-side", "five-a-side.v3"


def later_release(*arguments, input=None):
    done = subprocess.run([*LATER_RELEASE, *arguments], input=input, capture_output=True, timeout=120)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


@pytest.fixture(scope="module")
def upgraded(tmp_path_factory):
    """A client of the later release, and a match that was begun before the upgrade."""
    folder = tmp_path_factory.mktemp("upgrade")
    with Server(folder, folder / "touchline.db") as server:
        old = server.client.create()
    with Server(folder, server.database, command=LATER_RELEASE) as server:
        yield server.client, old


def test_each_version_plays_with_its_own_view_and_pack_and_its_export_is_read_by_it(upgraded):
    client, old = upgraded
    for created, version, tag, stadium in ((old, 2, FIRST, None), (client.create(), 3, SECOND, "The Cage")):
        match = client.play_until(created["match"], created["tokens"]["home"])
        assert (match["status"], match["ruleset"], match["rules_version"]) == ("finished", FIRST, version)

        export = client.get(f"/v1/matches/{match['id']}/export").content
        assert later_release("verify", "-", "--json", input=export)["findings"]["rules_version"] == version
        replayed = later_release("replay", "-", "--at", "1", "--json", input=export)
        for shown in (match["state"], replayed["state"], ok(client.get(f"/v1/packs/{match['pack']}"))):
            assert (shown["ruleset"], shown.get("stadium")) == (tag, stadium)


def test_a_new_match_takes_a_pack_of_the_new_type_and_no_other(upgraded):
    client, old = upgraded
    stored = ok(client.post("/v1/packs", json=ok(client.get("/v1/packs/standard")) | {"stadium": "The Yard"}))
    assert stored["ruleset"] == FIRST
    assert client.create(pack=stored["id"])["match"]["state"]["stadium"] == "The Yard"

    terms = {"ruleset": FIRST, "seats": {"home": ADA, "away": GALEANO}, "pack": old["match"]["pack"]}
    assert refusal(client.post("/v1/matches", json=terms)) == (422, "wrong_pack")


def test_the_contract_tells_the_versions_apart():
    schemas = later_release("openapi")["components"]["schemas"]
    for union, first, second in (
        ("GameState", "FiveASideView", "StadiumView"),
        ("Pack", "Deck", "StadiumDeck"),
    ):
        mapping = schemas[union]["discriminator"]["mapping"]
        assert [mapping[tag].rpartition("/")[2] for tag in (FIRST, SECOND)] == [first, second]
