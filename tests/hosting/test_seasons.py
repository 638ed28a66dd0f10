"""A league by mail outlives its servers, season after season."""

import random
import time
from datetime import UTC, datetime
from zoneinfo import ZoneInfo

from tests.support.client import auth, ok
from tests.support.competitions import ENTER, START, Contest, founding, verdict_on
from tests.support.moved_clock import Calendar
from tests.support.server import eventually

MANAGERS = 8
LONDON = ZoneInfo("Europe/London")


def test_eight_managers_play_two_seasons_on_two_processes_that_keep_being_killed(
    start_postgres_server, tmp_path
):
    calendar, dice = Calendar(tmp_path, datetime(2040, 10, 1, tzinfo=UTC)), random.Random(0)
    servers = [start_postgres_server(first=calendar.install)]
    servers.append(start_postgres_server(database=servers[0].database, first=calendar.install))
    people = [servers[0].client.register(f"Manager {number}") for number in range(MANAGERS)]
    schedule = {"first": "2040-10-06T15:00:00+01:00", "every_seconds": 604_800, "zone": LONDON.key}
    terms = {"ruleset": "eleven-a-side", "play": "by_mail", "schedule": schedule, "entropy": True}
    view = ok(founding(servers[0].client, people[0], [{"manager": each["id"]} for each in people], **terms))
    handed_in, seasons = {}, []

    def get(path, person=None):
        return ok(dice.choice(servers).client.get(path, headers=auth(person and person["token"])))

    def send(command, person=None):
        return ok(Contest(dice.choice(servers).client, people[0], view).send(command, person))

    def play_round(path, round):
        def fixtures():
            return get(f"{path}/fixtures?round={round}")["items"]

        eventually(lambda: all(fixture["match"] for fixture in fixtures()))
        for person in dice.sample(people, MANAGERS - 2):
            [match] = get("/v1/managers/me/turns", person)["items"]
            sheet = dice.choice(match["decision"]["actions"])
            ok(dice.choice(servers).client.command(match, person["token"], sheet))
            handed_in[match["id"], match["you"]] = sheet["lineup"]
        calendar.turn_to(fixtures()[0]["kick_off"])
        time.sleep(dice.random())
        victim = servers[round % 2]
        victim.kill()
        victim.start()
        eventually(lambda: all(fixture["settled_by"] == "play" for fixture in fixtures()))

    for person in people:
        send(ENTER | {"entropy": person["id"]}, person)
    for _ in range(2):
        seasons.append(path := f"/v1/competitions/{view['id']}")
        for round in range(1, send(START)["rounds"] + 1):
            play_round(path, round)
        view = {"id": send({"type": "next_season"})["next_season"]}

    fixtures = [fixture for path in seasons for fixture in get(f"{path}/fixtures")["items"]]
    stored = get("/v1/matches?limit=1000")["items"]
    assert sorted(match["id"] for match in stored) == sorted(fixture["match"] for fixture in fixtures)
    times = sorted({datetime.fromisoformat(fixture["kick_off"]) for fixture in fixtures})
    assert {f"{each.astimezone(LONDON):%a %H:%M}" for each in times} == {"Sat 15:00"}
    assert (len(times), {each.hour for each in times}) == (14, {14, 15})
    for fixture in fixtures:
        log = {
            each["event"]["type"]: each
            for each in get(f"/v1/matches/{fixture['match']}/events?limit=60")["items"]
        }
        assert datetime.fromisoformat(log["KickOffCame"]["time"]) >= datetime.fromisoformat(
            fixture["kick_off"]
        )
        for side, lineup in log["LineUpsRevealed"]["event"]["lineups"].items():
            assert handed_in.pop((fixture["match"], side), lineup) == lineup
    assert handed_in == {}
    for path in seasons:
        assert verdict_on(servers[0].client.get(f"{path}/export").content).findings.seeds_checked
