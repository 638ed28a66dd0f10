"""Filters on the global feed and on the list of matches."""

import asyncio

import pytest

from tests.support.client import ADA, GALEANO, auth, ok, refusal
from tests.support.competitions import Contest, register
from tests.support.service import act, create, tell
from touchline.service.feed import projections, search

pytestmark = pytest.mark.both_databases

DELEGATE = {"type": "delegate"}


async def read_all(client, route, **query):
    items, cursor = [], {}
    while cursor is not None:
        page = ok(await client.get(f"/v1/{route}", params=query | cursor))
        items, cursor = items + page["items"], page["next"] and {"cursor": page["next"]}
    return items


async def a_days_play(client):
    """Ada's matches overlap with others'. Gives their ids, and the competition with its matches' ids."""
    ada, grace = await register(client, "Ada"), await register(client, "Grace")
    hers = [ok(await create(client, token=ada["token"])) for _ in range(2)]
    contest = await Contest.start(client, ais=[GALEANO] * 3)
    await act(client, ok(await create(client, token=ada["token"], visibility="unlisted")), DELEGATE)
    hers.append(ok(await create(client, {"ai": "mourne"}, ADA, ada["token"])))
    hers.append(ok(await create(client, ADA, {"manager": "grace"}, ada["token"])))
    ok(
        await client.post(
            f"/v1/matches/{hers[-1]['match']['id']}/seats/away", json={}, headers=auth(grace["token"])
        )
    )
    await contest.finished()
    for created in hers[:2]:
        await act(client, created, DELEGATE)
    return (
        [each["match"]["id"] for each in hers],
        contest.id,
        [f["match"] for f in await contest.items("fixtures")],
    )


@pytest.mark.parametrize("cramped", [False, True])
def test_a_filtered_feed_is_the_whole_feed_filtered(new_database, monkeypatch, cramped):
    if cramped:
        for name, value in {"BLOCK": 64, "_AT_ONCE": 3, "_NEW_MATCHES": 1, "ROWS": 5}.items():
            monkeypatch.setattr(search, name, value)
        monkeypatch.setattr(projections, "BLOCK", 64)

    async def compare(client, hers, competition, fixtures):
        whole, results = await read_all(client, "events"), ("GoalScored", "MatchFinished")
        for query, matches, types in [
            ({"types": ",".join(results)}, None, results),
            ({"types": "DiceRolled,GoalScored"}, None, ("DiceRolled", "GoalScored")),
            ({"types": list(results)}, None, results),
            ({"manager": "ada"}, hers, None),
            ({"manager": "grace", "types": "SeatTaken"}, hers[-1:], ("SeatTaken",)),
            ({"competition": competition, "types": "GoalScored"}, fixtures, ("GoalScored",)),
        ]:
            due = [
                e
                for e in whole
                if e["match"] in (matches or [e["match"]])
                and e["event"]["type"] in (types or [e["event"]["type"]])
            ]
            assert due
            assert await read_all(client, "events", limit=len(due) // 3 + 1, **query) == due, query
        assert await read_all(client, "events", manager="nobody") == []

    async def live(_, client):
        played = await a_days_play(client)
        await compare(client, *played)
        return played

    database = new_database()
    played = tell(live, database)
    tell(lambda _, client: compare(client, *played), database)  # now from the index, and not from memory


def test_a_managers_feed_has_a_match_from_its_start_once_he_has_joined_it(tmp_path):
    async def story(_, client):
        grace = await register(client, "Grace")
        match = ok(await create(client, ADA, {"open": True}))["match"]["id"]
        assert await read_all(client, "events", manager="grace") == []
        ok(await client.post(f"/v1/matches/{match}/seats/away", json={}, headers=auth(grace["token"])))
        hers = await read_all(client, "events", manager="grace")
        assert (hers[0]["seq"], hers) == (1, await read_all(client, "events"))

    tell(story, tmp_path / "touchline.db")


def test_the_index_spares_reading_other_events(tmp_path, monkeypatch):
    async def story(service, client):
        store = service.log.store
        read, decode = [], store.codec.decode
        await client.get("/health/ready")
        monkeypatch.setattr(store, "scan", None)
        monkeypatch.setattr(store.codec, "decode", lambda *entry: read.append(entry) or decode(*entry))
        assert await read_all(client, "events", types="GoalScored")
        assert {topic for _, _, topic, _ in read} == {"match:GoalScored.v1"}
        read.clear()
        assert await read_all(client, "events", competition=played[1])
        assert {stream for stream, *_ in read} == {f"match:{match}" for match in played[2]}

    played = tell(lambda _, client: a_days_play(client), tmp_path / "touchline.db")
    tell(story, tmp_path / "touchline.db", process_managers=False)


def test_from_now_a_long_poll_waits_for_what_it_wants(run):
    async def story(_, client):
        await create(client, GALEANO, GALEANO)
        start = ok(await client.get("/v1/events?cursor=now"))
        assert (start["items"], start["next"]) == ([], None)
        poll = asyncio.create_task(
            client.get(f"/v1/events?cursor={start['cursor']}&types=MatchFinished&wait=30")
        )
        created = ok(await create(client))
        await act(client, created, {"type": "resign"})
        assert [(e["match"], e["event"]["type"]) for e in ok(await poll)["items"]] == [
            (created["match"]["id"], "MatchFinished")
        ]
        assert ok(await client.get("/v1/events?cursor=now%0A"))["items"] == []
        for query in ("types=Goal", "types=", "cursor=then", "competition=x"):
            assert refusal(await client.get(f"/v1/events?{query}")) == (400, "invalid_query")

    run(story)


def test_the_list_of_matches_by_opponent_competition_and_time(run):
    async def story(_, client):
        async def ids(**query):
            return [match["id"] for match in await read_all(client, "matches", limit=2, **query)]

        hers, competition, fixtures = await a_days_play(client)
        assert await ids(manager="ada") == await ids(opponent="ada") == hers[::-1]
        assert await ids(manager="ada", opponent="galeano") == hers[1::-1]
        assert await ids(opponent="mourne") == [hers[2]]
        assert (
            await ids(manager="grace", opponent="ada")
            == await ids(manager="ada", opponent="grace")
            == [hers[3]]
        )
        assert await ids(manager="grace", opponent="galeano") == await ids(opponent="nobody") == []
        assert await ids(competition=competition) == fixtures[::-1]

        everything = sorted(
            await read_all(client, "matches"), key=lambda match: match["created"], reverse=True
        )
        noon = next(match["created"] for match in everything if match["id"] == hers[1])
        later, earlier = await ids(since=noon), await ids(until=noon)
        assert (later[-1], earlier) == (hers[1], hers[:1])
        assert sorted(later + earlier) == sorted(match["id"] for match in everything)
        assert (
            len(await ids(since="2001-01-01", until="9000-01-01T00:00:00+02:00")),
            await ids(until="2001-01-01"),
        ) == (7, [])
        assert refusal(await client.get("/v1/matches?since=yesterday")) == (400, "invalid_query")

    run(story)
