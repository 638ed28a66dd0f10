"""A stream that cannot be read is set aside, and all else goes on."""

import asyncio

import pytest
from click.testing import CliRunner

from tests.support.client import GALEANO, auth, ok, refusal
from tests.support.rows import cut_short, entries_of, lose, rewrite
from tests.support.service import act, create, tell
from touchline.api.cli.main import main

pytestmark = pytest.mark.both_databases

DAMAGED = (500, "damaged_stream")
EVERYDAY = ("/v1/matches", "/v1/standings", "/v1/events", "/v1/managers", "/health/ready")
FORFEIT = {"seconds": 1, "on_timeout": "forfeit"}


def out_of_place(database, stream, event):
    _, *rest = entries_of(database, stream)
    rewrite(database, stream, [next(entry for entry in rest if event in entry[0]), *rest])


def cut_before_an_upgrade(database, stream, event):
    entries = entries_of(database, stream)
    rewrite(database, stream, [(topic, each[:9] if event in topic else each) for topic, each in entries])


HARMS = {
    "a goal cut short": (cut_short, "GoalScored"),
    "a goal cut short before an upgrade": (cut_before_an_upgrade, "GoalScored"),
    "its creation cut short": (cut_short, "MatchCreated"),
    "its end cut short": (cut_short, "MatchFinished"),
    "a row lost": (lose, "GoalScored"),
    "its creation lost": (lose, "MatchCreated"),
    "an event out of place": (out_of_place, "HalfStarted"),
}


async def a_clock_fires(client):
    match = ok(await create(client, clock=FORFEIT))["match"]
    ended = ok(await client.get(f"/v1/matches/{match['id']}", params={"after": match["version"], "wait": 30}))
    return ended["result"]["reason"] == "forfeit"


@pytest.mark.parametrize("harm", HARMS)
def test_a_damaged_match_survives_a_rebuild_as_one_coded_error(tmp_path, harm, caplog):
    async def before(service, client):
        return [ok(await create(client, GALEANO, {"ai": "random"}))["match"]["id"] for _ in "12"]

    async def after(service, client):
        for route in ("", "/events", "/stream", "/stats", "/commentary", "/export"):
            assert refusal(await client.get(f"/v1/matches/{damaged}{route}")) == DAMAGED
        listed, *_ = [ok(await client.get(path)) for path in EVERYDAY]
        assert sound in [match["id"] for match in listed["items"]]
        metrics = (await client.get("/metrics")).text
        assert f'touchline_damaged_streams{{stream="match:{damaged[:8]}"}} 1' in metrics
        assert damaged not in metrics

    database = tmp_path / "touchline.db"
    damaged, sound = tell(before, database)
    do, event = HARMS[harm]
    do(database, f"match:{damaged}", event)

    assert (
        CliRunner().invoke(main, ["rebuild", "--database", str(database)], catch_exceptions=False).exit_code
        == 0
    )
    tell(after, database)
    assert caplog.text.count(f"'match:{damaged}' is damaged") == 1


def test_a_damaged_pack_under_more_clocks_than_fire_at_once_stops_no_other(new_database):
    async def before(service, client):
        deck = ok(await client.get("/v1/packs/standard")) | {"name": "Mine"}
        pack = ok(await client.post("/v1/packs", json=deck))["id"]
        created = await asyncio.gather(*(create(client, pack=pack, clock=FORFEIT) for _ in range(110)))
        return pack, ok(created[0])

    async def after(service, client):
        assert await a_clock_fires(client)
        refused = await act(client, created)
        assert (refusal(refused), f"pack:{pack}" in refused.text) == (DAMAGED, True)
        assert refusal(await create(client, pack=pack)) == DAMAGED

    database = new_database()
    pack, created = tell(before, database, process_managers=False)
    cut_short(database, f"pack:{pack}", "PackStored")
    tell(after, database)


def test_a_built_in_pack_is_played_whatever_has_become_of_its_row(new_database):
    async def after(service, client):
        ok(await act(client, created))
        ok(await act(client, ok(await create(client))))

    database = new_database()
    created = ok(tell(lambda service, client: create(client), database))
    cut_short(database, f"pack:{created['match']['pack']}", "PackStored")
    tell(after, database)


def test_a_damaged_account_locks_out_only_its_own_tokens_and_its_seats(tmp_path):
    """Nobody can tell any longer whether the token that obtained a seat's has been revoked."""

    async def before(service, client):
        ada = ok(await client.post("/v1/managers", json={"name": "Ada"}))
        lost = ok(await create(client, token=ada["token"]))
        ok(await act(client, lost))
        ok(await act(client, lost, {"type": "resign"}))
        return ada, ok(await create(client, token=ada["token"]))

    async def after(service, client):
        assert refusal(await client.get("/v1/managers/me", headers=auth(ada["token"]))) == DAMAGED
        assert refusal(await act(client, created)) == DAMAGED
        ok(await client.get(f"/v1/matches/{created['match']['id']}"))
        ok(await act(client, ok(await create(client))))
        _, standings, *_ = [ok(await client.get(path)) for path in EVERYDAY]
        assert [row["lost"] for row in standings["items"] if row["manager"] == ada["id"]] == [1]

    database = tmp_path / "touchline.db"
    ada, created = tell(before, database)
    cut_short(database, f"manager:{ada['id']}", "ManagerRegistered")
    CliRunner().invoke(main, ["rebuild", "--database", str(database)], catch_exceptions=False)
    tell(after, database)


def test_a_damaged_match_hides_none_of_its_managers_other_turns(tmp_path):
    async def before(service, client):
        token = ok(await client.post("/v1/managers", json={"name": "Ada"}))["token"]
        return token, [ok(await create(client, token=token))["match"]["id"] for _ in "12"]

    async def after(service, client):
        turns = ok(await client.get("/v1/managers/me/turns", headers=auth(token)))
        assert [turn["id"] for turn in turns["items"]] == [sound]

    database = tmp_path / "touchline.db"
    token, (damaged, sound) = tell(before, database)
    cut_short(database, f"match:{damaged}", "DiceRolled")
    tell(after, database)
