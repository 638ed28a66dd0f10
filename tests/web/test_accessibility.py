"""Every screen, in the light on a desk and in the dark on a phone."""

import pytest
from playwright.sync_api import expect

from tests.support.client import auth


def test_the_lobby_and_the_waiting_room(visit, sqlite_client, inspect):
    sqlite_client.create({"ai": "random"})
    ada = visit()
    ada.page.get_by_text("Options", exact=True).click()
    inspect(ada)
    ada.page.get_by_text("Options", exact=True).click()
    ada.start(name="W" * 80, away_manager="A friend, by link")
    inspect(ada)


def test_an_account_its_challenges_and_its_profile(visit, sqlite_client, inspect):
    ada = visit("#/account")
    expect(ada.button("Sign in")).to_be_visible()
    inspect(ada)
    key = ada.open_account("W" * 80)
    expect(ada.region("Tokens")).to_be_visible()
    inspect(ada)

    sqlite_client.play_until(sqlite_client.create({"name": "W" * 80}, token=key)["match"], key)
    handle = sqlite_client.get("/v1/managers/me", headers=auth(key)).json()["handle"]
    sqlite_client.create(away={"manager": handle})
    for address, landmark in (
        ("#/", ".notable"),
        ("#/managers", ".narrow"),
        (f"#/managers/{handle}", ".chart"),
    ):
        expect(ada.go(address).page.locator(landmark)).to_be_visible()
        inspect(ada)


def test_five_a_side(visit, sqlite_client, inspect):
    ada = visit().take_seat(sqlite_client.create(seed="access", options={"ask_always": True}))
    for kind in ("draft_player", "choose_tactic", "select_lineup", "play_boost"):
        ada.play_until(kind)
        assert ada.next_decision() == kind
        inspect(ada)


def test_eleven_a_side(visit, sqlite_client, inspect):
    ada = visit().take_seat(
        sqlite_client.create(away={"ai": "coach"}, ruleset="eleven-a-side", seed="access")
    )
    ada.page.get_by_text("Change players").click()
    inspect(ada)
    ada.play_until("play")
    ada.page.get_by_text("Give an order").click()
    inspect(ada)


def test_a_replay_and_its_dialog(visit, sqlite_client, inspect):
    match = sqlite_client.create({"ai": "galeano"}, seed="access")["match"]
    goal = next(item["seq"] for item in sqlite_client.events(match) if item["event"]["type"] == "GoalScored")
    watcher = visit(f"#/matches/{match['id']}?at={goal}")
    watcher.button("Statistics").click()
    expect(watcher.page.locator(".measure").first).to_be_visible()
    inspect(watcher)
    watcher.button("Play on from here").click()
    inspect(watcher)


@pytest.mark.parametrize(("motion", "animation"), [("no-preference", "pop"), ("reduce", "none")])
def test_nothing_moves_for_those_who_ask(visit, sqlite_client, motion, animation):
    watcher = visit(f"#/matches/{sqlite_client.create()['match']['id']}", motion=motion)
    expect(watcher.score).to_have_css("animation-name", animation)
