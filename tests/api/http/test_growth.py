"""A read does no more work as the store grows. The work is SQLite's own count of steps, and not a time."""

import asyncio
import itertools
import sqlite3

import pytest

from tests.support.client import ADA, ok
from tests.support.service import create, tell

FILTERS = {
    "status": (None, "waiting", "finished"),
    "ruleset": (None, "five-a-side", "eleven-a-side"),
    "since": (None, "2001-01-01", "9000-01-01"),
    "until": (None, "2002-01-01", "9001-01-01"),
}


@pytest.fixture
def steps(monkeypatch):
    """Gives the steps that a request takes: the fewer of two tries, as a timer may add its own."""
    taken, connect = [], sqlite3.connect

    def counting(*arguments, **options):
        connection = connect(*arguments, **options)
        connection.set_progress_handler(lambda: taken.append(None), 1)
        return connection

    async def of(client, path, **query):
        counts = []
        for _ in range(2):
            taken.clear()
            ok(await client.get(path, params={name: value for name, value in query.items() if value}))
            counts.append(len(taken))
        return min(counts)

    monkeypatch.setattr(sqlite3, "connect", counting)
    return of


def test_no_mix_of_broad_filters_reads_the_whole_list(tmp_path, steps):
    mixes = [dict(zip(FILTERS, values, strict=True)) for values in itertools.product(*FILTERS.values())]

    async def work_with(client, more):
        await asyncio.gather(*(create(client, ADA, {"open": True}) for _ in range(more)))
        return [await steps(client, "/v1/matches", limit=2, **mix) for mix in mixes]

    async def story(_, client):
        return await work_with(client, 5), await work_with(client, 100)

    few, many = tell(story, tmp_path / "t.db", process_managers=False)
    assert min(few) > 0
    assert [mix for mix, then, now in zip(mixes, few, many, strict=True) if now > then + 100] == []
