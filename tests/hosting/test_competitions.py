"""A league outlives its servers."""

import random
import time
from collections import Counter

from click.testing import CliRunner

from tests.support.client import ok
from tests.support.competitions import ENTER, GALEANO, START, Contest, founding, verdict_on
from touchline.api.cli.main import main

CLUBS = 10


def test_a_league_on_two_processes_that_keep_being_killed_has_one_match_a_fixture(start_postgres_server):
    servers = [start_postgres_server()]
    servers.append(start_postgres_server(database=servers[0].database))
    ada = servers[0].client.register("Ada")
    entrants = [{"manager": "ada"}, *[GALEANO] * (CLUBS - 1)]
    contest = Contest(servers[0].client, ada, ok(founding(servers[0].client, ada, entrants, round_seconds=1)))
    for command in (ENTER, START):
        ok(contest.send(command))

    def get(route=""):
        return ok(servers[0].client.get(contest.path + route))

    dice, kills = random.Random(0), 0
    while (view := get())["status"] == "running":
        get(f"?after={view['version']}&wait=10")
        time.sleep(dice.random() / 20)
        victim, kills = servers[kills % 2], kills + 1
        victim.kill()
        victim.start()

    fixtures, table = get("/fixtures")["items"], get("/table")
    stored = ok(servers[1].client.get("/v1/matches?limit=1000"))["items"]
    assert kills >= 3
    assert Counter(match["id"] for match in stored) == Counter(fixture["match"] for fixture in fixtures)
    assert [row["played"] for row in table["items"]] == [CLUBS - 1] * CLUBS
    assert verdict_on(servers[1].client.get(f"{contest.path}/export").content).valid

    listed = ok(servers[0].client.get("/v1/competitions"))
    for command in ("rebuild", "check"):
        assert CliRunner().invoke(main, [command, "--database", servers[0].database]).exit_code == 0
    servers[0].kill()
    servers[0].start()
    assert (get("/table"), ok(servers[0].client.get("/v1/competitions"))) == (table, listed)
