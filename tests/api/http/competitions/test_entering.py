"""Creating and entering a competition, who may do what, and who sees it."""

import asyncio
from uuid import uuid4

import pytest

from tests.support.client import auth, ok, refusal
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
from tests.support.service import soon, tell
from touchline.service.admin.commands import AdminCommands
from touchline.service.competitions.commands import UNFINISHED

TWO, WITHDRAW, CANCEL = [GALEANO] * 2, {"type": "withdraw"}, {"type": "cancel"}


@pytest.fixture
def once(tmp_path):
    return lambda story: tell(story, tmp_path / "touchline.db")


async def listed(client, account=None, **query):
    page = ok(await client.get("/v1/competitions", params=query, headers=auth(account and account["token"])))
    return [item["id"] for item in page["items"]]


def test_a_competition_that_cannot_be_held_is_refused_with_its_cause(once):
    async def story(service, client):
        ada = await register(client, "Ada")
        eleven, head = {"ruleset": "eleven-a-side"}, service.follower.position
        for entrants, terms, expected in [
            ([GALEANO], {}, (422, "too_few_entrants")),
            ([GALEANO] * 33, {}, (422, "too_many_entrants")),
            (TWO, {"format": "cup", "places": 127}, (422, "too_many_entrants")),
            ([{"manager": "ada"}, {"manager": ada["id"]}], {}, (422, "entered_twice")),
            ([{"manager": "nobody"}, GALEANO], {}, (422, "unknown_manager")),
            ([{"ai": "hal"}, GALEANO], {}, (422, "unknown_ai")),
            ([{"ai": ""}, GALEANO], {}, (422, "unknown_ai")),
            ([COACH, COACH | {"team": "atlantis"}], eleven, (422, "unknown_team")),
            ([GALEANO, GALEANO | {"team": "fennick"}], {}, (422, "unknown_team")),
            ([{"manager": "ada", "ai": "galeano"}, GALEANO], {}, (400, "invalid_body")),
            (TWO, {"tiebreaks": ["away_goals"]}, (400, "invalid_body")),
            (TWO, {"tiebreaks": ["wins", "wins"]}, (422, "tiebreak_twice")),
            (TWO, {"legs": 3}, (400, "invalid_body")),
            (TWO, {"legs": 2, "format": "cup"}, (422, "wrong_legs")),
            (TWO, {"options": {"tiebreak": "penalties"}}, (422, "draws_stand")),
            (TWO, {"options": {"offside": True}}, (400, "invalid_options")),
            (TWO, {"pack": "printed"}, (422, "wrong_pack")),
            (TWO, {"ruleset": "chess"}, (422, "unknown_ruleset")),
            (TWO, {"name": "Cup\x1b[2J"}, (400, "invalid_body")),
            (TWO, {"round_seconds": 0}, (400, "invalid_body")),
        ]:
            assert refusal(await founding(client, ada, entrants, **terms)) == expected, (entrants, terms)
        assert refusal(await founding(client, None, TWO)) == (401, "missing_token")
        assert service.follower.position == head

    once(story)


def test_a_command_out_of_place_is_refused_and_changes_nothing(once):
    async def story(service, client):
        async def refused(command, account=None):
            version = (await contest.view())["version"]
            answer = refusal(await contest.send(command, account))
            assert (await contest.view())["version"] == version
            return answer

        ada, grace, eve = [await register(client, name) for name in ("Ada", "Grace", "Eve")]
        named = [{"manager": "ada", "team": "fennick"}, {"manager": "grace"}]
        contest = Contest(client, ada, ok(await founding(client, ada, named, ruleset="eleven-a-side")))
        first = {"id": "f1"}
        assert await refused(ENTER, eve) == (403, "not_invited")
        assert await refused(WITHDRAW, eve) == (403, "not_an_entrant")
        assert await refused(ENTER | {"team": "ashcombe"}) == (422, "team_is_set")
        assert await refused(ENTER | {"team": "atlantis"}, grace) == (422, "unknown_team")
        ok(await contest.send(ENTER))
        assert await refused(ENTER) == (409, "entered_twice")
        assert await refused(START) == (409, "too_few_entrants")
        assert await refused(award(first, 1, 0)) == (409, "not_started")
        ok(await contest.send(ENTER, grace))
        ok(await contest.send(START))
        await contest.playing(ada)
        for command in (START, CANCEL, award(first, 1, 0), replay(first), WITHDRAW | {"entrant": "e1"}):
            assert await refused(command, grace) == (403, "not_the_organiser")
        assert await refused(ENTER, eve) == (409, "already_started")
        assert await refused(START) == (409, "already_started")
        assert await refused(award({"id": "f9"}, 1, 0)) == (422, "unknown_fixture")
        assert await refused(WITHDRAW | {"entrant": "e9"}) == (422, "unknown_entrant")
        assert await refused(award(first, -1, 0)) == (400, "invalid_body")
        assert await refused(award(first, 1, 0, " ")) == (400, "invalid_body")
        assert await refused({"type": "replay", "fixture": "f1"}) == (400, "invalid_body")
        for path in (f"/v1/competitions/{uuid4().hex}", "/v1/competitions/x/table"):
            assert refusal(await client.get(path)) == (404, "competition_not_found")

    once(story)


def test_open_places_go_to_whoever_comes_first_and_the_named_who_stay_away_are_left_out(run):
    async def story(_, client):
        ada, grace, *others = [
            await register(client, name) for name in ("Ada", "Grace", "Eve", "Tony", "Barbara")
        ]
        contest = Contest(
            client, ada, ok(await founding(client, ada, [{"manager": "grace"}, GALEANO], places=1))
        )
        answers = await asyncio.gather(*(contest.send(ENTER, other) for other in others))
        assert sorted(answer.status_code for answer in answers) == [200, 409, 409]
        [lucky] = [other for other, answer in zip(others, answers, strict=True) if answer.is_success]
        assert await listed(client, grace, manager="me") == [contest.id]

        assert ok(await contest.send(WITHDRAW, lucky))["places_left"] == 1
        assert await listed(client, lucky, manager="me") == []
        assert ok(await contest.send(ENTER | {"name": "Rovers"}, lucky))["places_left"] == 0
        view = ok(await contest.send(START))
        assert [(each["name"], each["handle"]) for each in view["entrants"]] == [
            ("Lorenzo Galeano", None),
            ("Rovers", lucky["handle"]),
        ]
        assert await listed(client, grace, manager="me") == []
        [summary] = ok(await client.get("/v1/competitions", headers=auth(lucky["token"])))["items"]
        assert (
            summary.items()
            >= {"status": "running", "entered": 2, "rounds": 1, "your_status": "entered"}.items()
        )

    run(story)


def test_a_retry_gets_the_first_answer_and_adds_nothing(run):
    async def story(_, client):
        ada, key = await register(client, "Ada"), str(uuid4())
        first, again = [ok(await founding(client, ada, TWO, key)) for _ in range(2)]
        contest = Contest(client, ada, first)
        started = ok(await contest.send(START, key=key))
        await contest.finished()
        assert (again, ok(await contest.send(START, key=key))) == (first, started)
        assert await listed(client) == [contest.id]

    run(story)


def test_an_account_may_have_only_so_many_unfinished(once):
    async def story(_, client):
        ada = await register(client, "Ada")
        views = [ok(await founding(client, ada, TWO)) for _ in range(UNFINISHED)]
        assert refusal(await founding(client, ada, TWO)) == (422, "too_many_competitions")
        ok(await Contest(client, ada, views[3]).send(CANCEL))
        views.append(ok(await founding(client, ada, TWO)))
        page = ok(await client.get("/v1/competitions?limit=15"))
        ids = [item["id"] for item in page["items"]] + await listed(client, cursor=page["next"])
        assert ids == [view["id"] for view in reversed(views)]
        assert await listed(client, status="cancelled") == [views[3]["id"]]
        assert await listed(client, ruleset="eleven-a-side") == []

    once(story)


def test_a_server_with_a_host_key_needs_it_to_create_one_but_not_to_enter(start_sqlite_server):
    client, key = (
        start_sqlite_server("--host-key", "sesame-sesame-sesame").client,
        {"X-Host-Key": "sesame-sesame-sesame"},
    )
    ada = ok(client.post("/v1/managers", json={"name": "Ada"}, headers=key))
    assert refusal(founding(client, ada, TWO, places=1)) == (401, "host_key_needed")
    client.headers.update(key)
    contest = Contest(client, ada, ok(founding(client, ada, TWO, places=1)))
    del client.headers["X-Host-Key"]
    assert ok(contest.send(ENTER))["you"] == "e3"


def test_nothing_of_an_unlisted_competition_shows_in_public(run):
    async def story(_, client):
        ada = await register(client, "Ada")
        contest = await Contest.start(client, [ada], [GALEANO, {"ai": "mourne"}], visibility="unlisted")
        for _ in range(2):
            fixture = await contest.playing(ada)
            await contest.in_match(fixture, ada, {"type": "delegate"})
            await contest.settled(fixture)
        await contest.finished()
        secrets = [contest.id, "Winter", *(fixture["match"] for fixture in await contest.items("fixtures"))]
        for route in (
            *("competitions", "competitions?manager=ada", "matches", "matches?manager=ada", "events"),
            *(f"matches?competition={contest.id}", "standings", "managers/ada", "managers/ada/ratings"),
        ):
            answer = await client.get(f"/v1/{route}")
            assert answer.is_success
            assert not [secret for secret in secrets if secret in answer.text], route
        assert (
            await listed(client, ada, manager="me")
            == await listed(client, ada, manager="ada")
            == [contest.id]
        )

    run(story)


def test_an_ai_plays_under_the_name_that_it_was_given_and_is_rated_under_its_own(once):
    async def story(service, client):
        contest = await Contest.start(
            client, ais=[GALEANO | {"name": "Reds"}, {"ai": "mourne", "name": "Blues"}]
        )
        await contest.finished()
        path = f"/v1/matches/{(match := (await contest.items('fixtures'))[0]['match'])}"
        assert {seat["name"] for seat in ok(await client.get(path))["seats"].values()} == {"Reds", "Blues"}
        assert "Lorenzo Galeano" in [row["name"] for row in ok(await client.get("/v1/standings"))["items"]]
        await service[AdminCommands].set_hidden(match, "", hidden=True)
        assert "Reds" not in (await client.get(path)).text + (await client.get(f"{path}/commentary")).text

    once(story)


def test_the_host_can_hide_a_competition_and_his_renaming_reaches_it(once):
    async def story(service, client):
        async def everything():
            routes = ("", "/table", "/fixtures", "/events", "/bracket")
            return "".join([(await client.get(contest.path + route)).text for route in routes])

        rude = await register(client, "Rude Person")
        contest = await Contest.start(client, [rude], [GALEANO | {"name": "Vile FC"}], name="Vile Cup")
        fixture = await contest.playing(rude)
        ok(
            await contest.send(
                award(fixture, *((1, 0) if fixture["home"] == "e1" else (0, 1)), "Vile reason")
            )
        )
        await service[AdminCommands].rename("rude-person", "Polite", None, "")
        assert "Rude" not in await everything() + (await client.get("/v1/competitions")).text
        assert refusal(await client.get(f"{contest.path}/export")) == (403, "names_masked")
        assert b"Rude" in await contest.export(rude)

        await service[AdminCommands].set_hidden(contest.id, "", hidden=True)
        assert ("Vile" in await everything(), await listed(client)) == (False, [])
        for route in (
            "matches",
            "events",
            f"matches/{fixture['match']}",
            f"matches/{fixture['match']}/events",
        ):
            assert "Vile" not in (await client.get(f"/v1/{route}")).text
        await service[AdminCommands].set_hidden(contest.id, "", hidden=False)
        assert ("Vile reason" in await everything(), await listed(client)) == (True, [contest.id])
        assert "Vile FC" in (await client.get("/v1/events")).text

    once(story)


def test_whoever_is_removed_or_keeps_leaving_cannot_enter_again(once):
    async def story(_, client):
        contest = await Contest.open(client, ais=TWO, places=1)
        pest, fickle = await register(client, "Pest"), await register(client, "Fickle")
        ok(await contest.send(WITHDRAW | {"entrant": ok(await contest.send(ENTER, pest))["you"]}))
        for command in [ENTER, WITHDRAW] * 3:
            ok(await contest.send(command, fickle))
        assert {refusal(await contest.send(ENTER, each)) for each in (pest, fickle)} == {
            (409, "entry_barred")
        }

    once(story)


def test_an_account_that_the_host_bans_is_removed_and_holds_nothing_up(run):
    async def story(service, client):
        contest = await Contest.open(client, ais=TWO, places=1)
        ok(await contest.send(ENTER, cheat := await register(client, "Cheat")))
        ok(await contest.send(START))
        await contest.playing(cheat)
        await service[AdminCommands].set_ban("cheat", "", banned=True)
        assert [each["status"] for each in (await contest.finished())["entrants"]] == [
            "entered",
            "entered",
            "struck_out",
        ]

    run(story)


def test_a_replay_seats_no_banned_account_and_a_hidden_competition_leaves_its_history(once):
    async def story(service, client):
        async def history():
            return ok(await client.get("/v1/managers/cheat/ratings"))["items"][0]["match"]

        ada, cheat = await register(client, "Ada"), await register(client, "Cheat")
        contest = await Contest.start(client, [ada, cheat], ruleset="eleven-a-side")
        fixture = await contest.playing(ada)
        for person in (ada, cheat):
            await contest.decide(fixture, person)
        await contest.in_match(fixture, cheat, {"type": "resign"})
        finished = await contest.finished()
        await service[AdminCommands].set_ban("cheat", "", banned=True)

        assert refusal(await contest.send(replay(fixture))) == (403, "banned")
        assert (await contest.view(), await history()) == (finished, fixture["match"])
        await service[AdminCommands].set_hidden(contest.id, "", hidden=True)
        assert await history() is None

    once(story)


def test_a_ban_cancels_what_its_organiser_has_yet_to_start_and_the_rest_goes_on(once):
    async def story(service, client):
        async def cancelled():
            return (await unstarted.view())["status"] == "cancelled"

        ada, cheat = await register(client, "Ada"), await register(client, "Cheat")
        unstarted, running = [await Contest.open(client, [cheat, ada], TWO) for _ in range(2)]
        others = await Contest.open(client, [ada, cheat])
        ok(await running.send(START))
        await service[AdminCommands].set_ban("cheat", "", banned=True)
        await soon(cancelled)
        assert [(await each.view())["status"] for each in (running, others)] == ["running", "open"]
        assert [entrant["name"] for entrant in (await others.view())["entrants"]] == ["Ada"]
        assert verdict_on(await unstarted.export()).valid

    once(story)
