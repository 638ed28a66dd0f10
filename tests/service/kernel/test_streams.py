"""Kinds of stream, and transactions across them."""

import asyncio

import pytest
from msgspec import Struct

from tests.support.client import GALEANO, ok
from tests.support.rows import add
from tests.support.service import act, create, served
from touchline.domain.eleven_a_side.model import events as eleven_a_side
from touchline.domain.refusals import NotNow
from touchline.service import application
from touchline.service.application import Touchline
from touchline.service.clocks.processes import Clocks
from touchline.service.kernel.features import Feature
from touchline.service.kernel.streams import StreamKind, StreamKinds
from touchline.service.listings.projections import LISTINGS
from touchline.service.matches.streams import MATCH

pytestmark = pytest.mark.both_databases


class Paid(Struct, frozen=True):
    amount: int


class ChallengeDeclined(Struct, frozen=True):
    """Has the name of an event of eleven-a-side."""

    by: str


PURSE = StreamKind("purse", [Paid], lambda balance, paid: (balance or 0) + paid.amount)
INBOX = StreamKind("inbox", [ChallengeDeclined], lambda _, declined: declined.by)


@pytest.fixture
def with_kinds(monkeypatch):
    monkeypatch.setattr(application, "FEATURES", [*application.FEATURES, Feature(streams=[PURSE, INBOX])])


def pay(service, **amounts):
    async def decide(transaction):
        for purse, amount in amounts.items():
            if purse != "bank" and (await transaction.load(PURSE, purse, lock=True) or 0) + amount < 0:
                raise NotNow("overdrawn", "There is not enough in it.")
            await transaction.load(PURSE, purse)
            transaction.append(PURSE, purse, Paid(amount))

    return service.commands.run(decide)


def balances(service, *purses):
    return [service.repository.replay(PURSE, purse).state for purse in purses]


def test_a_topic_carries_its_kind_so_that_namesakes_stay_apart():
    kinds = StreamKinds([MATCH, INBOX])
    [(topic, document)] = kinds.encode("inbox:ada", [ChallengeDeclined("grace")])

    assert topic == "inbox:ChallengeDeclined.v1"
    assert kinds.decode("inbox:ada", 1, topic, document) == ChallengeDeclined("grace")
    assert MATCH.types["match:ChallengeDeclined.v1"] is eleven_a_side.ChallengeDeclined


@pytest.mark.parametrize(
    ("feature", "name"),
    [
        (Feature(streams=[StreamKind("match", [Paid])]), "kind of stream 'match'"),
        (Feature(projections=[LISTINGS]), "projection 'listings'"),
        (Feature(processes=[Clocks]), "process manager 'clocks'"),
    ],
)
def test_a_duplicate_is_refused_at_start(feature, name, monkeypatch, tmp_path):
    monkeypatch.setattr(application, "FEATURES", [*application.FEATURES, feature])

    with pytest.raises(ValueError, match=f"{name} is registered twice"):
        Touchline(str(tmp_path / "touchline.db"), process_managers=True)


def test_a_stream_that_shares_a_matchs_id_neither_disturbs_nor_wakes_it(run, with_kinds):
    async def story(service, client):
        created = ok(await create(client))
        match_id = created["match"]["id"]
        with service.waiters.open(MATCH.stream(match_id)) as waiter:
            for _ in range(created["match"]["version"] + 1):
                await pay(service, **{match_id: 1})
            assert not waiter.news.is_set()
            assert ok(await act(client, created))["events"][0]["seq"] == created["match"]["version"] + 1
            assert waiter.news.is_set()

    run(story)


def test_a_transaction_stores_all_of_its_streams_or_none(run, with_kinds):
    async def story(service, client):
        await pay(service, bank=-5, ada=5)
        with pytest.raises(NotNow):
            await pay(service, grace=6, ada=-6)
        assert balances(service, "bank", "ada", "grace") == [-5, 5, None]

    run(story)


def test_transactions_that_clash_in_two_processes_are_decided_again(postgres, with_kinds):
    async def story(database):
        async with served(database) as (one, _), served(database) as (other, _):
            await pay(one, bank=-60, ada=30, grace=30)
            there = [pay(service, ada=-2, grace=2) for service in [one, other] * 7]
            back = [pay(service, grace=-1, ada=1) for service in [one, other] * 7]
            await asyncio.wait_for(asyncio.gather(*there, *back), 60)
            assert balances(one, "ada", "grace") == [16, 44]

    asyncio.run(story(postgres.new_database()))


def test_a_kind_that_is_not_known_is_passed_over(new_database):
    async def story(database):
        async with served(database) as (service, client):
            add(database, "pigeon:1", "pigeon:Registered.v1", b"{}")
            match = ok(await create(client, home=GALEANO))["match"]

            assert [item["id"] for item in ok(await client.get("/v1/matches"))["items"]] == [match["id"]]
            assert len(ok(await client.get("/v1/events"))["items"]) == match["version"]
            assert service.follower.position == service.log.store.head()

    asyncio.run(story(new_database()))
