"""Two servers on one PostgreSQL, with nothing to keep a client on either."""

import uuid
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from functools import partial
from itertools import cycle

import pytest

from tests.support.client import ADA, GALEANO, GRACE, auth, messages, ok, refusal
from tests.support.load import Load
from tests.support.server import Server, eventually


def at_once(requests):
    with ThreadPoolExecutor(len(requests)) as threads:
        return list(threads.map(lambda request: request(), requests))


@pytest.fixture(scope="module")
def servers(postgres, tmp_path_factory):
    """They start together, on an empty database."""
    folder, database = tmp_path_factory.mktemp("pair"), postgres.new_database()
    pair = [Server(folder, database), Server(folder, database)]
    with ExitStack() as stack:
        at_once([lambda server=server: stack.enter_context(server) for server in pair])
        yield pair
    assert not any("Traceback" in server.log for server in pair), [server.log for server in pair]


@pytest.fixture
def clients(servers):
    return [server.client for server in servers]


def test_matches_and_streams_go_on_under_random_routing(servers):
    with Load(*servers) as load:
        load.wait_for(200, more=100)

    assert set(load.answers) == {200, 201}
    load.check(servers[0].client)


def test_a_client_reads_its_own_writes_on_the_other_server(clients):
    manager = clients[0].register("Ada")["token"]
    match = clients[1].create(token=manager)["match"]

    for writer, reader in cycle([clients, clients[::-1]]):
        match = writer.act(match, manager)
        turns = ok(reader.get("/v1/managers/me/turns", headers=auth(manager)))["items"]
        assert reader.view(match, manager) == match
        assert turns == ([match] if match["decision"] else [])
        if not match["decision"]:
            break


def test_of_many_who_join_at_once_one_gets_the_seat(clients):
    for _ in range(5):
        match = clients[0].create(ADA, {"open": True})["match"]
        seat = f"/v1/matches/{match['id']}/seats/away"

        replies = at_once([lambda c=client, seat=seat: c.post(seat, json=GRACE) for client in clients * 3])

        assert sorted(reply.status_code for reply in replies) == [200] + [409] * 5
        assert len(clients[1].events_of(match, "SeatTaken")) == 1


def test_a_request_sent_to_both_at_once_happens_once_and_gets_one_answer(clients):
    def everywhere(path, body, token=None):
        headers = auth(token, str(uuid.uuid4()))
        replies = at_once([lambda c=c: ok(c.post(path, json=body, headers=headers)) for c in clients * 2])
        assert replies == [replies[0]] * 4
        return replies[0]

    created = everywhere("/v1/matches", {"ruleset": "five-a-side", "seats": {"home": ADA, "away": GALEANO}})
    match, sent = created["match"], 0
    while match["decision"]:
        action = match["decision"]["actions"][0]
        match = everywhere(f"/v1/matches/{match['id']}/commands", action, created["tokens"]["home"])["match"]
        sent += 1

    assert [event["by"] for event in clients[0].events_of(match, "CommandAccepted")].count("person") == sent


def test_a_deadline_fires_once_though_both_servers_keep_the_clock(clients):
    clock = {"seconds": 1, "on_timeout": "autoplay"}
    matches = [client.create(clock=clock) for client in clients * 4]

    for created in matches:
        match = created["match"]
        eventually(lambda match=match: clients[0].events_of(match, "DecisionTimedOut"))
        ok(clients[1].command(match, created["tokens"]["home"], {"type": "resign"}))
        timed_out = [event["decision"] for event in clients[0].events_of(match, "DecisionTimedOut")]
        answered = [
            e["decision"] for e in clients[1].events_of(match, "CommandAccepted") if e["by"] == "clock"
        ]
        assert timed_out == answered == sorted(set(timed_out))


def test_a_token_replaced_on_one_server_is_dead_on_the_other(clients):
    one, other = clients
    manager = one.register("Ada")["token"]
    created = one.create(token=manager)
    match, seat = created["match"], created["tokens"]["home"]
    replacing = {seat: f"/v1/matches/{match['id']}/seats/home/token", manager: "/v1/managers/me/token"}

    for old, path in replacing.items():
        with other.follow(match, old) as stream:
            new = ok(one.post(path, headers=auth(old)))["token"]

            assert refusal(other.command(match, old, {"type": "resign"})) == (401, "bad_token")
            assert other.view(match, new)["you"] == "home"
            assert len(list(messages(stream))) <= match["version"]


def test_a_long_poll_wakes_for_a_command_on_the_other_server(clients):
    created = clients[0].create()
    match, token = created["match"], created["tokens"]["home"]

    polled, played = at_once(
        [
            lambda: clients[1].view(match, token, after=match["version"], wait=50),
            lambda: clients[0].act(match, token),
        ]
    )

    assert polled == played


def test_ten_registrations_of_one_name_get_ten_handles(clients):
    accounts = at_once([lambda c=client: c.register("Namesake") for client in clients * 5])

    assert len({account["handle"] for account in accounts}) == 10
    assert [ok(clients[0].get(f"/v1/managers/{a['handle']}"))["id"] for a in accounts] == [
        a["id"] for a in accounts
    ]


def test_a_join_that_races_a_cancellation_has_one_winner(clients):
    for one, other in [clients, clients[::-1]] * 5:
        created = one.create(ADA, {"open": True})
        url, headers = f"/v1/matches/{created['match']['id']}", auth(created["tokens"]["home"])

        joined, cancelled = at_once(
            [
                partial(one.post, f"{url}/seats/away", json=GRACE),
                partial(other.post, f"{url}/cancellation", headers=headers),
            ]
        )

        outcome = (joined.status_code, cancelled.status_code, ok(one.get(url))["status"])
        assert outcome in [(200, 409, "playing"), (409, 200, "finished")]


def test_two_requests_for_a_rematch_make_one_match(clients):
    for _ in range(5):
        created = clients[0].create(ADA, GRACE)
        match, tokens = created["match"], list(created["tokens"].values())
        ok(clients[0].command(match, tokens[0], {"type": "resign"}))
        url = f"/v1/matches/{match['id']}/rematch"

        answers = at_once(
            [partial(c.post, url, headers=auth(t)) for c, t in zip(clients, tokens, strict=True)]
        )

        [rematch] = {ok(answer)["match"]["id"] for answer in answers}
        assert clients[1].view({"id": rematch})["status"] == "playing"


def test_ten_seekers_make_five_matches(clients):
    seekers = [(client, auth(client.register("Seeker")["token"])) for client in clients * 5]
    body = {"ruleset": "five-a-side", "clock": {"seconds": 777}}

    answers = at_once(
        [partial(client.post, "/v1/pairings", json=body, headers=headers) for client, headers in seekers]
    )

    matches = {ok(answer)["match"]["id"] for answer in answers}
    assert [clients[0].view({"id": match})["status"] for match in matches] == ["playing"] * 5


def test_a_token_revoked_on_one_server_loses_its_streams_on_the_other(clients):
    one, other = clients
    main = auth(one.register("Ada")["token"])
    phone = ok(one.post("/v1/managers/me/tokens", json={"label": "Phone"}, headers=main))
    match = one.create(token=phone["token"])["match"]

    with other.follow(match, phone["token"], match["version"]) as stream:
        one.delete(f"/v1/managers/me/tokens/{phone['id']}", headers=main)
        assert (stream.status_code, list(messages(stream))) == (200, [])
