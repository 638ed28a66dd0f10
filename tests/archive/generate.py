"""Adds to the archive whatever it lacks for today's rules and store. It never replaces a file.

python -m tests.archive.generate
"""

import json
import lzma
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path
from uuid import uuid4

import msgspec

from tests.archive.contents import FILES, fingerprints, label, shown
from tests.archive.specimens import Specimens, collect
from tests.support import exports, signatures
from tests.support.client import ADA, GALEANO, auth, ok
from tests.support.competitions import START, Contest, founding
from tests.support.server import Server, eventually
from touchline.domain.audit.export import read_export
from touchline.domain.competition.audit.export import VERSION
from touchline.domain.competition.model.terms import EDITION
from touchline.domain.games import CURRENT
from touchline.service.store.formats import FORMAT

EXPORTS = {
    "five-a-side": {
        "galeano": exports.against_galeano,
        "people": exports.five_a_side,
        "fork": exports.fork_of_a_fork,
    },
    "eleven-a-side": {"people": lambda: exports.eleven_a_side(whole=True)},
}
SPECIMENS = {"five-a-side": 200, "eleven-a-side": 40}


def lacks(name):
    return not (FILES / f"{name}.xz").exists()


def keep(name, content):
    packed = lzma.compress(content if isinstance(content, bytes) else msgspec.json.encode(content))
    (FILES / f"{name}.xz").write_bytes(packed)
    print(f"{name}.xz, {len(packed):,} bytes")


def add_exports(rules):
    for kind, sample in EXPORTS[rules.id].items():
        name = f"{label(rules)}.{kind}"
        if lacks(f"{name}.jsonl"):
            export = exports.export_of(sample())
            keep(f"{name}.shown.json", shown(read_export(export)))
            keep(f"{name}.jsonl", export)


def add_specimens(rules):
    if lacks(name := f"{label(rules)}.specimens.json"):
        pack = next(iter(rules.packs().values()))
        specimens = Specimens(json.loads(pack.document), list(collect(rules, pack, SPECIMENS[rules.id])), {})
        specimens.fingerprints = fingerprints(specimens.events(rules))
        keep(name, specimens)


def add_competition():
    name = f"competition.v{VERSION}"
    if lacks(f"{name}.league"):
        keep(f"{name}.jwks", signatures.JWKS)
        keep(f"{name}.league", signatures.corrected_league()[1])
    if lacks(by_mail := f"{name}.edition{EDITION}"):
        keep(by_mail, signatures.league_by_mail())


def add_store(name):
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary)
        with Server(folder, folder / "live.db", "--webhook-networks", "127.0.0.1") as server:
            keep(f"{name}.shown.json", fill(server.client))
        with closing(sqlite3.connect(folder / "live.db")) as live:
            live.execute("VACUUM INTO ?", (str(folder / "kept.db"),))
        keep(f"{name}.sqlite", (folder / "kept.db").read_bytes())


def fill(client):
    """A rated match, a fork, a short eleven-a-side, a cup, and a match in play with its token and retry."""
    account = (grace := client.register("Grace"))["token"]
    cup = Contest(client, grace, ok(founding(client, grace, [GALEANO] * 3, format="groups")))
    ok(cup.send(START))
    eventually(lambda: ok(client.get(cup.path))["winner"])
    hook = {"url": str(client.base_url), "types": ["challenge.received"]}  # none comes, so it is never called
    ok(client.post("/v1/webhooks", json=hook, headers=auth(account)))
    rated = client.create(token=account)["match"]
    client.play_until(rated, account)
    body = {"at": 60, "nearest": True, "seats": {"home": GALEANO, "away": {"ai": "random"}}}
    fork = ok(client.post(f"/v1/matches/{rated['id']}/forks", json=body))["match"]
    eleven = client.create(ADA, {"ai": "coach"}, ruleset="eleven-a-side", token=account)["match"]
    for _ in range(20):
        eleven = client.act(eleven, account)
    ok(client.command(eleven, account, {"type": "resign"}))
    in_play = client.create(key=(key := str(uuid4())))
    client.play_until(in_play["match"], in_play["tokens"]["home"], "select_lineup")

    finished = [match["id"] for match in (rated, fork, eleven)]
    ok(client.get(f"/v1/matches/{rated['id']}/receipt"))
    paths = ["/v1/matches", "/v1/standings", "/v1/competitions", "/.well-known/jwks.json"]
    paths += [cup.path + route for route in ("", "/fixtures", "/table", "/scorers", "/events")]
    paths += [
        f"/v1/matches/{match}{route}"
        for match in (*finished, in_play["match"]["id"])
        for route in ("", "?at=10", "/events", "/stats")
    ]
    return {
        "answers": {path: ok(client.get(path)) for path in paths},
        "finished": finished,
        "account": account,
        "in_play": {"id": in_play["match"]["id"], "token": in_play["tokens"]["home"], "key": key},
    }


if __name__ == "__main__":
    FILES.mkdir(exist_ok=True)
    for rules in CURRENT.values():
        add_exports(rules)
        add_specimens(rules)
    add_competition()
    if lacks(f"store.v{FORMAT}.sqlite"):
        add_store(f"store.v{FORMAT}")
