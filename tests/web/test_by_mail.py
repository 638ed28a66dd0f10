import re
from datetime import UTC, datetime

from playwright.sync_api import expect

from tests.support.client import ok
from tests.support.moved_clock import Calendar
from tests.web.visitor import PHONE, signed_in


def test_a_league_by_mail_from_its_founding_to_its_next_season(visit, inspect, start_server, tmp_path):
    calendar = Calendar(tmp_path, datetime(2040, 1, 1, tzinfo=UTC))
    server = start_server(first=calendar.install)
    accounts = [signed_in(server.client.register(name)) for name in ("Ada", "Ben")]
    ada = visit(
        "#/competitions", server=server, wallet=accounts[0], timezone_id="Europe/London", locale="en-GB"
    )
    ada.field("Its name").fill("Winter League")
    ada.field("Game").select_option(label="Eleven-a-side")
    ada.field("Places open to anyone").fill("0")
    ada.field("Places kept for accounts, by handle").fill("ben")
    ada.field("Rounds are played").select_option(label="At set times, by mail")
    ada.field("First kick-off").fill("2040-01-07T15:00")
    ada.page.get_by_text("Options", exact=True).click()
    ada.page.get_by_role("switch", name="Home and away").check()
    ada.field("Seed, for a repeatable draw and dice").fill("rough 33")
    inspect(ada)
    ada.button("Create it").click()
    address = ada.field("Link to enter").input_value()

    ben = visit(server=server, wallet=accounts[1], viewport=PHONE, timezone_id="Asia/Tokyo", locale="en-GB")
    ben.region("Invitations").get_by_role("link", name="Answer").click()
    ben.button("Enter").click()
    expect(ada.region("Entrants")).not_to_contain_text("Invited")
    ada.button("Start").click()
    expect(ben.region("Your next fixture")).to_contain_text(re.compile(r"Sun 8 Jan.*0:00"))
    inspect(ben)

    ada.link("Your sheet and plan").click()
    sheet = ada.region("Your team sheet")
    for formation in ("4-3-3", "5-3-2"):
        ada.button(formation).click()
        expect(sheet).to_contain_text("not handed in")
        ada.button("Hand it in").click()
        expect(sheet).to_contain_text("It is handed in")
    ada.page.get_by_text("Leave a plan").click()
    ada.button("Plan a formation").click()
    ada.field("From minute").fill("70")
    ada.confirm("Add it")
    expect(ada.page.get_by_text("Your plan (1)")).to_be_visible()
    ada.page.reload()
    expect(ada.button("5-3-2")).to_have_attribute("aria-pressed", "true")

    ada.go(address)
    calendar.turn_to("2040-01-07T15:00:00Z")
    ada.button("Report of round 1").click()
    expect(ada.field("Markdown")).to_have_value(re.compile(r"## Did not hand in\s+- Ben\s+## Out next round"))
    assert ada.field("Markdown").evaluate("it => it.scrollTop") == 0
    ada.page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    ada.confirm("Copy")
    expect(ada.page.get_by_text("Copied.")).to_be_visible()
    assert ada.page.evaluate("navigator.clipboard.readText()") == ada.field("Markdown").input_value()
    inspect(ada)
    ada.confirm("Close")
    ada.button("Move this round").click()
    ada.field("Kick-off").fill("2040-01-15T18:30")
    ada.confirm("Move it")
    expect(ada.region("Your next fixture")).to_contain_text(re.compile(r"Sun 15 Jan.*18:30"))

    ada.link("Your sheet and plan").click()
    expect(sheet).to_contain_text("This is your last sheet")
    expect(sheet.get_by_role("list", name="Absent players")).to_contain_text(re.compile("Banned|Injured"))
    expect(ada.button("5-3-2")).to_have_attribute("aria-pressed", "true")
    inspect(ada)
    ada.button("Hand it in").click()
    expect(sheet).to_contain_text("It is handed in")
    expect(ada.page.locator("body:not(.busy)")).to_contain_text("Your plan (1)")
    assert len(ada.events("PlanSet")) == 1

    ada.go(address)
    calendar.turn_to("2040-01-15T18:30:00Z")
    ada.button("Start the next season").click()
    ada.field("Its name").last.fill("Spring League")
    ada.confirm("Create it")
    expect(ada.link("The season before")).to_be_visible()
    expect(ben.link("The next season")).to_be_visible()
    ada.button("Remove Ben").click()
    ada.confirm("Remove")
    ben.link("The next season").click()
    expect(ben.page.get_by_text("The organiser has removed you")).to_be_visible()
    assert [each["name"] for each in ok(server.client.get("/v1/competitions"))["items"]] == [
        "Spring League",
        "Winter League",
    ]
