"""Writing a plan, and learning what came of it."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.client import ok


@pytest.fixture
def created(sqlite_client):
    return sqlite_client.create(away={"ai": "coach"}, ruleset="eleven-a-side", seed="plans")


def test_a_plan_suggests_starters_and_is_edited_without_losing_what_was_typed(visit, sqlite_client, created):
    ada = visit().take_seat(created)
    ada.page.get_by_text("Leave a plan").click()
    ada.button("Plan marking").click()
    marked = [ada.field(f"Opponent {number}").input_value() for number in (1, 2)]
    ada.confirm("Cancel")
    ada.button("Plan a substitution").click()
    off, on = (ada.field(label).input_value() for label in ("Take off", "Bring on"))
    ada.field("From minute").fill("60")
    ada.confirm("Add it")

    ada.page.get_by_role("button", name="Edit: From minute 60").click()
    expect(ada.field("From minute")).to_have_value("60")
    ada.field("From minute").fill("75")
    ada.field("Bring on").select_option(off)
    ada.excuse("422")
    ada.confirm("Save it")
    expect(ada.page.get_by_role("dialog").get_by_role("alert")).to_contain_text("cannot replace himself")
    ada.field("Bring on").select_option(on)
    ada.confirm("Save it")
    expect(ada.page.locator(".plan-editor li")).to_have_text([re.compile("^From minute 75: ")])
    ada.answer()

    home, away = (lineup.values() for lineup in ada.events("LineUpsRevealed")[0]["lineups"].values())
    assert (off in home, on in home, set(marked) <= set(away)) == (True, False, True)


def test_an_order_that_would_change_nothing_is_not_sent(visit, sqlite_client, created):
    match = sqlite_client.act(created["match"], created["tokens"]["home"])
    ada = visit().take_seat(created)
    ada.page.get_by_text("Give an order").click()
    offered = ada.field("Change to").locator("option")
    assert match["state"]["teams"]["home"]["formation"] not in offered.all_inner_texts()

    ada.button("Order the marking").click()

    expect(ada.notices).to_contain_text("That would change nothing")
    assert ada.match["version"] == match["version"]


def test_full_time_tells_what_became_of_each_order_and_whose_it_was(visit, sqlite_client, created, inspect):
    token = created["tokens"]["home"]
    match = sqlite_client.act(created["match"], token)
    home, away = match["state"]["teams"].values()
    marker, reserve = home["lineup"][2], next(card for card in away["bench"] if card["position"] == "forward")
    marking = {"type": "set_marking", "marking": [{"marker": marker["id"], "opponent": reserve["id"]}]}
    plan = [
        {"when": {"minute": 10}, "do": {"type": "change_formation", "formation": "5-3-2"}},
        {"when": {"minute": 20}, "do": marking},
        {"when": {"minute": 120}, "do": {"type": "change_formation", "formation": "4-3-3"}},
    ]
    ok(sqlite_client.command(match, token, {"type": "set_plan", "orders": plan}))
    ok(sqlite_client.command(match, token, {"type": "delegate"}))

    ada = visit().take_seat(created)

    expect(ada.region("Your plan").locator("li")).to_have_text(
        [
            re.compile(r"^From minute 10: Change to 5-3-2Carried out \(1\d'\)"),
            re.compile(f"^From minute 20: .* lapses, as {reserve['name']} is not playing outfield"),
            re.compile("^From minute 120: Change to 4-3-3Not given"),
        ]
    )
    changes = [
        each for each in ada.events("SubstitutionMade") if each["side"] == "home" and not each["forced"]
    ]
    expect(ada.region("Your stand-in’s orders").locator("li")).to_have_count(len(changes))
    lines = ok(sqlite_client.get(f"/v1/matches/{match['id']}/commentary"))["items"]
    stand_ins = [line["type"] for line in lines if line["text"].endswith("That was the stand-in's order.")]
    assert stand_ins == ["SubstitutionMade"] * len(changes) != []
    inspect(ada)
