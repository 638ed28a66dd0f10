"""Server-sent events, the long poll and the global feed."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from itertools import islice

import httpx

from tests.api.http.test_secrecy import feed_from, secrets_in
from tests.support.client import ADA, GALEANO, GRACE, auth, messages, ok, refusal


def test_a_stream_cut_after_every_event_and_resumed_agrees_with_the_event_list(client):
    created = client.create()
    match, token = created["match"], created["tokens"]["home"]
    streamed = []
    while match["decision"]["kind"] != "play_boost" and match["state"]["half"] == 1:
        while len(streamed) < match["version"]:
            with client.follow(match, token, last=len(streamed)) as stream:
                streamed.append(next(messages(stream)))
        assert streamed == client.events(match, token)
        match = client.act(match, token)

    assert len(streamed) > 30


def test_a_live_stream_has_every_event_once_redacted_for_its_viewer_and_ends_at_full_time(client):
    created = client.create(ADA, GRACE)
    match, tokens = created["match"], created["tokens"]
    with client.follow(match, tokens["home"]) as home, client.follow(match) as spectator:
        streams = [messages(home), messages(spectator)]
        version = client.play_both_until(match, tokens, "select_lineup")["version"]
        early = [list(islice(stream, version)) for stream in streams]
        final = client.play_both_until(match, tokens)["version"]
        late = [[envelope["seq"] for envelope in stream] for stream in streams]

    assert [secrets_in(envelopes) for envelopes in early] == [{"home"}, set()]
    assert [envelope["seq"] for envelope in early[0]] == list(range(1, version + 1))
    assert late == [list(range(version + 1, final + 1))] * 2


def test_a_finished_match_streams_whole_and_then_nothing_more(client):
    match = client.create(GALEANO, GALEANO)["match"]
    with client.follow(match) as whole, client.follow(match, last=match["version"]) as rest:
        assert list(messages(whole)) == client.events(match)
        assert (rest.status_code, list(messages(rest))) == (204, [])


def test_a_quiet_stream_speaks_at_once_and_then_in_heartbeats(start_server):
    client = start_server("--heartbeat", "1s").client
    match = client.create()["match"]
    with client.follow(match, after=match["version"]) as stream:
        assert list(islice(filter(None, stream.iter_lines()), 2)) == [": connected", ": heartbeat"]
    assert stream.headers["content-type"].startswith("text/event-stream")
    assert stream.headers["x-accel-buffering"] == "no"


def test_a_bad_last_event_id_is_refused(client):
    with client.follow(client.create()["match"], last="latest") as stream:
        stream.read()
    assert refusal(stream) == (400, "invalid_last_event_id")


def test_a_ticket_opens_its_seats_stream_and_nothing_else(client):
    created = client.create()
    token = created["tokens"]["home"]
    match = client.play_until(created["match"], token, "select_lineup")
    seat = f"/v1/matches/{match['id']}/seats/home"
    ticket = ok(client.post(f"{seat}/tickets", headers=auth(token)))["ticket"]

    def refused(match, ticket):
        return refusal(client.get(f"/v1/matches/{match['id']}/stream", params={"ticket": ticket}))

    with client.follow(match, ticket=ticket) as stream:
        envelopes = messages(stream)
        assert list(islice(envelopes, match["version"])) == client.events(match, token)
        assert refusal(client.command(match, ticket, {"type": "resign"})) == (401, "bad_token")
        assert refused(match, ticket.replace("home", "away")) == (401, "bad_ticket")
        assert refused(match, "é.") == (401, "bad_ticket")
        assert refused(client.create()["match"], ticket) == (401, "bad_ticket")
        client.post(f"{seat}/token", headers=auth(token))
        assert list(envelopes) == []
    assert refused(match, ticket) == (401, "bad_ticket")


def test_sigterm_ends_open_streams_and_long_polls_properly_and_exits(start_server):
    """Had the server fallen back on its grace period, it would have cut them off and logged an error."""
    server = start_server()
    match = server.client.create()["match"]
    url = f"{server.url}/v1/matches/{match['id']}"
    with ExitStack() as stack:
        outside = stack.enter_context(httpx.Client(timeout=60, trust_env=False))
        poll = stack.enter_context(ThreadPoolExecutor()).submit(outside.get, f"{url}?after=999&wait=60")
        streams = [stack.enter_context(outside.stream("GET", f"{url}/stream?after=999")) for _ in range(50)]

        assert server.stop() == 0
        assert [list(messages(stream)) for stream in streams] == [[]] * 50
        assert poll.result().status_code == 200
    assert "ERROR" not in server.log


def test_the_long_poll_answers_when_the_match_moves_on(client):
    created = client.create()
    match, token = created["match"], created["tokens"]["home"]
    with ThreadPoolExecutor() as threads:
        poll = threads.submit(client.view, match, token, after=match["version"], wait=50)
        assert client.view(match, token, after=match["version"], wait=0.2) == match
        assert not poll.done()
        moved = client.act(match, token)

        assert poll.result() == moved
    assert client.view(match, token, after=match["version"], wait=50) == moved


def test_the_feed_has_every_public_event_once_in_order_and_no_unlisted_one(client):
    _, start = feed_from(client, 0)
    first = client.create()
    client.create(GALEANO, GALEANO, visibility="unlisted")
    second = client.create()
    client.act(first["match"], first["tokens"]["home"])

    paged, cursor = [], start
    while cursor is not None:
        page = ok(client.get("/v1/events", params={"cursor": cursor, "limit": 4}))
        paged, cursor = paged + page["items"], page["next"]

    assert paged == feed_from(client, start)[0]
    assert {item["match"] for item in paged} == {first["match"]["id"], second["match"]["id"]}
    for match in (first["match"], second["match"]):
        own = [item for item in paged if item["match"] == match["id"]]
        assert [
            {key: item[key] for key in ("seq", "time", "event", "receipt")} for item in own
        ] == client.events(match)


def test_the_feed_can_be_long_polled(client):
    _, cursor = feed_from(client, 0)
    with ThreadPoolExecutor() as threads:
        poll = threads.submit(client.get, "/v1/events", params={"cursor": cursor, "wait": 50})
        client.create(visibility="unlisted")
        match = client.create()["match"]

        assert ok(poll.result())["items"][0]["match"] == match["id"]
