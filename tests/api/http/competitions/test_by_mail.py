"""Matches and competitions with kick-off times, on a clock that the test puts forward."""

import json
import re
from datetime import datetime, timedelta
from ipaddress import ip_network

import pytest

from tests.support.client import ADA, GRACE, auth, ok, refusal
from tests.support.competitions import (
    COACH,
    ENTER,
    GALEANO,
    START,
    Contest,
    award,
    founding,
    register,
    replay,
    verdict_on,
)
from tests.support.moved_clock import Calendar
from tests.support.receiver import Receiver
from tests.support.service import create, soon, tell

ELEVEN, WEEK = "eleven-a-side", 7 * 86_400
NEXT_SEASON = {"type": "next_season"}
PLAN = {
    "type": "set_plan",
    "orders": [{"when": {"minute": 80}, "do": {"type": "change_formation", "formation": "3-5-2"}}],
}


@pytest.fixture
def calendar(tmp_path):
    return Calendar(tmp_path)


@pytest.fixture
def once(tmp_path, calendar):
    loopback = [ip_network("127.0.0.1/32")]
    return lambda story: tell(story, tmp_path / "touchline.db", now=calendar.now, webhook_networks=loopback)


@pytest.fixture
def weekly(calendar):
    schedule = {"first": calendar.ahead(days=3), "every_seconds": WEEK}
    return {"ruleset": ELEVEN, "schedule": schedule, "play": "by_mail"}


async def people(client, *names):
    return [await register(client, name) for name in names]


async def turns(client, account, kind="turns"):
    return ok(await client.get(f"/v1/managers/me/{kind}", headers=auth(account["token"])))["items"]


async def events_of(client, fixture, type):
    events = ok(await client.get(f"/v1/matches/{fixture['match']}/events"))["items"]
    return [each["event"] for each in events if each["event"]["type"] == type]


def side_of(fixture, entrant):
    return "home" if fixture["home"] == entrant else "away"


async def played(contest, calendar, fixture):
    calendar.turn_to(fixture["kick_off"])
    return await contest.settled(fixture)


def test_bad_terms_are_refused_with_their_cause_and_change_nothing(once, calendar, weekly):
    async def story(_, client):
        [ada], past, schedule = await people(client, "Ada"), calendar.ahead(seconds=-1), weekly["schedule"]
        for terms, expected in (
            ({"schedule": schedule | {"first": past}}, (422, "kick_off_passed")),
            ({"schedule": schedule | {"first": "9999-12-31T23:00:00-05:00"}}, (400, "invalid_body")),
            ({"schedule": schedule | {"zone": "../etc/Mars"}}, (422, "unknown_zone")),
            ({"schedule": schedule | {"every_seconds": 0}}, (400, "invalid_body")),
            ({"schedule": None}, (422, "kick_off_needed")),
            ({"ruleset": "five-a-side"}, (422, "not_by_mail")),
        ):
            assert refusal(await founding(client, ada, [], places=2, **weekly | terms)) == expected
        for terms, code in (
            ({"kick_off": past}, "kick_off_passed"),
            ({"kick_off": schedule["first"], "play": "by_mail"}, "not_by_mail"),
            ({"kick_off": schedule["first"], "starts_by": schedule["first"]}, "two_start_times"),
        ):
            assert refusal(await create(client, **terms)) == (422, code)
        assert "Ada is named twice" in (await founding(client, ada, [{"manager": "ada"}] * 2)).text
        assert [ok(await client.get(f"/v1/{what}"))["items"] for what in ("matches", "competitions")] == [
            [],
            [],
        ]

    once(story)


def test_before_kick_off_nobody_else_can_tell_what_was_handed_in(once, calendar):
    async def seen_by_others(client, choice, formation):
        created = ok(await create(client, ADA, GRACE, ruleset=ELEVEN, kick_off=kick_off, seed="same"))
        path, tokens = f"/v1/matches/{created['match']['id']}", created["tokens"]
        sheets = {
            side: ok(await client.get(path, headers=auth(tokens[side])))["decision"]["actions"]
            for side in tokens
        }
        plan = PLAN | {
            "orders": [{"when": {}, "do": {"type": "change_formation", "formation": formation}}] * choice
        }
        for side, command in (("home", sheets["home"][choice]), ("home", plan), ("away", sheets["away"][0])):
            ok(await client.post(f"{path}/commands", json=command, headers=auth(tokens[side])))
        routes = [
            path + route
            for route in (
                "",
                "?at=6",
                "/events",
                "/commentary",
                "/stats",
                "/export",
                "/chances",
                "/briefing",
                "/review",
            )
        ]
        answers = [
            (await client.get(r, headers=auth(token))).text
            for r in routes
            for token in (tokens["away"], None)
        ]
        answers.append(json.dumps(ok(await client.get("/v1/matches"))["items"][0]))
        feed = ok(await client.get("/v1/events"))["items"]
        answers.append(
            json.dumps([each["event"] for each in feed if each["match"] == created["match"]["id"]])
        )
        return [re.sub(r"[0-9a-f]{32,}|\d{4}-[-\d:.T]+Z", "", answer) for answer in answers]

    async def story(_, client):
        one, other = await seen_by_others(client, 1, "4-3-3"), await seen_by_others(client, 2, "5-3-2")
        assert one == other
        assert '"status":"waiting"' in one[0]

    kick_off = calendar.ahead(days=1)
    once(story)


def test_a_match_outlasts_abandonment_and_is_a_turn_and_no_challenge(once, calendar):
    async def story(_, client):
        [ada], kick_off = await people(client, "Ada"), calendar.ahead(days=400)
        terms = {"ruleset": ELEVEN, "kick_off": kick_off, "play": "by_mail"}
        path = f"/v1/matches/{ok(await create(client, ADA, COACH, ada['token'], **terms))['match']['id']}"
        idle = f"/v1/matches/{ok(await create(client))['match']['id']}"
        calendar.turn_to(calendar.ahead(days=399))
        assert (
            ok(await client.get(idle, params={"after": 999, "wait": 30}))["result"]["reason"] == "abandoned"
        )
        assert [(each["status"], each["decision"]["kind"]) for each in await turns(client, ada)] == [
            ("waiting", "team_sheet")
        ]
        assert await turns(client, ada, "challenges") == []
        calendar.turn_to(kick_off)
        match = ok(await client.get(path, params={"after": 999, "wait": 30}))
        assert (match["result"]["reason"], match["unrated_because"]) == ("full_time", "It is played by mail.")

    once(story)


def test_a_manager_who_hands_in_nothing_is_reminded_keeps_their_last_sheet_and_is_named(
    once, calendar, weekly
):
    async def story(_, client):
        ada, ben = await people(client, "Ada", "@everyone [x](http://a.io) | **Ben**")
        contest = await Contest.start(client, [ada, ben], legs=2, seed="quiet", **weekly)
        first = await contest.playing(ada)
        body = {"url": receiver.url, "types": ["hand_in.due"]}
        ok(await client.post("/v1/webhooks", json=body, headers=auth(ada["token"])))
        sheet = (await turns(client, ada))[0]["decision"]["actions"][2]
        for command in (sheet, PLAN):
            await contest.in_match(first, ada, command)
        assert await turns(client, ada) == []
        assert refusal(await client.get(f"{contest.path}/report")) == (409, "round_not_complete")
        await played(contest, calendar, first)

        second = await contest.playing(ada)
        moved = datetime.fromisoformat(second["kick_off"]) + timedelta(days=2)
        ok(await contest.send({"type": "reschedule", "round": 2, "kick_off": moved.isoformat()}))
        calendar.turn_to(moved - timedelta(hours=23))

        async def reminders():
            return [json.loads(body)["data"] for _, body, _ in receiver.requests]

        [reminder] = await soon(reminders)
        assert (reminder["match"], datetime.fromisoformat(reminder["kick_off"])) == (second["match"], moved)
        assert (await turns(client, ada))[0]["status"] == "waiting"
        kept = ok(await client.get(f"{contest.path}/carry-over", headers=auth(ada["token"])))["items"]
        await played(contest, calendar, await contest.playing(ada))

        side = side_of(second, "e1")
        out = {each["player"] for each in second["suspended"][side]}
        carried = [
            e["command"]
            for e in await events_of(client, second, "CommandAccepted")
            if e["by"] == "carry_over"
        ]
        assert carried == kept
        assert (kept[0]["formation"], kept[1]) == (sheet["formation"], PLAN)
        assert set(sheet["lineup"].values()) - set(kept[0]["lineup"].values()) <= out

        reports = [await client.get(f"{contest.path}/report", params=query) for query in ({"round": 1}, {})]
        silent = [
            re.search(r"## Did not hand in\n\n(.*?)\n\n", each.text, re.S)[1].splitlines() for each in reports
        ]
        assert [("- Ada" in names, len(names)) for names in silent] == [(False, 1), (True, 2)]
        assert reports[0].headers["content-type"].startswith("text/markdown")
        assert f"Kick-off is on {moved:%A}" in reports[0].text
        fixtures = (await client.get(f"{contest.path}/fixtures", params={"round": 1})).json()["items"]
        match_report = await client.get(f"/v1/matches/{fixtures[0]['match']}/report")
        assert match_report.text.split("\n\n")[1] in reports[0].text
        home, away = re.match(r"# (.+) \d+–\d+ (.+)", match_report.text).groups()
        assert re.search(rf"\({home}\) \d+–\d+ .+ \({away}\)", reports[0].text)
        assert not re.search(r"@e|\]\(|://|a\.io|\*\*Ben", reports[0].text)
        assert {
            row.replace("\\|", "").count("|") for row in reports[0].text.splitlines() if row[:1] == "|"
        } == {9}
        assert verdict_on(await contest.export()).findings.seeds_checked

    with Receiver() as receiver:
        once(story)


async def league_with_an_absentee(client, calendar, ada, weekly, **terms):
    """Its first match has been played, and has cost Ada a player. Gives that fixture too."""
    contest = await Contest.start(client, [ada], [COACH], seed="rough 4", **weekly, **terms)
    return contest, await played(contest, calendar, await contest.playing(ada))


def test_an_absentee_cannot_be_named_until_the_match_that_cost_him_is_replayed(once, calendar, weekly):
    async def story(_, client):
        [ada] = await people(client, "Ada")
        contest, first = await league_with_an_absentee(client, calendar, ada, weekly, legs=2)
        second = await contest.playing(ada)
        absent = second["suspended"][side := side_of(second, "e1")][0]
        assert (
            f"({ {'ban': 'banned', 'injury': 'injured'}[absent['reason']] })"
            in (await client.get(f"{contest.path}/report")).text
        )
        sheet = (await turns(client, ada))[0]["decision"]["actions"][1]
        path, with_him = (
            f"/v1/matches/{second['match']}",
            sheet | {"lineup": sheet["lineup"] | {"5": absent["player"]}},
        )
        answer = await client.post(f"{path}/commands", json=with_him, headers=auth(ada["token"]))
        assert refusal(answer) == (422, "player_unavailable")
        await contest.in_match(second, ada, sheet)

        ok(await contest.send(replay(first)))
        team = ok(await client.get(path, headers=auth(ada["token"])))["state"]["teams"][side]
        assert (team["unavailable"], {card["id"] for card in team["lineup"]}) == (
            [],
            set(sheet["lineup"].values()),
        )
        await played(contest, calendar, await contest.playing(ada))
        await played(contest, calendar, second)
        assert verdict_on(await contest.export()).findings.matches == 3

    once(story)


def test_the_next_season_has_the_same_clubs_and_what_is_unserved_and_comes_once(once, calendar, weekly):
    async def story(_, client):
        ada, ben = await people(client, "Ada", "Ben")
        last, _ = await league_with_an_absentee(client, calendar, ada, weekly)
        before = await last.finished()
        assert refusal(await last.send(NEXT_SEASON, ben)) == (403, "not_the_organiser")
        contest = Contest(client, ada, {"id": ok(await last.send(NEXT_SEASON))["next_season"]})
        assert refusal(await last.send(NEXT_SEASON)) == (409, "next_season_exists")
        assert refusal(await contest.send(NEXT_SEASON)) == (409, "not_finished")
        view = await contest.view()
        assert (view["status"], view["previous_season"], view["entrants"]) == (
            "open",
            last.id,
            before["entrants"],
        )
        firsts = [datetime.fromisoformat(each["schedule"]["first"]) for each in (before, view)]
        assert firsts[1] - firsts[0] == timedelta(seconds=WEEK)

        ok(await contest.send({"type": "add_entrant", "manager": "ben"}))
        ok(await contest.send(ENTER, ben))
        ok(await contest.send({"type": "withdraw", "entrant": "e2"}))
        ok(await contest.send(START))
        fixture, own = await contest.playing(ada), before["entrants"][0]
        out = {each["player"] for each in fixture["suspended"][side_of(fixture, "e1")]}
        assert out == {each["player"] for each in own["bans"] + own["injuries"]} != set()
        ok(await contest.send(award(fixture, 1, 0)))
        assert [verdict_on(await each.export()).valid for each in (last, contest)] == [True, True]

    once(story)


def test_an_entrants_entropy_changes_the_draw_and_the_seeds_that_the_host_committed_to(once):
    async def story(_, client):
        [ada], draws, seeds = await people(client, "Ada"), [], []
        for text in ("one", "two"):
            terms = {"seed": "the host's", "entropy": True, "format": "cup"}
            contest = Contest(
                client, ada, ok(await founding(client, ada, [{"manager": "ada"}, *[GALEANO] * 7], **terms))
            )
            ok(await contest.send(ENTER | {"entropy": text}))
            assert refusal(await contest.send({"type": "add_entropy", "entropy": "x"})) == (
                409,
                "entropy_added",
            )
            ok(await contest.send(START))
            await contest.playing(ada)
            assert (await turns(client, ada))[0]["decision"]["kind"] == "add_entropy"
            first = await soon(lambda contest=contest: first_match(contest))
            ok(await contest.send({"type": "cancel"}))
            draws += [e["event"]["lots"] for e in await contest.items("events") if "lots" in e["event"]]
            seeds.append(ok(await client.get(f"/v1/matches/{first}"))["audit"]["seed"])
            assert verdict_on(await contest.export()).findings.seeds_checked
        assert (draws[0] != draws[1], seeds[0] != seeds[1]) == (True, True)

    async def first_match(contest):
        return (await contest.items("fixtures"))[0]["match"]

    once(story)


def test_stalling_until_the_deadline_gains_nothing_even_with_a_move_at_the_last_moment(once, calendar):
    async def story(_, client):
        ada, ben = await people(client, "Ada", "Ben")
        reasons = set()
        while len(reasons) < 2:
            terms = {"ruleset": ELEVEN, "round_seconds": 3600, "format": "cup"}
            contest = await Contest.start(client, [ada, ben], **terms)
            fixture = await contest.playing(ada)
            await contest.decide(fixture, ben)
            calendar.turn_to(calendar.ahead(minutes=59))
            while await turns(client, ada):
                await contest.decide(fixture, ada)
            calendar.turn_to(fixture["deadline"])
            winner = (await contest.settled(fixture))["winner"]
            match = ok(await client.get(f"/v1/matches/{fixture['match']}"))
            assert (match["rated"], "time ran out" in match["ended_because"]) == (winner == "e2", True)
            reasons.add(match["unrated_because"])
        standings = ok(await client.get("/v1/standings"))["items"]
        assert [row["name"] for row in standings] == ["Ben", "Ada"]

    once(story)
