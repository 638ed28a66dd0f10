"""Competitions that run themselves, on both stores."""

import asyncio
import json

import pytest

from tests.support.client import auth, ok, refusal
from tests.support.competitions import (
    COACH,
    ENTER,
    GALEANO,
    START,
    Contest,
    award,
    register,
    replay,
    verdict_on,
)
from tests.support.service import tell
from touchline.domain.match.rules import size
from touchline.service.matches.commands import MatchCommands

RESIGN, DELEGATE = {"type": "resign"}, {"type": "delegate"}


@pytest.fixture
def once(tmp_path):
    """Where the store is beside the point."""
    return lambda story, **how: tell(story, tmp_path / "touchline.db", **how)


def results(fixtures):
    return [(f["round"], f["home"], f["away"], f["score"], f["shoot_out"], f["winner"]) for f in fixtures]


@pytest.mark.parametrize(
    ("format", "field", "fixtures"), [("league", 5, 10), ("cup", 6, 5), ("groups", 7, 12)]
)
def test_a_seeded_competition_of_ais_plays_itself_the_same_twice_and_verifies(run, format, field, fixtures):
    async def story(_, client):
        both = [await Contest.start(client, ais=[GALEANO] * field, format=format, seed="x") for _ in range(2)]
        views = [await contest.finished() for contest in both]
        first, second = [await contest.items("fixtures") for contest in both]
        assert results(first) == results(second)
        assert len({fixture["match"] for fixture in first + second}) == 2 * fixtures
        assert views[0]["winner"] == views[1]["winner"]
        assert [entrant["name"] for entrant in views[0]["entrants"][:2]] == [
            "Lorenzo Galeano",
            "Lorenzo Galeano 2",
        ]

        for fixture in first:
            match = ok(await client.get(f"/v1/matches/{fixture['match']}"))
            assert (match["competition"], match["score"], match["rated"]) == (
                both[0].id,
                fixture["score"],
                False,
            )
            assert match["options"]["tiebreak"] == ("penalties" if fixture["qualifiers"] else "none")
        goals = sum(sum(fixture["score"].values()) for fixture in first)
        assert sum(scorer["goals"] for scorer in await both[0].items("scorers")) == goals
        found = verdict_on(await both[0].export()).findings
        assert (found.matches, found.winner.id, found.seeds_checked) == (fixtures, views[0]["winner"], True)

    run(story)


def test_a_persons_match_is_in_his_turns_and_its_result_starts_the_next_round(run):
    async def story(_, client):
        ada = await register(client, "Ada")
        contest = await Contest.start(client, [ada], [GALEANO] * 3)
        for round in (1, 2, 3):
            turns = ok(await client.get("/v1/managers/me/turns?wait=30", headers=auth(ada["token"])))["items"]
            fixture = await contest.playing(ada)
            assert [(turn["id"], turn["competition"], turn["rated"]) for turn in turns] == [
                (fixture["match"], contest.id, True)
            ]
            assert fixture["round"] == round
            assert all(f["match"] is None for f in await contest.items("fixtures") if f["round"] > round)
            await contest.in_match(fixture, ada, RESIGN)
        await contest.finished()
        last = (await contest.items("table"))[-1]
        assert (
            last.items() >= {"name": "Ada", "lost": 3, "goals_against": 9, "points": 0, "form": "LLL"}.items()
        )
        assert verdict_on(await contest.export()).valid

    run(story)


def test_at_the_deadline_the_stand_in_plays_out_a_tie_that_neither_turned_up_for(run):
    async def story(_, client):
        ada, grace = await register(client, "Ada"), await register(client, "Grace")
        contest = await Contest.start(
            client, [ada, grace], format="cup", ruleset="eleven-a-side", round_seconds=1
        )
        view = await contest.finished()
        [final] = await contest.items("fixtures")
        match = ok(await client.get(f"/v1/matches/{final['match']}"))
        assert (final["settled_by"], final["winner"]) == ("play", view["winner"])
        assert (match["ends_by"], match["options"]["tiebreak"]) == (final["deadline"], "extra_time")
        assert all(delegation["handed_over"] for delegation in match["delegations"].values())
        assert not match["rated"]
        assert verdict_on(await contest.export()).valid

    run(story)


def test_when_both_forfeit_the_lots_send_one_through_and_the_cup_goes_on(once):
    async def story(_, client):
        people = [await register(client, name) for name in ("Ada", "Grace", "Edsger")]
        clock = {"seconds": 1, "on_timeout": "forfeit"}
        contest = await Contest.start(client, people, format="cup", ruleset="eleven-a-side", clock=clock)
        view = await contest.finished()
        [lots] = [
            e["event"]["lots"] for e in await contest.items("events") if e["event"]["type"] == "DrawMade"
        ]
        assert {(f["settled_by"], f["score"]) for f in await contest.items("fixtures")} == {
            ("double_default", None)
        }
        assert view["winner"] == lots[0]
        assert verdict_on(await contest.export()).valid

    once(story)


def test_a_player_who_is_sent_off_is_unavailable_in_his_clubs_next_match(once):
    async def story(_, client):
        contest = await Contest.start(client, ais=[COACH] * 4, ruleset="eleven-a-side", legs=2, seed="bans")
        view = await contest.finished()
        teams = {entrant["id"]: entrant["team"] for entrant in view["entrants"]}
        assert len(set(teams.values())) == 4
        owed, served = {entrant: set() for entrant in teams}, 0
        for fixture in await contest.items("fixtures"):
            path = f"/v1/matches/{fixture['match']}"
            seats, stats = ok(await client.get(path))["seats"], ok(await client.get(f"{path}/stats"))
            for side in ("home", "away"):
                out = seats[side].get("unavailable", [])
                assert out == [ban["player"] for ban in fixture["suspended"][side]]
                assert (seats[side]["team"], owed[fixture[side]] <= set(out)) == (teams[fixture[side]], True)
                served += len(owed[fixture[side]])
                reds = [i for i in stats["incidents"] if i["kind"] in ("red", "second_yellow")]
                owed[fixture[side]] = {red["player"] for red in reds if red["side"] == side}
        assert served
        offenders = await contest.items("discipline")
        assert sum(p["yellow_cards"] + 3 * p["sent_off"] for p in offenders) == sum(
            row["fair_play"] for row in await contest.items("table")
        )

    once(story)


def test_a_league_is_corrected_after_its_end_and_no_match_is_altered(run):
    async def story(_, client):
        contest = await Contest.start(client, ais=[GALEANO] * 2)
        await contest.finished()
        [fixture] = await contest.items("fixtures")
        exported = (await client.get(f"/v1/matches/{fixture['match']}/export")).content
        for home, away, winner in ((9, 0, fixture["home"]), (0, 9, fixture["away"])):
            view = ok(await contest.send(award(fixture, home, away, "<b>Ineligible</b>")))
            assert (view["status"], view["winner"]) == ("finished", winner)
        [awarded] = await contest.items("fixtures")
        assert awarded.items() >= {"match": fixture["match"], "reason": "<b>Ineligible</b>"}.items()

        assert (
            ok(await contest.send(replay(fixture))).items() >= {"status": "running", "winner": None}.items()
        )
        await contest.finished()
        [again] = await contest.items("fixtures")
        matches = [ok(await client.get(f"/v1/matches/{each['match']}")) for each in (fixture, again)]
        assert matches[0]["audit"]["seed"] != matches[1]["audit"]["seed"]
        assert again["score"] == matches[1]["score"]
        assert (await client.get(f"/v1/matches/{fixture['match']}/export")).content == exported
        found = verdict_on(await contest.export()).findings
        assert (found.matches, found.corrections) == (2, 3)

    run(story)


@pytest.mark.parametrize(
    ("command", "why"),
    [
        (lambda fixture: award(fixture, 1, 1), "awarded"),
        (replay, "replay"),
        (lambda _: {"type": "cancel"}, "cancelled"),
        (lambda _: {"type": "withdraw", "entrant": "e2"}, "left"),
    ],
)
def test_a_rated_match_that_is_set_aside_ends_at_once_says_why_and_moves_no_rating(once, command, why):
    async def story(_, client):
        ada = await register(client, "Ada")
        contest = await Contest.start(client, [ada], [GALEANO])
        fixture = await contest.playing(ada)
        assert (await contest.decide(fixture, ada))["rated"]
        ok(await contest.send(command(fixture)))

        match = ok(await client.get(f"/v1/matches/{fixture['match']}"))
        assert (match["status"], match["unrated_because"]) == ("finished", "Its competition set it aside.")
        assert why in match["ended_because"]
        assert ok(await client.get("/v1/standings"))["items"] == []
        replacements = await contest.items("fixtures", set_aside=match["id"])
        assert [each["id"] for each in replacements] == [fixture["id"]] * (why == "replay")
        assert verdict_on(await contest.export()).valid

    once(story)


def test_the_last_tie_of_a_round_can_be_corrected_until_somebody_has_decided_in_the_next(once):
    async def story(_, client):
        people = [await register(client, name) for name in ("Ada", "Ben", "Cy")]
        contest = await Contest.start(client, people, format="cup", ruleset="eleven-a-side")
        [first, last] = await contest.items("bracket")
        [tie], [bye] = first["ties"], first["byes"]
        waiting = people[int(bye[1:]) - 1]
        ok(await contest.send(award(tie, 1, 0)))
        final = await contest.playing(waiting)
        ok(await contest.send(award(tie, 0, 1)))
        again = await contest.playing(waiting)
        assert (again["id"], {again["home"], again["away"]}) == (last["ties"][0]["id"], {bye, tie["away"]})
        assert "corrected" in ok(await client.get(f"/v1/matches/{final['match']}"))["ended_because"]

        await contest.decide(again, waiting)
        assert refusal(await contest.send(award(tie, 1, 0))) == (409, "too_late")
        ok(await contest.send({"type": "cancel"}))
        assert verdict_on(await contest.export()).findings.seeds_checked

    once(story)


def test_a_large_competition_of_ais_does_not_hold_up_another(once):
    async def story(_, client):
        large = await Contest.start(client, ais=[COACH] * 128, format="cup", ruleset="eleven-a-side")
        await large.view(after=3, wait=30)
        await (await Contest.start(client, ais=[GALEANO] * 2)).finished()
        assert sum(bool(tie["match"]) for tie in await large.items("fixtures")) < 48

    once(story)


def test_a_withdrawal_or_a_cancellation_abandons_a_match_unrated(run):
    async def story(_, client):
        ada, grace = await register(client, "Ada"), await register(client, "Grace")
        for command, terms, begun in (
            ("withdraw", {}, [ada]),
            ("cancel", {"seed": "never rated"}, [ada, grace]),
        ):
            contest = await Contest.start(client, [ada, grace], ruleset="eleven-a-side", **terms)
            fixture = await contest.playing(ada)
            for person in begun:
                await contest.decide(fixture, person)
            path = f"/v1/matches/{fixture['match']}"
            history = ok(await client.get(path))["version"]
            view = ok(await contest.send({"type": command}))

            match = ok(await client.get(path))
            assert (match["result"]["reason"], match["rated"]) == ("abandoned", False)
            assert match["version"] == history + 1
            for person in (ada, grace):
                turns = ok(await client.get("/v1/managers/me/turns", headers=auth(person["token"])))
                assert turns["items"] == []
            found = verdict_on(await contest.export()).findings
            assert (found.status, found.matches, found.seeds_checked) == (view["status"], 1, True)

    run(story)


def test_whoever_withdraws_from_a_rated_match_that_both_have_begun_loses_it(once):
    async def story(_, client):
        ada = await register(client, "Ada")
        contest = await Contest.start(client, [ada], [GALEANO])
        await contest.decide(fixture := await contest.playing(ada), ada)
        ok(await contest.send({"type": "withdraw"}))
        match = ok(await client.get(f"/v1/matches/{fixture['match']}"))
        assert (match["rated"], match["seats"][match["result"]["winner"]]["ai"]) == (True, "galeano")
        assert verdict_on(await contest.export()).valid

    once(story)


def test_a_fixture_has_its_matchs_live_score_for_as_long_as_it_counts(once):
    async def story(_, client):
        async def shown():
            [fixture], [final] = await contest.items("fixtures"), await contest.items("bracket")
            assert final["ties"] == [fixture] == await contest.items("fixtures", match=fixture["match"])
            return fixture["status"], fixture["score"], fixture["live_score"]

        ada = await register(client, "Ada")
        contest = await Contest.start(client, [ada], [GALEANO], format="cup", seed="live")
        fixture = await contest.playing(ada)
        assert await shown() == ("playing", None, {"home": 0, "away": 0})
        while not any((score := (await contest.decide(fixture, ada))["score"]).values()):
            pass
        assert await shown() == ("playing", None, score)
        assert await contest.items("fixtures", match="0" * 32) == []
        ok(await contest.send({"type": "cancel"}))
        assert await shown() == ("scheduled", None, None)

    once(story)


@pytest.mark.parametrize("format", ["league", "cup"])
def test_the_lots_decide_a_fixture_whose_match_would_be_too_long(once, monkeypatch, format):
    async def story(_, client):
        contest = await Contest.start(client, ais=[GALEANO] * 3, format=format)
        view = await contest.finished()
        [lots] = [e["event"]["lots"] for e in await contest.items("events") if "lots" in e["event"]]
        assert view["winner"] == lots[0]
        for fixture in await contest.items("fixtures"):
            assert (fixture["match"], sorted(fixture["score"].values())) == (None, [0, 3])
            assert "too long" in fixture["reason"]
        assert verdict_on(await contest.export()).valid

    monkeypatch.setattr(size, "EXPORT_LIMIT", 2**14)
    once(story)


def test_a_round_waits_while_the_server_is_busy_and_peoples_fixtures_do_not_wait_for_it(once):
    async def story(service, client):
        ada, queue = await register(client, "Ada"), service[MatchCommands].whole_matches.capacity
        queue.taken += queue.limit
        contest = await Contest.start(client, [ada], [GALEANO] * 3)
        fixture = await contest.playing(ada)
        await contest.in_match(fixture, ada, RESIGN)
        await contest.settled(fixture)
        assert sorted(f["status"] for f in await contest.items("fixtures", round=1)) == [
            "scheduled",
            "settled",
        ]
        queue.taken -= queue.limit
        assert (await contest.playing(ada))["round"] == 2

    once(story)


def test_a_cancelled_competition_makes_no_more_matches(once):
    async def story(service, client):
        queue = service[MatchCommands].whole_matches.capacity
        queue.taken += queue.limit
        contest = await Contest.start(client, ais=[GALEANO] * 4)
        view = ok(await contest.send({"type": "cancel"}))
        queue.taken -= queue.limit
        await service.runners["ai_rounds"].timers.complete()
        assert (view["status"], view["winner"], await contest.view()) == ("cancelled", None, view)
        assert ok(await client.get("/v1/matches"))["items"] == []
        assert refusal(await contest.send(START)) == (409, "competition_over")
        assert verdict_on(await contest.export()).valid

    once(story)


def test_a_long_poll_and_the_stream_follow_it_to_its_end(run):
    async def story(_, client):
        contest = await Contest.open(client, ais=[GALEANO] * 2, places=1)
        poll = asyncio.create_task(contest.view(after=1, wait=30))
        stream = asyncio.create_task(client.get(f"{contest.path}/stream", headers={"Last-Event-ID": "1"}))
        assert (await contest.view(after=1, wait=0.1))["version"] == 1
        ok(await contest.send(ENTER))
        assert (await poll)["version"] == 2
        ok(await contest.send({"type": "withdraw"}))
        ok(await contest.send(START))
        streamed = [
            json.loads(line[6:]) for line in (await stream).text.splitlines() if line.startswith("data: ")
        ]
        assert streamed == await contest.items("events", after=1)
        assert streamed[-1]["event"]["type"] == "CompetitionFinished"
        last = streamed[-1]["seq"]
        assert (await client.get(f"{contest.path}/stream?after={last}")).status_code == 204
        assert refusal(await client.get(f"{contest.path}/stream?after={last + 1}")) == (409, "beyond_the_log")

    run(story)
