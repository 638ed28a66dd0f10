"""An aggregate, a projection and a process manager, each added by one registration."""

import asyncio
import os
import signal
import subprocess
import sys

import pytest

from tests.support import toy
from tests.support.client import GALEANO, ok
from tests.support.postgres import run_sql
from tests.support.server import eventually
from tests.support.service import create, served, soon, tell
from touchline.service.kernel import process_managers

pytestmark = pytest.mark.both_databases

WITH_THE_TOY = [sys.executable, toy.__file__]
CABINETS = ("home", "away", "shared")


async def medals(service):
    cabinets = [await service.repository.get(toy.CABINET, cabinet) for cabinet in CABINETS]
    return sorted(match for cabinet in cabinets for match in cabinet or ())


async def play(client, count):
    return sorted([ok(await create(client, home=GALEANO))["match"]["id"] for _ in range(count)])


def test_it_fills_itself_from_a_stores_history_and_then_keeps_up(new_database, monkeypatch):
    async def story(service, client):
        matches = sorted(history + await play(client, 2))

        async def all_awarded():
            return await medals(service) == matches

        await soon(all_awarded)
        assert sum(await service.projectors["medals"].select(toy.TALLY, "1 = 1")) == 5

    database = new_database()
    history = tell(lambda service, client: play(client, 3), database)
    toy.register(monkeypatch.setattr)
    tell(story, database)


def test_its_effect_happens_once_across_two_processes_and_a_kill(start_postgres_server, monkeypatch):
    plain = start_postgres_server()
    database, matches = plain.database, [plain.client.create(GALEANO)["match"]["id"] for _ in range(8)]

    def awarded():
        return run_sql(database, "SELECT COUNT(*) FROM touchline_commits WHERE topic = 'cabinet'")[0][0]

    serve = [*WITH_THE_TOY, "serve", "--port", "0", "--database", database]
    doomed = subprocess.run(serve, env=os.environ | {"DIE_AT": "4"}, capture_output=True, timeout=120)
    assert (doomed.returncode, awarded()) == (-signal.SIGKILL, 3)

    pair = [start_postgres_server(database=database, command=WITH_THE_TOY) for _ in "12"]
    matches += [server.client.create(GALEANO)["match"]["id"] for server in [*pair, plain] * 3]
    head = "SELECT MAX(notification_id) FROM touchline_commits WHERE topic = 'match'"
    checkpoint = "SELECT notification_id FROM touchline_tracking WHERE application_name = 'ceremonies/1'"
    eventually(lambda: run_sql(database, f"SELECT ({checkpoint}) >= ({head})")[0][0])

    async def story(service, client):
        return await medals(service), sum(await service.projectors["medals"].select(toy.TALLY, "1 = 1"))

    toy.register(monkeypatch.setattr)
    assert tell(story, database, process_managers=False) == (sorted(matches), len(matches))
    assert len(ok(plain.client.get("/v1/matches"))["items"]) == len(matches), (
        "it passes over what it cannot read"
    )


@pytest.mark.parametrize(("lease", "most_at_once"), [(10, 1), (-10, 2)])
def test_a_lease_keeps_two_from_working_at_once_and_without_one_the_effect_is_still_single(
    postgres, monkeypatch, lease, most_at_once
):
    database, working, crowds, react = postgres.new_database(), set(), [], toy.Ceremonies.react

    async def slowly(self, cause, transaction):
        working.add(self)
        await asyncio.sleep(0.3)
        crowds.append(len(working))
        working.discard(self)
        await react(self, cause, transaction)

    async def story():
        async with served(database) as (one, client), served(database):
            matches = await play(client, 4)

            async def all_awarded():
                return len(await medals(one)) >= len(matches) and not working

            await soon(all_awarded)
            assert (await medals(one), max(crowds)) == (matches, most_at_once)

    toy.register(monkeypatch.setattr)
    monkeypatch.setattr(toy.Ceremonies, "react", slowly)
    monkeypatch.setattr(process_managers, "LEASE", lease)
    asyncio.run(story())
