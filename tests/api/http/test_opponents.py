"""Challenges, calling off, rematches and pairings."""

import random
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, timedelta, timezone

import pytest

from tests.support.client import ADA, GALEANO, GRACE, auth, ok, refusal

OPEN, INVITE, RESIGN = {"open": True}, {"invite": True}, {"type": "resign"}


@pytest.fixture
def ada(client):
    return client.register("Ada")


@pytest.fixture
def grace(client):
    return client.register("Grace")


def post(client, match, route, token=None, **body):
    return client.post(f"/v1/matches/{match['id']}/{route}", json=body, headers=auth(token))


def attempt(client, token, home, away, **terms):
    body = {"ruleset": "five-a-side", "seats": {"home": home, "away": away}} | terms
    return client.post("/v1/matches", json=body, headers=auth(token))


def inbox(client, account, **query):
    page = ok(client.get("/v1/managers/me/challenges", params=query, headers=auth(account["token"])))
    return [view["id"] for view in page["items"]]


def verifies(client, match):
    return ok(
        client.post("/v1/verifications", content=client.get(f"/v1/matches/{match['id']}/export").content)
    )["valid"]


def test_only_the_challenged_account_hears_of_a_challenge_and_can_take_it(client, ada, grace):
    with ThreadPoolExecutor() as threads:
        poll = threads.submit(inbox, client, grace, wait=50)
        assert inbox(client, grace, wait=0.2) == []
        created = client.create(ADA, {"manager": grace["handle"]}, token=ada["token"], visibility="unlisted")
        match = created["match"]
        assert (poll.result(), inbox(client, ada), created["invites"]) == ([match["id"]], [], {})

    assert match["seats"]["away"].items() >= {"kind": "invite", "handle": grace["handle"]}.items()
    for stranger in (None, ada["token"]):
        assert refusal(post(client, match, "seats/away", stranger, name="Grace")) == (403, "not_your_seat")
    assert refusal(client.command(match, grace["token"], RESIGN)) == (403, "not_your_seat")
    joined = ok(post(client, match, "seats/away", grace["token"]))["match"]
    assert (joined["status"], joined["seats"]["away"]["name"], inbox(client, grace)) == (
        "playing",
        "Grace",
        [],
    )
    client.command(match, ada["token"], RESIGN)
    assert verifies(client, match)


def test_a_challenge_must_be_to_somebody_else_who_exists(client, ada):
    herself = {"manager": ada["handle"]}

    assert refusal(attempt(client, ada["token"], ADA, herself)) == (422, "self_challenge")
    assert refusal(attempt(client, ada["token"], OPEN, herself)) == (422, "self_challenge")
    assert refusal(attempt(client, None, {"manager": ada["id"]}, herself)) == (422, "self_challenge")
    assert refusal(attempt(client, ada["token"], ADA, {"manager": "no\0body"})) == (422, "unknown_manager")
    assert ok(client.get("/v1/matches?manager=me", headers=auth(ada["token"])))["items"] == []


@pytest.mark.parametrize("signed_in", [True, False])
def test_twenty_challenges_may_be_open_and_declining_one_makes_room(client, ada, grace, signed_in):
    def challenge():
        return attempt(client, ada["token"] if signed_in else None, ADA, {"manager": grace["id"]})

    first, *_ = [ok(challenge())["match"] for _ in range(20)]

    assert refusal(challenge()) == (422, "too_many_challenges")
    if not signed_in:
        both = attempt(client, None, {"manager": ada["id"]}, {"manager": grace["id"]})
        assert refusal(both) == (422, "too_many_challenges")
    declined = ok(post(client, first, "cancellation", grace["token"]))
    assert declined["result"].items() >= {"winner": None, "reason": "abandoned", "called_off": True}.items()
    ok(challenge())


def test_whoever_created_a_waiting_match_can_call_it_off_seated_or_not(client, ada, grace):
    seated, guest, organiser = (
        client.create(ADA, OPEN),
        client.create(OPEN, INVITE),
        client.create(OPEN, OPEN, token=ada["token"]),
    )
    mine = ok(client.get("/v1/matches?manager=me", headers=auth(ada["token"])))["items"]
    assert [match["id"] for match in mine] == [organiser["match"]["id"]]

    for created, token in [
        (seated, seated["tokens"]["home"]),
        (guest, guest["creator_token"]),
        (organiser, ada["token"]),
    ]:
        match = created["match"]
        assert refusal(post(client, match, "cancellation", grace["token"])) == (403, "not_your_seat")
        assert ok(post(client, match, "cancellation", token))["result"]["called_off"]
        assert refusal(post(client, match, "seats/away", name="Grace"))[0] in (403, 409)
        assert verifies(client, match)
    assert (
        refusal(post(client, client.create(OPEN, OPEN)["match"], "cancellation", guest["creator_token"]))[0]
        == 403
    )


def test_a_match_that_has_started_cannot_be_called_off(client, ada, grace):
    match = client.create(ADA, OPEN, token=ada["token"])["match"]
    ok(post(client, match, "seats/away", grace["token"]))

    assert refusal(post(client, match, "cancellation", ada["token"])) == (409, "already_started")
    assert client.view(match)["status"] == "playing"


def test_a_match_that_nobody_has_joined_in_time_is_called_off(client):
    def in_seconds(seconds):
        return (datetime.now(timezone(timedelta(hours=2))) + timedelta(seconds=seconds)).isoformat()

    joined, lonely = (client.create(ADA, OPEN, starts_by=in_seconds(3))["match"] for _ in "12")
    ok(post(client, joined, "seats/away", name="Grace"))

    assert client.view(lonely, after=lonely["version"], wait=30)["result"]["called_off"]
    assert datetime.now(UTC) >= datetime.fromisoformat(lonely["starts_by"])
    assert (client.view(joined)["status"], verifies(client, lonely)) == ("playing", True)
    assert refusal(attempt(client, None, ADA, OPEN, starts_by=in_seconds(-1))) == (422, "starts_by_passed")
    for bad in ("2040-01-01T00:00:00", "9999-12-31T23:59:59-12:00", "soon"):
        assert refusal(attempt(client, None, ADA, OPEN, starts_by=bad)) == (400, "invalid_body")


def test_a_lost_invitation_is_replaced(client):
    created = client.create(ADA, INVITE)
    match, token = created["match"], created["tokens"]["home"]

    code = ok(post(client, match, "seats/away/invite", token))["invite"]

    assert refusal(post(client, match, "seats/away", name="Grace", invite=created["invites"]["away"])) == (
        403,
        "bad_invite",
    )
    ok(post(client, match, "seats/away", name="Grace", invite=code))
    assert refusal(post(client, match, "seats/away/invite", token)) == (409, "not_invited")


def test_a_joiner_chooses_his_team_unless_the_creator_has(client):
    one, other, third = ok(client.get("/v1/rulesets/eleven-a-side"))["packs"][0]["teams"][:3]
    free, fixed = (
        client.create(ADA | {"team": one}, OPEN | team, ruleset="eleven-a-side")["match"]
        for team in ({}, {"team": third})
    )

    assert refusal(post(client, free, "seats/away", name="Grace", team="rovers")) == (422, "unknown_team")
    assert refusal(post(client, fixed, "seats/away", name="Grace", team=other)) == (422, "team_is_set")
    joined = ok(post(client, free, "seats/away", name="Grace", team=other))
    assert joined["match"]["seats"]["away"]["team"] == other
    assert [team["id"] for team in joined["match"]["state"]["teams"].values()] == [one, other]
    client.command(free, joined["token"], RESIGN)
    assert verifies(client, free)


def test_a_rematch_has_the_same_terms_and_the_sides_swapped(client, ada, grace):
    terms = {"clock": {"seconds": 600}, "options": {"referee": False}, "visibility": "unlisted"}
    match = client.create(ADA, OPEN, token=ada["token"], **terms)["match"]
    ok(post(client, match, "seats/away", grace["token"]))
    assert refusal(post(client, match, "rematch", ada["token"])) == (409, "match_not_finished")
    client.command(match, ada["token"], RESIGN)

    declined = ok(post(client, match, "rematch", ada["token"]))["match"]
    ok(post(client, declined, "cancellation", grace["token"]))
    offered, again = (ok(post(client, match, "rematch", ada["token"])) for _ in "12")

    assert (again["match"], again["tokens"]) == (offered["match"], {})
    assert [client.view(match, grace["token"])["rematch"]] == inbox(client, grace) == [offered["match"]["id"]]
    assert client.view(match)["rematch"] is None
    second = ok(post(client, match, "rematch", grace["token"]))["match"]
    assert (second["id"], second["you"], second["status"]) == (offered["match"]["id"], "home", "playing")
    assert [seat["manager"] for seat in second["seats"].values()] == [grace["id"], ada["id"]]
    assert [second[term] for term in (*terms, "pack")] == [match[term] for term in (*terms, "pack")]


def test_an_old_seats_token_gives_neither_the_account_nor_the_view_of_whoever_has_the_new_seat(
    client, ada, grace
):
    created = client.create(ADA, OPEN, token=ada["token"])
    match, guest = created["match"], ok(post(client, created["match"], "seats/away", name="Guest"))["token"]
    client.command(match, guest, RESIGN)

    assert refusal(post(client, match, "rematch", created["tokens"]["home"])) == (403, "not_your_seat")
    offered = ok(post(client, match, "rematch", ada["token"]))
    ok(post(client, offered["match"], "seats/home", grace["token"], invite=offered["invites"]["home"]))
    peek = ok(post(client, match, "rematch", guest))
    assert (peek["match"]["id"], peek["match"]["you"], peek["tokens"]) == (offered["match"]["id"], None, {})


def test_in_a_rematch_a_team_that_comes_with_its_side_keeps_its_absentees(client):
    pack = ok(client.get(f"/v1/packs/{ok(client.get('/v1/rulesets/eleven-a-side'))['packs'][0]['id']}"))
    absent = [[player["id"] for player in pack["players"] if player["team"] == pack["teams"][0]["id"]][-1]]
    created = client.create(ADA | {"unavailable": absent}, GRACE, ruleset="eleven-a-side")
    client.command(created["match"], created["tokens"]["home"], RESIGN)

    again = ok(post(client, created["match"], "rematch", created["tokens"]["home"]))["match"]

    assert [seat.get("unavailable") for seat in again["seats"].values()] == [absent, None]


def test_guests_and_ais_have_rematches_too(client):
    guests, solo = client.create(ADA, GRACE), client.create()
    for created in (guests, solo):
        client.command(created["match"], created["tokens"]["home"], RESIGN)

    first, second = (
        ok(post(client, guests["match"], "rematch", token)) for token in guests["tokens"].values()
    )
    against_the_ai = ok(post(client, solo["match"], "rematch", solo["tokens"]["home"]))["match"]

    assert (list(first["tokens"]), list(second["tokens"])) == (["away"], ["home"])
    assert [seat["name"] for seat in client.view(first["match"])["seats"].values()] == ["Grace", "Ada"]
    assert (against_the_ai["status"], against_the_ai["seats"]["home"]["ai"]) == ("playing", "galeano")


def test_a_seeker_takes_the_oldest_seat_that_fits_or_opens_one(client, ada, grace):
    clock = {"seconds": random.randrange(10**4, 10**6)}

    def seek(account):
        body = {"ruleset": "five-a-side", "clock": clock}
        return ok(client.post("/v1/pairings", json=body, headers=auth(account["token"])))["match"]

    misfits = [
        {"seed": "x"},
        {"entropy": True},
        {"visibility": "unlisted"},
        {"options": {"referee": False}},
        {"ruleset": "eleven-a-side"},
    ]
    for terms in (*misfits, {"clock": {"seconds": 9_999}}):
        client.create(ADA, OPEN, **{"clock": clock} | terms)
    for seats in ((ADA, INVITE), (GALEANO, OPEN), (OPEN, OPEN)):
        client.create(*seats, clock=clock)
    opened = seek(ada)
    assert (opened["status"], opened["you"], seek(ada)) == ("waiting", "home", opened)
    newer = client.create(OPEN, GRACE, clock=clock)["match"]

    assert [(m["id"], m["you"], m["status"]) for m in (seek(grace), seek(grace))] == [
        (opened["id"], "away", "playing"),
        (newer["id"], "home", "playing"),
    ]
