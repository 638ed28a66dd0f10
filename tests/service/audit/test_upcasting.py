"""An event in an old shape, through verifying, the store, the projections, an export and a fork.

No event has had two shapes yet, so these tests give GoalScored a past: a version 0 that named a `scorer`.
"""

import inspect
import json
import subprocess
import sys

import pytest

from tests.support.client import GALEANO, ok
from tests.support.exports import Forgery, against_galeano
from tests.support.rows import entries_of
from touchline.domain.audit.export import read_export
from touchline.domain.audit.upcasting import UPCASTS
from touchline.domain.audit.verification import verify


def scorer_to_player(old):
    return {"type": "GoalScored", "side": old["side"], "player": old["scorer"]}


TOUCHLINE_WITH_THE_UPCAST = f"""
from touchline.domain.audit.upcasting import UPCASTS
{inspect.getsource(scorer_to_player)}
UPCASTS["GoalScored", 0] = scorer_to_player
from touchline.api.cli.main import main
main()
"""


@pytest.fixture
def old():
    forgery = Forgery(against_galeano())
    for envelope in forgery.log:
        if (goal := envelope["event"])["type"] == "GoalScored":
            envelope["event"] = {
                "type": "GoalScored",
                "event_version": 0,
                "side": goal["side"],
                "scorer": goal["player"],
            }
    return forgery.rehashed()


def test_an_old_shape_verifies_only_with_its_upcast_and_is_still_checked(old, monkeypatch):
    seq, goal = old.first("GoalScored")
    assert old.caught() == (seq, "rules")
    monkeypatch.setitem(UPCASTS, ("GoalScored", 0), scorer_to_player)
    assert old.caught() is None
    goal["scorer"] = "somebody-else"
    assert old.rehashed().caught() == (seq, "rules")


def test_an_old_shape_is_kept_as_written_and_shown_as_new(old, tmp_path, start_sqlite_server, monkeypatch):
    command, database = [sys.executable, "-c", TOUCHLINE_WITH_THE_UPCAST], tmp_path / "old.db"
    subprocess.run(
        [*command, "import", "--database", database, "-"], input=old.file(), check=True, timeout=120
    )
    topics = {topic for topic, _ in entries_of(database, f"match:{old.header['match']}")}
    assert {topic for topic in topics if "GoalScored" in topic} == {"copied:match:GoalScored.v0"}

    client = start_sqlite_server(database=database, command=command).client
    [match], today = ok(client.get("/v1/matches"))["items"], Forgery(against_galeano())
    assert match["score"] == today.log[-1]["event"]["score"]
    assert [item["event"] for item in client.events(match)] == [item["event"] for item in today.log]
    _, *exported = map(json.loads, client.get(f"/v1/matches/{match['id']}/export").content.splitlines())
    assert exported == old.log

    body = {"at": len(old.log), "nearest": True, "seats": {"home": GALEANO, "away": GALEANO}}
    fork = ok(client.post(f"/v1/matches/{match['id']}/forks", json=body))["match"]
    export = client.get(f"/v1/matches/{fork['id']}/export").content
    monkeypatch.setitem(UPCASTS, ("GoalScored", 0), scorer_to_player)
    assert b'"scorer"' in export
    assert verify(read_export(export)).valid
