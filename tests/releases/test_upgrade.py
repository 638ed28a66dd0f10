"""Upgrades in the circumstances that only the real earlier releases can make."""

import subprocess

import pytest

from tests.archive.contents import as_far_as
from tests.releases.installed import CURRENT, executable
from tests.releases.processes import run, serving
from tests.support.client import ADA, GALEANO, Client, auth, ok
from tests.support.receiver import Receiver
from tests.support.server import eventually

pytestmark = [pytest.mark.releases, pytest.mark.both_databases]


def client_of(port):
    return Client(f"http://127.0.0.1:{port}")


def test_a_server_of_an_earlier_release_can_acknowledge_nothing_that_is_then_lost(release, new_database):
    database, acknowledged = new_database(), []
    with serving(executable(release), database) as port:
        client = client_of(port)
        acknowledged += [client.register("Ada") for _ in range(5)]
        upgrade = subprocess.Popen(
            [CURRENT, "upgrade", "--database", database], stderr=subprocess.PIPE, text=True
        )
        while upgrade.poll() is None:
            if (answer := client.post("/v1/managers", json=ADA)).is_success:
                acknowledged.append(answer.json())
        said, last = upgrade.communicate()[1], client.post("/v1/managers", json=ADA)

    if "://" in str(database):
        assert (upgrade.returncode, last.status_code) == (0, 503), said
    else:
        assert (upgrade.returncode, "Another Touchline server" in said, last.status_code) == (2, True, 201)
    with serving(CURRENT, database) as port:
        client = client_of(port)
        for account in acknowledged:
            assert ok(client.get("/v1/managers/me", headers=auth(account["token"])))["handle"]


def test_a_store_that_both_releases_wrote_keeps_every_rating(new_database):
    """Release 1's matches get their rulings only now, and must still count first."""

    def play(client, count):
        for _ in range(count):
            client.create(GALEANO, {"ai": "mourne"})
            match = client.create(token=ada["token"])["match"]
            match = client.act(match, ada["token"])
            ok(client.command(match, ada["token"], {"type": "resign"}))
        return match["id"]

    def answers(client):
        paths = ("/v1/standings", "/v1/matches", f"/v1/managers/{ada['id']}/ratings")
        return [ok(client.get(path))["items"] for path in paths]

    database = new_database()
    with serving(executable(1), database) as port:
        ada = client_of(port).register("Ada")
        old = play(client_of(port), 4)
    with serving(executable(2), database) as port:
        new = play(client_of(port), 2)
        for match in (old, new):
            run(executable(2), "admin", "annul", match, "--reason", "fixed", "--database", database)
        play(client_of(port), 2)
    with serving(executable(2), database) as port:
        before = answers(client_of(port))

    with serving(CURRENT, database) as port:
        after = answers(client_of(port))
    assert (as_far_as(before, after), len(before[2])) == (before, 10)
    run(CURRENT, "check", "--database", database)


def test_a_webhooks_waiting_messages_arrive_after_the_upgrade_and_no_other_again(new_database):
    def play():
        match = client.create(token=token)["match"]
        ok(client.command(match, token, {"type": "resign"}))
        return match["id"]

    database, allowed = new_database(), ("--webhook-networks", "127.0.0.1/32")
    with Receiver() as receiver:
        with serving(executable(2), database, *allowed) as port:
            token = (client := client_of(port)).register("Ada")["token"]
            hook = {"url": receiver.url, "types": ["match.finished"]}
            receiver.secret = ok(client.post("/v1/webhooks", json=hook, headers=auth(token)))["secret"]
            delivered = play()
            eventually(lambda: receiver.delivered)
            receiver.answer = lambda: 503
            waiting = play()
            eventually(lambda: receiver.requests[1:])
        receiver.answer = lambda: 204
        with serving(CURRENT, database, *allowed):
            eventually(lambda: len(receiver.delivered) == 2, 90)

    assert [news["match"] for news in receiver.news("match.finished")] == [delivered, waiting]
    assert list(receiver.delivered) == list(
        dict.fromkeys(sent["webhook-id"] for sent, *_ in receiver.requests)
    )
    assert [status for *_, status in receiver.requests].count(204) == 2
