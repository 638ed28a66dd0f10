"""No gain without playing, and no way out of a loss."""

import asyncio
from datetime import timedelta

import pytest

from tests.support.client import ADA, GALEANO, auth, ok
from tests.support.service import create, tell
from touchline.service.admin.commands import AdminCommands

RESIGN, RANDOM = {"type": "resign"}, {"ai": "random"}


class Player:
    def __init__(self, client):
        self.client = client

    async def register(self):
        self.account = ok(await self.client.post("/v1/managers", json=ADA))
        self.headers = auth(self.account["token"])
        return self

    async def meet(self, other, **terms):
        away = {"open": True} if isinstance(other, Player) else other
        match = ok(await create(self.client, ADA, away, self.account["token"], **terms))["match"]
        if isinstance(other, Player):
            ok(
                await self.client.post(
                    f"/v1/matches/{match['id']}/seats/away", json={}, headers=other.headers
                )
            )
        return match

    async def view(self, match, **query):
        return ok(await self.client.get(f"/v1/matches/{match['id']}", params=query, headers=self.headers))

    async def send(self, match, command):
        url = f"/v1/matches/{match['id']}/commands"
        return ok(await self.client.post(url, json=command, headers=self.headers))["match"]

    async def gain(self):
        profile = ok(await self.client.get(f"/v1/managers/{self.account['id']}"))
        return round(sum(standing["elo"] - 1500 for standing in profile["standings"]), 1)


async def play(match, *players, rounds=1000):
    """Until each has decided this often, or nobody can."""
    counts = dict.fromkeys(players, 0)
    while min(counts.values()) < rounds:
        due = [(player, view) for player in players if (view := await player.view(match))["decision"]]
        if not due:
            break
        for player, view in due:
            await player.send(match, view["decision"]["actions"][0])
            counts[player] += 1
    return await players[0].view(match)


@pytest.fixture
def story(tmp_path):
    """Runs a story with a function that registers players."""
    return lambda story, **how: tell(
        lambda _, client: story(lambda: Player(client).register()), tmp_path / "t.db", **how
    )


@pytest.mark.parametrize(("rounds", "gain"), [(0, 0), (1, 40), (3, 40)])
def test_thirty_spare_accounts_that_resign_give_less_than_fifty(story, rounds, gain):
    async def farm(register):
        farmer = await register()
        for _ in range(30 if rounds < 3 else 5):
            match = await farmer.meet(spare := await register())
            await play(match, farmer, spare, rounds=rounds)
            ended = await spare.send(match, RESIGN)
        assert (await farmer.gain(), ended["rated"], await spare.gain() < 0) == (
            gain,
            bool(rounds),
            bool(rounds),
        )

    story(farm)


def test_nor_do_spare_accounts_that_hand_over_to_a_bad_ai(story):
    async def farm(register):
        farmer, gains = await register(), []
        while len(gains) < 5:
            match = await farmer.meet(spare := await register())
            await play(match, farmer, spare, rounds=1)
            await spare.send(match, {"type": "delegate", "ai": "random"})
            before, ended = await farmer.gain(), await play(match, farmer)
            if ended["result"]["winner"] == "home":
                gains.append(await farmer.gain() - before)
        assert 0 < round(sum(gains), 1) <= 40

    story(farm)


@pytest.mark.parametrize("own_decisions", [0, 1, 7])
def test_what_an_ai_wins_for_you_is_not_yours_and_what_it_loses_is(story, own_decisions):
    """Seven decisions end with the first line-up, so the AI has at least the second half's two to take."""

    async def delegate(register):
        idler, outcomes = await register(), set()
        while not outcomes >= {"home", "away"}:
            match = await idler.meet(RANDOM)
            await play(match, idler, rounds=own_decisions)
            before, ended = await idler.gain(), await idler.send(match, {"type": "delegate"})
            outcomes.add(winner := ended["result"]["winner"])
            assert ended["rated"] == (own_decisions > 0 and winner != "home")
            assert await idler.gain() < before if ended["rated"] and winner else await idler.gain() <= before

    story(delegate)


def test_a_win_is_yours_if_an_ai_took_only_one_of_your_decisions(story):
    async def delegate_once(register):
        player, ended = await register(), None
        while not (ended and ended["result"]["winner"] == "home"):
            match, before = await player.meet(RANDOM), await player.gain()
            await play(match, player, rounds=4)
            await player.send(match, {"type": "delegate", "kinds": ["draft_player"]})
            ended = await play(match, player)
        assert (ended["rated"], await player.gain() > before) == (True, True)

    story(delegate_once)


def test_choosing_teams_against_an_ai_is_unrated_from_the_start(story):
    async def handicap(register):
        player = await register()
        teams = ok(await player.client.get("/v1/rulesets/eleven-a-side"))["packs"][0]["teams"]
        match = await player.meet({"ai": "coach", "team": teams[-1]}, ruleset="eleven-a-side")
        await play(match, player, rounds=1)
        ended = await player.send(match, {"type": "delegate"})

        assert match["unrated_because"] == ended["unrated_because"]
        assert ("Teams were chosen or dealt" in ended["unrated_because"], await player.gain()) == (True, 0)

    story(handicap)


def test_matches_that_are_played_out_move_ratings_by_plain_elo(story):
    async def honest(register):
        one, other, gap = await register(), await register(), 0
        for _ in range(4):
            ended = await play(await one.meet(other), one, other)
            points = {"home": 1, None: 0.5, "away": 0}[ended["result"]["winner"]]
            gap = round(gap + round(24 * (points - 1 / (1 + 10 ** (-2 * gap / 400))), 1), 1)
            assert (ended["rated"], await one.gain(), await other.gain()) == (True, gap, -gap)

    story(honest)


def test_walking_away_is_a_loss_and_no_idle_command_puts_it_off(story):
    async def sulk(register):
        sulker = await register()
        match = await play(await sulker.meet(GALEANO), sulker, rounds=1)
        url = f"/v1/matches/{match['id']}/commands"
        for _ in range(200):
            if (
                await sulker.client.post(url, json={"type": "delegate", "kinds": []}, headers=sulker.headers)
            ).is_error:
                break
            await asyncio.sleep(0.2)
        ended = await sulker.view(match)

        assert (ended["result"]["reason"], ended["rated"], await sulker.gain()) == ("abandoned", True, -12)

    story(sulk, abandon_after=timedelta(seconds=2))


def test_a_list_says_of_each_match_what_its_view_does(story):
    async def variety(register):
        player, other = await register(), await register()
        client = player.client
        await player.send(await player.meet(other), RESIGN)
        played = await play(await player.meet(GALEANO), player)
        ok(
            await client.post(
                f"/v1/matches/{played['id']}/forks",
                json={"at": 9, "nearest": True, "seats": {"home": GALEANO, "away": RANDOM}},
            )
        )
        for away, terms in [(other, {}), (GALEANO, {"seed": "x"}), (ADA, {})]:
            await player.meet(away, **terms)
        ok(await create(client))

        listed = ok(await client.get("/v1/matches"))["items"]
        said = [(match["rated"], match["unrated_because"]) for match in listed]
        views = [await player.view(match) for match in listed]
        assert said == [(view["rated"], view["unrated_because"]) for view in views]
        assert [rated for rated, _ in said] == [False, False, False, True, False, True, False]
        assert len({why for rated, why in said if not rated}) == 5

    story(variety)


def test_every_rank_is_the_place_in_the_table_after_ties_bans_and_annulments(run):
    async def story(service, client):
        players, matches = [await Player(client).register() for _ in range(10)], []
        for winner, loser in [(0, 1), (2, 3), (4, 5), (0, 2), (6, 1), (0, 4), (7, 3), (8, 1), (9, 0)]:
            matches.append(match := await players[winner].meet(players[loser]))
            await play(match, players[winner], players[loser], rounds=1)
            await players[loser].send(match, RESIGN)
        await service[AdminCommands].annul(matches[2]["id"], "It was fixed")
        for number, banned in [(2, True), (6, True), (2, False)]:
            await service[AdminCommands].set_ban(players[number].account["id"], "Abuse", banned=banned)
        profiles = [ok(await client.get(f"/v1/managers/{each.account['id']}")) for each in players]
        table = ok(await client.get("/v1/standings?ruleset=five-a-side"))["items"]
        return [standing for profile in profiles for standing in profile["standings"]], table

    standings, table = run(story)
    assert sorted(standings, key=lambda standing: standing["rank"]) == table
    assert len(table) == 8, "one is banned, and one's only match was annulled"
