"""Webhooks, delivered to a receiver of the test's own."""

import json
import threading
from datetime import UTC, datetime, timedelta
from ipaddress import ip_network
from itertools import pairwise

import pytest

from tests.support.client import ADA, GALEANO, auth, ok, refusal
from tests.support.competitions import COACH, Contest, register
from tests.support.receiver import Receiver
from tests.support.service import act, create, soon, tell
from touchline.service.webhooks import backoff, projections
from touchline.service.webhooks.commands import MOST_WEBHOOKS

LOOPBACK = {"webhook_networks": [ip_network("127.0.0.1/32")]}
DELEGATE, RESIGN = {"type": "delegate"}, {"type": "resign"}


@pytest.fixture
def receiver():
    with Receiver() as running:
        yield running


@pytest.fixture
def once(tmp_path):
    return lambda story: tell(story, tmp_path / "touchline.db", **LOOPBACK)


class Hook:
    def __init__(self, client, account, receiver, created):
        self.client, self.headers, self.path = client, auth(account["token"]), f"/v1/webhooks/{created['id']}"
        self.id, receiver.secret = created["id"], created["secret"]

    @classmethod
    async def add(cls, client, account, receiver, *types):
        body = {"url": receiver.url} | ({"types": types} if types else {})
        return cls(
            client,
            account,
            receiver,
            ok(await client.post("/v1/webhooks", json=body, headers=auth(account["token"]))),
        )

    async def info(self):
        hooks = ok(await self.client.get("/v1/webhooks", headers=self.headers))["items"]
        return next(hook for hook in hooks if hook["id"] == self.id)

    async def attempts(self):
        return ok(await self.client.get(f"{self.path}/deliveries", headers=self.headers))["items"]

    async def drained(self):
        async def empty():
            return not (await self.info())["waiting"]

        await soon(empty)


def test_each_goal_and_the_result_come_in_order_with_enough_for_a_chat_line(run, receiver):
    async def story(_, client):
        ada = await register(client, "Ada")
        created = ok(await create(client, ADA, COACH, ada["token"], ruleset="eleven-a-side", seed="goals"))
        hook = await Hook.add(client, ada, receiver, "goal.scored", "match.finished")
        await create(client, GALEANO, GALEANO)
        view = ok(await act(client, created, DELEGATE))["match"]
        await hook.drained()

        incidents = ok(await client.get(f"/v1/matches/{view['id']}/stats"))["incidents"]
        goals, told = [each for each in incidents if "goal" in each["kind"]], receiver.news("goal.scored")
        assert goals
        assert [(g["seq"], g["name"], g["moment"], g["side"]) for g in goals] == [
            (news["seq"], news["scorer"], news["moment"], news["side"]) for news in told
        ]
        assert [sum(news["score"].values()) for news in told] == list(range(1, len(goals) + 1))
        last, [end] = told[-1], receiver.news("match.finished")
        scoreline = "Ashcombe Rovers {home}–{away} Brackwater Town.".format(**view["score"])
        assert last["text"] == f"Goal by {last['scorer']} ({last['moment']}). {scoreline}"
        assert (last["match"], last["moment"].startswith(str(last["minute"]))) == (view["id"], True)
        assert (end["result"], end["text"].endswith(scoreline)) == (view["result"], True)
        assert [(each["status"], each["attempt"]) for each in await hook.attempts()] == [(204, 1)] * (
            len(goals) + 1
        )

    run(story, **LOOPBACK)


def test_an_account_hears_of_its_challenge_and_its_own_turns_and_of_no_secret(once, receiver):
    async def story(_, client):
        ada, grace = await register(client, "Ada"), await register(client, "Grace")
        hook = await Hook.add(client, grace, receiver)
        terms = {"ruleset": "eleven-a-side", "visibility": "unlisted", "clock": {"seconds": 600}}
        created = ok(await create(client, ADA, {"manager": "grace"}, ada["token"], **terms))
        path = f"/v1/matches/{created['match']['id']}"
        joined = ok(await client.post(f"{path}/seats/away", json={}, headers=auth(grace["token"])))["match"]
        await hook.drained()
        [challenge], [turn] = receiver.news("challenge.received"), receiver.news("turn.opened")
        assert (challenge["side"], challenge["text"]) == (
            "away",
            "A challenge at eleven-a-side: Ada against grace.",
        )
        assert {key: turn[key] for key in ("kind", "deadline")}.items() <= joined["decision"].items()
        assert (turn["side"], turn["decision"]) == ("away", joined["decision"]["id"])

        spectator = ok(await client.get(path))
        assert all(turn[key] == spectator[key] for key in ("seats", "score", "ruleset"))
        seed = ok(await act(client, created, RESIGN))["match"]["audit"]["seed"]
        await hook.drained()
        assert (len(receiver.delivered), seed in json.dumps(receiver.delivered)) == (3, False)

    once(story)


def test_an_organiser_hears_of_his_competition_and_its_matches(once, receiver):
    async def story(_, client):
        contest = await Contest.open(client, ais=[GALEANO | {"name": "North"}, GALEANO | {"name": "South"}])
        hook = await Hook.add(client, contest.organiser, receiver)
        ok(await contest.send({"type": "start"}))
        view = await contest.finished()
        await hook.drained()
        [fixture], names = (
            await contest.items("fixtures"),
            {each["id"]: each["name"] for each in view["entrants"]},
        )
        score = "{home}–{away}".format(**fixture["score"])
        assert [(news["match"], news["text"]) for news in receiver.news("competition.updated")] == [
            (None, "Winter League: The draw is made."),
            (None, "Winter League: Round 1 of 1 has started."),
            (fixture["match"], f"Winter League: {names[fixture['home']]} {score} {names[fixture['away']]}."),
            (None, f"Winter League: {names[view['winner']]} has won."),
        ]
        assert len(receiver.news("goal.scored")) == sum(fixture["score"].values())

    once(story)


def test_a_message_keeps_its_id_is_signed_afresh_and_is_given_up_after_45_hours(tmp_path):
    ahead = timedelta()

    async def story(service, client):
        nonlocal ahead
        ada = await register(client, "Ada")
        hook = await Hook.add(client, ada, receiver, "match.finished")
        await act(client, ok(await create(client, token=ada["token"])), RESIGN)
        for count in range(1, backoff.ATTEMPTS + 1):

            async def made(count=count):
                await service.runners["deliveries"].timers.complete()
                attempts = await hook.attempts()
                return len(attempts) >= count and attempts

            latest = (await soon(made))[0]
            if latest["next_attempt"]:
                ahead = datetime.fromisoformat(latest["next_attempt"]) - datetime.now(UTC)
        return (await hook.attempts())[::-1], await hook.info()

    with Receiver(lambda: 302) as receiver:
        attempts, info = tell(
            story, tmp_path / "touchline.db", now=lambda: datetime.now(UTC) + ahead, **LOOPBACK
        )
    *retried, last = attempts
    waits = [datetime.fromisoformat(a["next_attempt"]) - datetime.fromisoformat(a["time"]) for a in retried]
    assert [round(wait.total_seconds()) for wait in waits[:3]] == [5, 10, 20]
    assert (sum(waits, timedelta()) // timedelta(hours=1), last["next_attempt"], info["waiting"]) == (
        45,
        None,
        0,
    )
    headers = [sent for sent, _, _ in receiver.requests]
    assert {sent["webhook-id"] for sent in headers} == {last["id"]}
    assert all(int(a["webhook-timestamp"]) < int(b["webhook-timestamp"]) for a, b in pairwise(headers))
    assert len({sent["webhook-signature"] for sent in headers}) == backoff.ATTEMPTS


@pytest.mark.both_databases
def test_a_rebuild_finds_the_same_messages_waiting_and_sends_none_again(new_database):
    async def story(service, client):
        async def rows():
            return [await projector.select(table, "1 = 1 ORDER BY id") for table in projections.OUTBOX.tables]

        async def tried():
            return len(await hook.attempts()) == 2

        ada, projector = await register(client, "Ada"), service.projectors[projections.OUTBOX.name]
        hook = await Hook.add(client, ada, receiver, "match.finished")
        for _ in range(3):
            await act(client, ok(await create(client, token=ada["token"])), RESIGN)
        await soon(tried)
        before = await rows()
        async for _ in projector.rebuild():
            pass
        await service.runners["deliveries"].timers.complete()
        assert (await rows(), (await hook.info())["waiting"], len(receiver.requests)) == (before, 2, 2)

    statuses, now = iter([204, 500]), datetime.now(UTC)
    with Receiver(lambda: next(statuses)) as receiver:
        tell(story, new_database(), now=lambda: now, **LOOPBACK)


def test_a_410_stops_it(once):
    async def story(_, client):
        ada = await register(client, "Ada")
        hook = await Hook.add(client, ada, receiver)
        for _ in range(2):
            await act(client, ok(await create(client, token=ada["token"])), RESIGN)
            await hook.drained()
        assert ((await hook.info())["active"], len(receiver.requests)) == (False, 1)

    with Receiver(lambda: 410) as receiver:
        once(story)


def test_a_slow_receiver_holds_up_neither_play_nor_others_and_its_backlog_is_bounded(
    once, receiver, monkeypatch
):
    monkeypatch.setattr(projections, "BACKLOG", 3)
    released = threading.Event()

    async def story(_, client):
        ada = await register(client, "Ada")
        stuck, quick = [await Hook.add(client, ada, each, "match.finished") for each in (slow, receiver)]
        for _ in range(5):
            await act(client, ok(await create(client, token=ada["token"])), RESIGN)
            await quick.drained()
        assert (len(receiver.delivered), slow.requests) == (5, [])
        assert (await stuck.info()).items() >= {"waiting": 3, "dropped": 2}.items()
        assert (await client.delete(stuck.path, headers=stuck.headers)).status_code == 204
        released.set()
        await act(client, ok(await create(client, token=ada["token"])), RESIGN)
        await quick.drained()
        assert len(slow.requests) <= 1

    with Receiver(lambda: released.wait(60) and 200) as slow:
        once(story)


def test_only_an_account_manages_its_own_webhooks_and_only_so_many(once, receiver):
    async def story(_, client):
        async def adding(token, **body):
            return refusal(
                await client.post("/v1/webhooks", json={"url": receiver.url} | body, headers=auth(token))
            )

        ada, eve = await register(client, "Ada"), await register(client, "Eve")
        hooks = [await Hook.add(client, ada, receiver) for _ in range(MOST_WEBHOOKS)]
        assert await adding(ada["token"]) == (422, "too_many_webhooks")
        assert await adding(eve["token"], types=["goal.missed"]) == (400, "invalid_body")
        assert await adding(eve["token"], types=[]) == (400, "invalid_body")
        assert await adding(eve["token"], url="nonsense") == (422, "invalid_url")
        assert await adding(None) == (401, "missing_token")
        assert await adding(ok(await create(client))["tokens"]["home"]) == (403, "not_your_seat")
        for answer in (
            await client.delete(hooks[0].path, headers=auth(eve["token"])),
            await client.get(f"{hooks[0].path}/deliveries", headers=auth(eve["token"])),
        ):
            assert refusal(answer) == (404, "webhook_not_found")
        assert "whsec_" not in (await client.get("/v1/webhooks", headers=auth(ada["token"]))).text

    once(story)


def test_loopback_is_refused_unless_the_host_allows_it(sqlite_client, receiver):
    headers = auth(sqlite_client.register("Ada")["token"])
    answer = sqlite_client.post("/v1/webhooks", json={"url": receiver.url}, headers=headers)
    assert refusal(answer) == (422, "address_not_allowed")
