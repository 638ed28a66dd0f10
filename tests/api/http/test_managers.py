"""Accounts, their turns, and the standings."""

from concurrent.futures import ThreadPoolExecutor
from uuid import uuid4

from tests.support.client import ADA, GALEANO, GRACE, auth, messages, ok, refusal

RESIGN = {"type": "resign"}


def turns(client, manager, **query):
    return ok(client.get("/v1/managers/me/turns", params=query, headers=auth(manager["token"])))


def standing(client, manager):
    table = ok(client.get("/v1/standings", params={"limit": 1000}))["items"]
    return [row for row in table if row["manager"] == manager["id"]]


def meet(client, home, away, **terms):
    match = client.create(ADA, {"open": True}, token=home["token"], **terms)["match"]
    return ok(client.post(f"/v1/matches/{match['id']}/seats/away", json={}, headers=auth(away["token"])))[
        "match"
    ]


def test_a_bot_with_50_matches_finds_all_its_turns_in_one_call(client):
    bot = client.register("Busy")
    matches = [client.create(token=bot["token"])["match"] for _ in range(50)]
    client.create(ADA, {"open": True}, token=bot["token"])
    client.create()

    assert turns(client, bot) == {"items": matches, "next": None}
    first = turns(client, bot, limit=30)
    assert first["items"] + turns(client, bot, cursor=first["next"])["items"] == matches
    client.command(matches[0], bot["token"], RESIGN)
    moved = client.act(matches[1], bot["token"])
    assert turns(client, bot)["items"] == [moved, *matches[2:]]


def test_the_turns_long_poll_wakes_for_a_new_match_and_for_the_opponents_move(client):
    bot = client.register("Patient")
    with ThreadPoolExecutor() as threads:
        poll = threads.submit(turns, client, bot, wait=50)
        assert turns(client, bot, wait=0.2)["items"] == []
        created = client.create(GRACE, {"open": True})
        match, token = created["match"], created["tokens"]["home"]
        ok(client.post(f"/v1/matches/{match['id']}/seats/away", json={}, headers=auth(bot["token"])))
        if (view := client.view(match, token))["decision"]:
            client.act(view, token)
        [turn] = poll.result()["items"]

        client.act(turn, bot["token"])
        poll = threads.submit(turns, client, bot, wait=50)
        assert turns(client, bot, wait=0.2)["items"] == []
        client.act(client.view(match, token), token)

        assert poll.result()["items"] == [client.view(match, bot["token"])]
    assert turn["seats"]["away"]["name"] == "Patient"


def test_a_manager_with_both_seats_says_which_he_means(client):
    bot = client.register("Lonely")
    match = client.create(ADA, GRACE, token=bot["token"])["match"]
    url = f"/v1/matches/{match['id']}/commands"

    assert client.view(match, bot["token"])["you"] is None
    assert refusal(client.command(match, bot["token"], RESIGN)) == (400, "side_needed")
    resigned = ok(client.post(url, json=RESIGN, params={"side": "away"}, headers=auth(bot["token"])))
    assert resigned["match"]["result"]["winner"] == "home"


def test_a_seats_token_is_no_account(client):
    token = client.create()["tokens"]["home"]

    assert refusal(client.get("/v1/managers/me/turns", headers=auth(token))) == (403, "not_your_seat")
    assert refusal(client.get("/v1/managers/me/turns")) == (401, "missing_token")


def test_replacing_an_accounts_token_ends_the_old_one_and_its_streams(client):
    bot, key = client.register("Careless"), str(uuid4())
    match = client.create(token=bot["token"])["match"]
    with client.follow(match, bot["token"], last=match["version"]) as stream:
        replaced = ok(client.post("/v1/managers/me/token", headers=auth(bot["token"], key)))
        assert list(messages(stream)) == []

    assert ok(client.post("/v1/managers/me/token", headers=auth(bot["token"], key))) == replaced
    assert refusal(client.get("/v1/managers/me", headers=auth(bot["token"]))) == (401, "bad_token")
    assert ok(client.get("/v1/managers/me", headers=auth(replaced["token"]))) == {
        "id": bot["id"],
        "name": "Careless",
        "handle": "careless",
    }
    assert client.view(match, replaced["token"]) == match


def test_elo_moves_by_24_times_the_surprise(client):
    """Equals expect a half each. At 24 points apart the favourite expects 1 / (1 + 10^-0.06) = 0.5345."""
    winner, loser = client.register("Winner"), client.register("Loser")
    ratings = []
    for _ in range(2):
        match = meet(client, winner, loser)
        client.play_both_until(match, {"home": winner["token"], "away": loser["token"]}, "choose_tactic")
        client.command(match, loser["token"], RESIGN)
        ratings.append([standing(client, manager)[0]["elo"] for manager in (winner, loser)])

    assert ratings == [[1512, 1488], [1523.2, 1476.8]]
    [row] = standing(client, loser)
    assert (row["name"], row["played"], row["won"], row["drawn"], row["lost"]) == ("Loser", 2, 0, 0, 2)


def test_each_game_has_its_own_table_with_the_built_in_ais(client):
    bot = client.register("Versatile")
    played = client.play_until(client.create(token=bot["token"])["match"], bot["token"])
    eleven = client.create(ADA, {"ai": "coach"}, ruleset="eleven-a-side", token=bot["token"])["match"]
    client.command(client.act(eleven, bot["token"]), bot["token"], RESIGN)

    rows = {row["ruleset"]: row for row in standing(client, bot)}
    table = ok(client.get("/v1/standings", params={"ruleset": "five-a-side"}))["items"]
    assert [rows["five-a-side"][goals] for goals in ("goals_for", "goals_against")] == [
        *played["score"].values()
    ]
    assert rows["eleven-a-side"]["lost"] == 1
    assert "Lorenzo Galeano" in [row["name"] for row in table if row["ai"] == "galeano"]
    assert [row["elo"] for row in table] == sorted((row["elo"] for row in table), reverse=True)
    assert {row["ruleset"] for row in table} == {"five-a-side"}


def test_seeded_matches_self_play_and_anonymous_opponents_are_not_rated(client):
    bot = client.register("Unrated")
    token, before = bot["token"], ok(client.get("/v1/standings"))
    client.command(client.create(token=token, seed="chosen")["match"], token, RESIGN)
    client.command(
        meet(client, bot, {"token": client.register("Other")["token"]}, seed="chosen"), token, RESIGN
    )
    client.command(client.create(ADA, {"open": True}, token=token)["match"], token, RESIGN)
    alone = client.create(ADA, GRACE, token=token)
    client.command(alone["match"], alone["tokens"]["home"], RESIGN)
    guest = client.create(ADA, {"open": True}, token=token)["match"]
    client.post(f"/v1/matches/{guest['id']}/seats/away", json=GRACE)
    client.command(guest, token, RESIGN)
    client.create(GALEANO, GALEANO)

    assert ok(client.get("/v1/standings")) == before
