"""Large SQLite stores of whole matches, played inside this process."""

import asyncio
import random
import sqlite3
from contextlib import closing
from functools import partial
from pathlib import Path

from tests.benchmarks.service.rig import announce
from tests.support.competitions import GALEANO, Contest, register
from tests.support.service import served
from touchline.domain.games import rules_for
from touchline.domain.match.model.sides import HOME, Pair
from touchline.domain.match.model.terms import Seat, SeatKind
from touchline.domain.match.rules.opening import Setup, creation
from touchline.domain.match.rules.play import Play
from touchline.domain.match.rules.record import MatchRecord
from touchline.domain.simulation.headless import ai_seat
from touchline.service.accounts.commands import AccountCommands
from touchline.service.ids import new_id, new_seed
from touchline.service.matches.commands import write
from touchline.service.packs.commands import include

CLUBS = 4
LEAGUE_MATCHES = CLUBS * (CLUBS - 1) // 2
REGULAR = 60
"""The matches of one account, `regular`, which has as many in each store."""
_AT_ONCE = 20


def stores(folder, sizes, accounts, competitions):
    """A file for each number of matches. Those that are in the folder already are used again.

    Beside the leagues' matches between AIs, each is a rated five-a-side match of an account against Galeano.
    """
    files = {size: Path(folder, f"{size}-matches.db") for size in sizes}
    if not all(file.exists() for file in files.values()):
        asyncio.run(_fill(files, accounts, competitions))
    return files


async def _fill(files, accounts, competitions):
    *smaller, largest = files.values()
    async with served(growing := largest.with_suffix(".growing")) as (service, client):
        announce(f"storing {accounts:,} accounts and {competitions} competitions")
        regular = (await register(client, "Regular"))["id"]
        people = [
            (await service[AccountCommands].register(f"Player {number}")).id for number in range(accounts - 1)
        ]
        for _ in range(0, competitions, 10):
            for contest in [await Contest.start(client, ais=[GALEANO] * CLUBS) for _ in range(10)]:
                await contest.finished()
        await service.commands.run(partial(_play, service, [regular] * REGULAR))
        stored = competitions * LEAGUE_MATCHES + REGULAR
        for size, file in files.items():
            announce(f"storing {size:,} matches")
            while count := min(_AT_ONCE, size - stored):
                await service.commands.run(partial(_play, service, random.choices(people, k=count)))
                stored += count
                await service.check_ready()
            if file in smaller:
                with closing(sqlite3.connect(growing)) as source, closing(sqlite3.connect(file)) as copy:
                    source.backup(copy)
    growing.rename(largest)


async def _play(service, accounts, transaction):
    rules = rules_for("five-a-side")
    await include(transaction, pack := rules.packs()["standard"])
    for account in accounts:
        seats = Pair(Seat(SeatKind.PERSON, "Player", manager=account), ai_seat("galeano"))
        play = Play.create(rules, pack, creation(rules, pack, Setup(seats, new_seed())), service.now())
        while decision := play.match.decisions[HOME]:
            play.command(HOME, random.choice(play.match.choices(HOME, decision.kind).actions))
        write(transaction, play.match, *MatchRecord.blank(new_id(), play).append(play))
