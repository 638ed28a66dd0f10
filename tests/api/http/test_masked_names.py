"""A name that the host has masked comes back by no route, and not when the store is damaged."""

import pytest
from click.testing import CliRunner

from tests.support.client import GALEANO, auth, ok, refusal
from tests.support.competitions import ENTER, START, Contest, register
from tests.support.contract import ROUTES
from tests.support.service import act, change, create, tell
from touchline.api.cli.main import main
from touchline.service.admin.commands import AdminCommands

RESIGN, MASKED = {"type": "resign"}, (403, "names_masked")
RUDE = {"name": "Rude Guest"}
TRUNCATE = "UPDATE {log} SET state = substr(state, 1, 9) WHERE originator_id = ?"


async def all_shown(client, *ids, token=None):
    """Every answer to a GET about these matches or competitions, and every list. Accounts are left out."""
    paths = {path for method, path in ROUTES if method == "GET" and path.startswith("/v1")}
    wanted = [path for path in paths if "stream" not in path and path.count("{") == path.count("{id}")]
    urls = {path.format(id=id) for path in wanted for id in ids if not path.startswith("/v1/managers")}
    return " ".join([(await client.get(url, headers=auth(token))).text for url in sorted(urls)]).lower()


async def resigned(client, home=RUDE, away=GALEANO, **terms):
    created = ok(await create(client, home, away, **terms))
    ok(await act(client, created, RESIGN))
    return created["match"]["id"], created["tokens"]["home"]


async def rematch(client, match, token):
    created = ok(await client.post(f"/v1/matches/{match}/rematch", json={}, headers=auth(token)))
    return created["match"]["id"], created["tokens"]["away"]


def export(client, match, token=None):
    return client.get(f"/v1/matches/{match}/export", headers=auth(token))


async def join_and_resign(client, match, token=None):
    seated = ok(
        await client.post(f"/v1/matches/{match}/seats/away", json={"name": "Eve"}, headers=auth(token))
    )
    ok(await client.post(f"/v1/matches/{match}/commands", json=RESIGN, headers=auth(seated["token"])))
    return seated["token"]


@pytest.mark.parametrize("ruleset", ["five-a-side", "eleven-a-side"])
def test_a_hidden_guests_name_is_in_no_rematch_whenever_that_was_made(run, ruleset):
    async def story(service, client):
        first, token = await resigned(client, away={"ai": "random"}, ruleset=ruleset)
        second, token = await rematch(client, first, token)
        ok(await client.post(f"/v1/matches/{second}/commands", json=RESIGN, headers=auth(token)))
        third = ok(await client.post(f"/v1/matches/{second}/rematch", json={}, headers=auth(token)))
        ok(await act(client, third, RESIGN))
        ids = [first, second, third["match"]["id"]]
        assert "rude" in await all_shown(client, *ids)

        assert await service[AdminCommands].set_hidden(first, "Abuse", hidden=True) == ids[1:]
        fourth, _ = await rematch(client, ids[2], third["tokens"]["home"])
        assert "rude" not in await all_shown(client, *ids, fourth)

        assert await service[AdminCommands].set_hidden(first, "Appeal", hidden=False) == ids[1:]
        assert "Rude" in (await client.get(f"/v1/matches/{ids[2]}")).text

    run(story)


def test_a_rematch_under_an_accounts_own_name_is_not_hidden(run):
    async def story(service, client):
        ada = await register(client, "Ada")
        first, _ = await resigned(client, {"name": "Ada"}, token=ada["token"])
        await rematch(client, first, ada["token"])
        return await service[AdminCommands].set_hidden(first, "Rude entropy", hidden=True)

    assert run(story) == []


def test_a_hidden_competition_takes_the_rematches_of_its_matches_with_it(run):
    async def story(service, client):
        ada = await register(client, "Ada")
        contest = await Contest.start(client, [ada], [GALEANO | {"name": "Rude FC"}])
        await contest.in_match(fixture := await contest.playing(ada), ada, RESIGN)
        await contest.finished()
        path = f"/v1/matches/{fixture['match']}/rematch"
        again = ok(await client.post(path, json={}, headers=auth(ada["token"])))["match"]["id"]

        await service[AdminCommands].set_hidden(contest.id, "Abuse", hidden=True)
        assert "rude" not in await all_shown(client, contest.id, fixture["match"], again)

    run(story)


async def hide(service, subject, _):
    await service[AdminCommands].set_hidden(subject, "Abuse", hidden=True)


async def rename(service, _, account):
    await service[AdminCommands].rename(account["id"], "Polite", None, "Abuse")


@pytest.mark.parametrize("mask", [hide, rename])
def test_a_stranger_cannot_get_a_masked_name_by_entering_its_competition(run, mask):
    async def story(service, client):
        olive, rude, early, late = [await register(client, name) for name in ("Olive", "Rude", "Ann", "Eve")]
        contest = await Contest.open(client, [olive, rude], places=2)
        ok(await contest.send(ENTER, early))
        await mask(service, contest.id, rude)
        ok(await contest.send(ENTER, late))

        assert refusal(await client.get(f"{contest.path}/export", headers=auth(late["token"]))) == MASKED
        for account in (olive, early):
            assert b"Rude" in await contest.export(account)

        ok(await contest.send(START))
        for _ in range(3):
            fixtures = {}
            for account in (olive, rude, early, late):
                fixture = await contest.playing(account)
                fixtures[fixture["id"]] = fixture | {"loser": account}
            for fixture in fixtures.values():
                await contest.in_match(fixture, fixture["loser"], RESIGN)
                await contest.settled(fixture)
        against_rude = await contest.items("fixtures", entrant="e2")
        matches = [fixture["match"] for fixture in against_rude]
        assert "rude" not in await all_shown(client, contest.id, *matches, token=late["token"])
        [anns] = (each["match"] for each in against_rude if "e3" in (each["home"], each["away"]))
        assert "Rude" in (await export(client, anns, early["token"])).text

    run(story)


@pytest.mark.parametrize("mask", [hide, rename])
def test_a_stranger_cannot_get_a_masked_name_by_taking_an_open_seat(run, mask):
    async def story(service, client):
        rude = await register(client, "Rude")
        match = ok(await create(client, RUDE, {"open": True}, rude["token"]))["match"]["id"]
        await mask(service, match, rude)
        late = await join_and_resign(client, match)

        assert "rude" not in await all_shown(client, match, token=late)
        again = {"at": 9, "nearest": True, "seats": {"home": {"name": "Eve"}, "away": GALEANO}}
        assert (
            refusal(await client.post(f"/v1/matches/{match}/forks", json=again, headers=auth(late))) == MASKED
        )
        assert "Rude" in (await export(client, match, rude["token"])).text

    run(story)


def test_a_stranger_cannot_get_a_masked_name_by_joining_a_fork(run):
    async def story(service, client):
        match, token = await resigned(client)
        await service[AdminCommands].set_hidden(match, "Abuse", hidden=True)
        again = {"at": 9, "nearest": True, "seats": {"home": GALEANO, "away": {"open": True}}}
        fork = ok(await client.post(f"/v1/matches/{match}/forks", json=again, headers=auth(token)))["match"][
            "id"
        ]
        assert "rude" not in await all_shown(client, fork, token=await join_and_resign(client, fork))

    run(story)


def test_a_renamed_account_writes_no_name_of_its_own_so_anybody_can_audit_its_later_matches(run):
    async def story(service, client):
        rude = await register(client, "Rude")
        await rename(service, None, rude)
        created, _ = await resigned(client, token=rude["token"])
        joined = ok(await create(client, away={"open": True}))["match"]["id"]
        await join_and_resign(client, joined, rude["token"])
        contest = await Contest.open(client, places=2)
        ok(await contest.send(ENTER | RUDE, rude))

        files = [(await export(client, match)).text for match in (created, joined)]
        for file in (*files, (await contest.export()).decode()):
            assert ('"Polite"' in file, "Rude" in file, '"Eve"' in file) == (True, False, False)

    run(story)


def test_a_damaged_account_does_not_bring_its_old_name_back_to_the_standings(new_database):
    async def play(service, client):
        rude = await register(client, "Rude")
        created = ok(await create(client, RUDE, token=rude["token"]))
        while created["match"]["decision"]:
            created["match"] = ok(await act(client, created))["match"]
        await rename(service, None, rude)
        assert "Polite" in await standings(service, client)
        return rude["id"]

    async def standings(_, client):
        return (await client.get("/v1/standings")).text

    database = new_database()
    change(database, TRUNCATE, (f"manager:{tell(play, database)}",))
    shown = tell(standings, database)
    assert ("Hidden" in shown, "Rude" in shown) == (True, False)


@pytest.mark.parametrize("rebuilt", [False, True])
def test_moderation_fails_closed_when_the_hosts_acts_are_damaged_and_play_goes_on(new_database, rebuilt):
    async def moderate(service, client):
        (match, _), contest = await resigned(client), await Contest.open(client, places=2, name="Rude Cup")
        for id in (match, contest.id):
            await service[AdminCommands].set_hidden(id, "Abuse", hidden=True)
        return match, contest.id

    async def story(_, client):
        assert "rude" not in await all_shown(client, *ids)
        for path in ("matches", "events", "competitions", f"matches/{ids[0]}/export"):
            answer = await client.get(f"/v1/{path}")
            assert refusal(answer) == (500, "damaged_stream")
            assert all(
                words in answer.text for words in ("host:acts", "touchline check", "touchline mend BACKUP")
            )
        played = ok(await act(client, ok(await create(client))))
        assert played["match"]["seats"]["home"]["name"] == "Hidden"

    database = new_database()
    ids = tell(moderate, database)
    change(database, TRUNCATE, ("host:acts",))
    if rebuilt:
        CliRunner().invoke(main, ["rebuild", "--database", str(database)], catch_exceptions=False)
    tell(story, database)
    refused = CliRunner().invoke(main, ["admin", "unhide", ids[0], "--database", str(database)])
    assert (refused.exit_code, "touchline mend BACKUP" in refused.output) == (2, True)
