import json
from hashlib import sha256
from uuid import uuid4

import pytest

from tests.releases.moves import CALIBRATED, PRINTED
from tests.support.client import GALEANO, auth, ok, refusal
from touchline.domain.audit.export import read_export
from touchline.domain.audit.verification import verify


@pytest.fixture
def deck(client):
    return ok(client.get("/v1/packs/standard"))


@pytest.mark.parametrize("name", ["standard", "printed"])
def test_a_pack_sent_back_keeps_its_id_however_it_is_spelled(client, name):
    document = client.get(f"/v1/packs/{name}").content
    respelled = json.dumps(dict(reversed(json.loads(document, parse_int=float).items())), indent=1)

    for body in (document, respelled):
        response = client.post("/v1/packs", content=body)
        assert (response.status_code, response.json()["id"]) == (201, sha256(document).hexdigest())


def test_an_edited_pack_is_stored_by_its_hash_and_outlives_a_restart(start_server, deck):
    server = start_server()
    deck["players"][0]["name"] = "Zoë Mine"

    stored = ok(server.client.post("/v1/packs", json=deck))
    server.stop()
    client = server.start().client

    document = client.get(f"/v1/packs/{stored['id']}").content
    assert (json.loads(document), sha256(document).hexdigest()) == (deck, stored["id"])
    match = client.create(GALEANO, GALEANO, pack=stored["id"])["match"]
    assert (match["pack"], match["status"]) == (stored["id"], "finished")


def test_every_flaw_is_listed(client, deck):
    for player in deck["players"]:
        player["tactics"] = ["catenaccio"]
    deck["description"] = "\x1b[2J"
    deck["managers"][0]["tactic"]["best"] = 2**53

    response = client.post("/v1/packs", json=deck)

    assert refusal(response) == (422, "flawed_pack")
    assert [flaw["path"] for flaw in response.json()["flaws"]] == [
        ["description"],
        ["managers", 0, "tactic", "best"],
        *(["players", n, "tactics"] for n in range(len(deck["players"]))),
    ]


def test_an_unknown_field_is_malformed_and_hides_no_other_flaw(client, deck):
    response = client.post("/v1/packs", json=deck | {"colour": "red", "players": deck["players"][:10]})

    assert refusal(response) == (400, "flawed_pack")
    assert [flaw["path"] for flaw in response.json()["flaws"]] == [["colour"], ["players"]]


@pytest.mark.parametrize(
    ("body", "answer"),
    [
        (b"", (400, "invalid_json")),
        (b'{"name": "\\ud800"}', (400, "invalid_json")),
        (b"[" * 100_000, (400, "too_deep")),
        (b"[" * 65 + b"]" * 65, (400, "too_deep")),
        (b"[]", (400, "flawed_pack")),
        (b'{"ruleset": ["chess"]}', (400, "flawed_pack")),
        (b" " * (2**20 + 1), (413, "too_large")),
    ],
    ids=range(7),
)
def test_what_is_no_pack_is_refused(client, body, answer):
    assert refusal(client.post("/v1/packs", content=body)) == answer


def test_a_flood_of_flaws_is_cut_short(client):
    pack = ok(client.get("/v1/packs/printed")) | {"players": [{}] * 100_000}

    problem = client.post("/v1/packs", json=pack).json()

    assert (len(problem["flaws"]), "1000 or more" in problem["detail"]) == (1000, True)


def test_flaws_do_not_multiply_a_long_id(client, deck):
    deck["tactics"][0]["id"] = "x" * 500_000

    response = client.post("/v1/packs", json=deck)

    assert len(response.json()["flaws"]) > 5
    assert len(response.content) < 50_000


def test_a_retry_gives_the_first_answer_and_its_key_fits_no_other_pack(client, deck):
    headers = auth(None, str(uuid4()))

    first, again = (ok(client.post("/v1/packs", json=deck | {"name": "A"}, headers=headers)) for _ in "12")
    other = client.post("/v1/packs", json=deck | {"name": "B"}, headers=headers)

    assert first == again
    assert refusal(other) == (422, "idempotency_key_reused")


@pytest.mark.parametrize(("name", "pack"), [("printed", PRINTED), ("calibrated", CALIBRATED)])
def test_a_pack_of_release_1_is_built_in_by_its_id(client, name, pack):
    assert sha256(client.get(f"/v1/packs/{pack}").content).hexdigest() == pack

    match = client.create({"ai": "coach"}, {"ai": "coach"}, ruleset="eleven-a-side", pack=pack)["match"]
    verdict = verify(read_export(client.get(f"/v1/matches/{match['id']}/export").content))

    assert (verdict.first_mismatch, verdict.findings.built_in_pack) == (None, name)
