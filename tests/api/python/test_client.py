import json
import socket
from itertools import islice

import pytest

from tests.support.client import ok
from tests.support.games import RULESETS, STAND_INS, as_json, played
from tests.support.lossy import lossy_proxy
from touchline import Client, Game, Refusal
from touchline.api.python import transport


@pytest.fixture
def guest(sqlite_server):
    with Client(sqlite_server.url) as client:
        yield client


def account(server, name):
    return Client(server.url, server.client.register(name)["token"] + "\n")


@pytest.mark.parametrize("ruleset", RULESETS)
def test_a_turn_on_a_server_is_the_turn_in_memory_and_imagines_the_same(guest, ruleset):
    terms = {"away": STAND_INS[ruleset], "seed": "everywhere"}
    match, game = guest.create(ruleset, **terms).match.id, Game(ruleset, **terms)
    for number in range(8):
        turn = guest.turn(match)
        assert turn == game.turn()
        if number % 6 == 1:
            assert played(turn.imagine(number)).events == played(game.turn().imagine(number)).events
        guest.act(match, turn.actions[-1])
        game.act(turn.actions[-1])

    last = guest.turn(match)
    assert guest.act(match, {"type": "resign"}).result.winner == "away"
    assert guest.turn(match) is None
    assert last == game.turn(), "read after full time, it must still keep the secrets"


def test_two_guests_meet_by_invitation_and_each_keeps_his_own_token(sqlite_server, guest):
    created = guest.create("eleven-a-side", away={"invite": True})
    match = created.match.id
    with Client(sqlite_server.url) as friend:
        with pytest.raises(Refusal, match="no seat"):
            friend.turn(match)
        friend.join(match, "away", invite=created.invites.away, name="Grace")
        friend.act(match, friend.turn(match).actions[0])

        assert (guest.view(match).you, friend.view(match).you) == ("home", "away")
        assert guest.view(match).waiting_for == ("home",)


def test_an_account_gets_the_turns_of_all_its_seats(sqlite_server):
    with account(sqlite_server, "Both") as client:
        assert client.turns(wait=0) == []
        match = client.create("eleven-a-side").match.id
        home, away = client.turns()
        client.act(match, away.actions[0], away.side)

        assert [(turn.match, turn.side) for turn in (home, away)] == [(match, "home"), (match, "away")]
        assert [turn.decision for turn in client.turns()] == [home.decision]


def test_a_lost_answer_is_asked_for_again_and_counts_once(sqlite_server):
    answers, troubles = [], []

    def loses_every_other(response):
        answers.append(response)
        return len(answers) % 2

    with (
        lossy_proxy(sqlite_server.url, loses_every_other) as url,
        Client(url, on_retry=troubles.append) as client,
    ):
        match = client.create("five-a-side", away="galeano").match
        after = client.act(match.id, match.decision.actions[0])

    assert len(troubles) == 2
    assert [answer.json() for answer in answers[::2]] == [answer.json() for answer in answers[1::2]]
    assert sqlite_server.client.view({"id": match.id})["version"] == after.version


def test_a_stream_outlasts_a_killed_server_and_misses_nothing(start_sqlite_server):
    server = start_sqlite_server()
    with Client(server.url) as client:
        match = client.create("five-a-side", home={"name": "Line\u2028break"}, away="galeano").match
        stream = client.stream(match.id)
        heard = list(islice(stream, match.version))
        server.kill()
        server.start()
        client.act(match.id, {"type": "delegate"})
        heard += stream

        written = server.client.events({"id": match.id})
        assert [(e.seq, e.receipt) for e in heard] == [(e["seq"], e["receipt"]) for e in written]
        assert heard[0].event.seats.home.name == "Line\u2028break"
        assert as_json(list(client.stream(match.id, after=len(written) - 1))) == written[-1:]


def test_what_a_newer_server_adds_is_left_out(guest, monkeypatch):
    match = guest.create("five-a-side", away="galeano", seed="newer").match.id
    today = guest.turn(match)
    assert today.events
    guest.act(
        other := guest.create("five-a-side", away="galeano", seed="newer").match.id,
        {"type": "delegate", "kinds": []},
    )
    read = transport.read_leniently

    def read_newer(content, kind):
        answer = json.loads(content)
        if "decision" in answer:
            answer["decision"]["actions"].insert(0, {"type": "pray", "hint": {"label": "Pray"}})
            answer["state"]["weather"] = "rain"
        for envelope in answer.get("items", [])[-2:]:
            envelope["event"] = {"type": "PitchInvaded"}
        return read(json.dumps(answer).encode(), kind)

    monkeypatch.setattr(transport, "read_leniently", read_newer)

    assert guest.turn(other) == today


def test_a_refusal_has_the_servers_code_and_advice(guest):
    with pytest.raises(Refusal, match="Choose from: galeano") as refusal:
        guest.create("five-a-side", away="nobody")
    assert (refusal.value.code, refusal.value.status) == ("unknown_ai", 422)
    with pytest.raises(Refusal) as refusal:
        next(guest.stream("no/such"))
    assert refusal.value.status == 404


def test_any_other_route_gives_json_or_bytes(sqlite_server, guest):
    match = guest.create("five-a-side", home="random", away="galeano").match.id

    assert guest.request("GET", "/v1/rulesets") == ok(sqlite_server.client.get("/v1/rulesets"))
    assert len(guest.request("GET", f"/v1/matches/{match}/events", limit=2)["items"]) == 2
    assert guest.request("GET", f"/v1/matches/{match}/export", into=bytes).startswith(b'{"format"')
    with pytest.raises(Refusal, match="not as this version of Touchline would"):
        guest.request("GET", "/")
    with pytest.raises(Refusal, match="Give a path"):
        guest.request("GET", f"{sqlite_server.url}/v1/rulesets")


@pytest.mark.parametrize(
    ("arguments", "advice"),
    [(["localhost:8000"], "Give a URL"), (["http://127.0.0.1", "a\nb"], "line break")],
)
def test_a_bad_address_or_token_is_refused_at_once(arguments, advice):
    with pytest.raises(Refusal, match=advice):
        Client(*arguments)


def test_it_gives_up_at_once_on_a_wrong_address_and_in_the_end_on_a_silent_server(sqlite_server):
    troubles = []
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        with pytest.raises(ConnectionError, match="Cannot reach"):
            Client(f"http://127.0.0.1:{closed.getsockname()[1]}", on_retry=troubles.append).view("any")
    assert troubles == []

    with lossy_proxy(sqlite_server.url, lambda _: True) as url, pytest.raises(ConnectionError):
        Client(url, patience=0.5, on_retry=troubles.append).view("any")
    assert len(troubles) == 1


def test_an_accounts_seat_has_its_name_and_any_other_the_sides(sqlite_server, guest):
    created = guest.create("five-a-side", away="galeano")
    for token, name in (
        (sqlite_server.client.register("Ada")["token"], "Ada"),
        (created.tokens.home, "Home"),
    ):
        with Client(sqlite_server.url, token) as client:
            assert client.create("five-a-side", away="galeano").match.seats.home.name == name
