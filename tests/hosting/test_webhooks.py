"""Deliveries outlive their servers, and their receiver's outage."""

import pytest

from tests.support.client import auth, ok
from tests.support.receiver import Receiver, hurry
from tests.support.server import eventually

pytestmark = pytest.mark.both_databases

ALLOWED = ("--webhook-networks", "127.0.0.1/32")


def test_every_goal_arrives_through_an_outage_and_kills_and_none_after_deletion(start_postgres_server):
    def play(server):
        match = server.client.create(token=token)["match"]
        ok(server.client.command(match, token, {"type": "delegate"}))
        return {
            (match["id"], e["seq"]) for e in server.client.events(match) if e["event"]["type"] == "GoalScored"
        }

    def arrived(receiver):
        return {(news["match"], news["seq"]) for news in receiver.news("goal.scored")}

    def hook(receiver):
        body = {"url": receiver.url, "types": ["goal.scored"]}
        created = ok(servers[0].client.post("/v1/webhooks", json=body, headers=auth(token)))
        receiver.secret = created["secret"]
        return f"/v1/webhooks/{created['id']}"

    servers = [start_postgres_server(*ALLOWED, first=hurry)]
    servers.append(start_postgres_server(*ALLOWED, database=servers[0].database, first=hurry))
    token, goals = servers[0].client.register("Ada")["token"], set()
    with Receiver(lambda: 503) as receiver, Receiver() as witness:
        path = hook(receiver)
        for server in servers * 2:
            tried = len(receiver.requests)
            goals |= play(server) | play(server)
            eventually(lambda tried=tried: len(receiver.requests) > tried)
            receiver.answer = (lambda: 204) if server is servers[1] else receiver.answer
            server.kill()
            server.start()
        eventually(lambda: arrived(receiver) == goals, 90)
        assert len(receiver.delivered) == len(goals) > 0
        eventually(
            lambda: not ok(servers[0].client.get("/v1/webhooks", headers=auth(token)))["items"][0]["waiting"]
        )

        hook(witness)
        assert servers[1].client.delete(path, headers=auth(token)).status_code == 204
        count, later = len(receiver.requests), play(servers[0]) | play(servers[1])
        eventually(lambda: arrived(witness) == later)
        assert len(receiver.requests) == count
