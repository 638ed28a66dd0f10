import re

from playwright.sync_api import expect

from tests.support.client import auth, ok, refusal
from tests.web.visitor import holding, scoreline, signed_in


def labels(client, token):
    return [each["label"] for each in ok(client.get("/v1/managers/me/tokens", headers=auth(token)))["items"]]


def test_a_match_begun_in_one_browser_is_finished_in_another(visit, sqlite_client):
    desk = visit("#/account")
    key = desk.open_account("Ada")
    desk.link("Lobby").click()
    desk.button("Play Lorenzo Galeano").click()
    desk.answer()
    begun = desk.match
    desk.link("Account").click()

    phone = visit("#/account")
    phone.sign_in(key, "Ada's phone")
    phone.region("Waiting for you").get_by_role("link").click()
    phone.play_until()

    match = phone.match
    assert (match["id"], match["result"]["reason"], match["rated"]) == (begun["id"], "full_time", True)
    expect(phone.score).to_have_text(scoreline(match))
    assert labels(sqlite_client, key) == ["Main token", "Recovery key", "Ada's phone"]
    assert key not in desk.kept() + phone.kept()

    phone.button("Play again").click()
    expect(phone.page.locator(".contender.away")).to_contain_text("You")
    phone.excuse("401")
    desk.page.reload()
    desk.button("Revoke Ada's phone").click()
    desk.confirm("Revoke it")
    expect(phone.notices).to_contain_text("you can only watch. Sign in")
    phone.link("Lobby").click()
    expect(phone.page.get_by_text("This device is signed out")).to_be_visible()


def test_an_account_from_before_handles_plays_on_gets_a_key_and_signs_out(visit, sqlite_client):
    account = sqlite_client.register("Joan")
    own, guests = sqlite_client.create(token=account["token"]), sqlite_client.create({"name": "A guest"})
    old = {field: account[field] for field in ("id", "name", "token")}
    joan = visit(f"#/matches/{own['match']['id']}", wallet={"account": old, **holding(own, guests)})
    joan.answer()

    joan.link("Account").click()
    expect(joan.page.get_by_role("heading", level=1)).to_have_text(f"Joan @{account['handle']}")
    joan.button("Make a recovery key").click()
    key = joan.save_recovery_key()
    joan.button("Sign out").click()
    joan.confirm("Sign out")

    expect(joan.button("Sign in")).to_be_visible()
    assert labels(sqlite_client, key) == ["Recovery key"]
    tokens = (account["token"], own["tokens"]["home"], guests["tokens"]["home"])
    assert [token in joan.kept() for token in tokens] == [False, False, True]


def test_an_account_that_is_full_of_keys_gives_one_up_to_sign_in(visit, sqlite_client):
    key = sqlite_client.register("Ada")["token"]
    for number in range(1, 1000):
        ok(sqlite_client.post("/v1/managers/me/tokens", json={"label": f"No. {number}"}, headers=auth(key)))
    ada = visit("#/account")
    ada.excuse("422")

    ada.sign_in(key, "New phone")
    ada.field("Token to revoke").select_option(index=2)
    ada.confirm("Revoke it and sign in")

    expect(ada.button("Play Lorenzo Galeano")).to_be_visible()
    kept = labels(sqlite_client, key)
    assert (kept[:3], kept[-1], len(kept)) == (["Main token", "No. 1", "No. 3"], "New phone", 1000)


def test_an_account_changes_its_name_and_makes_keys(visit, sqlite_client):
    account = sqlite_client.register("Mary")
    mary = visit("#/account", wallet=signed_in(account))
    mary.field("Your name").fill("  ")
    assert not mary.field("Your name").evaluate("input => input.checkValidity()")
    mary.field("Your name").fill("Mary S.")
    mary.button("Change name").click()
    expect(mary.page.get_by_role("heading", level=1)).to_have_text(f"Mary S. @{account['handle']}")

    mary.field("What it is for").fill("Scoreboard")
    mary.field("What it may do").select_option(label="Can only read")
    mary.button("Make the token").click()
    reader = mary.field("The new token").input_value()
    mary.confirm("Done")
    expect(mary.region("Tokens").get_by_role("listitem").last).to_have_text(
        re.compile("ScoreboardCan only read")
    )
    renaming = sqlite_client.post("/v1/managers/me/name", json={"name": "X"}, headers=auth(reader))
    assert refusal(renaming) == (403, "read_only")

    for _ in range(2):
        mary.button("Make a new recovery key").click()
        with mary.page.expect_response("**/v1/rulesets"):
            key = mary.save_recovery_key()
    assert labels(sqlite_client, key) == ["Main token", "Scoreboard", "Recovery key"]


def test_an_account_with_both_seats_plays_either(visit, sqlite_client):
    account = sqlite_client.register("Solo")
    match = sqlite_client.create(away={"name": "Ada too"}, token=account["token"])["match"]
    solo = visit(f"#/matches/{match['id']}", wallet=signed_in(account))
    solo.answer()
    solo.page.get_by_role("link", name=re.compile("Go to your (home|away) seat")).click()
    solo.answer()
    assert {event["side"] for event in solo.events("PlayerDrafted")} == {"home", "away"}


def test_handing_over_a_rated_match_comes_with_a_warning(visit, sqlite_client):
    account = sqlite_client.register("Idle")
    match = sqlite_client.create(token=account["token"])["match"]
    idle = visit(f"#/matches/{match['id']}", wallet=signed_in(account))
    draft = idle.page.get_by_role("switch", name="The draft")

    for control in (idle.button("Play it out for me"), draft):
        control.click()
        expect(idle.page.get_by_role("dialog")).to_contain_text("you can lose rating in it but not gain any")
        idle.confirm("Cancel")
    expect(draft).not_to_be_checked()
    assert idle.match["delegations"]["home"] is None

    draft.click()
    idle.confirm("Hand it over")
    expect(draft).to_be_checked()
