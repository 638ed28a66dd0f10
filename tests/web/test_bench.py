"""Managing from the bench, by plan, and to the end of a drawn tie."""

from itertools import count, groupby

import pytest
from playwright.sync_api import expect

from tests.support.client import ok
from tests.web.visitor import holding


@pytest.fixture
def created(sqlite_client):
    return sqlite_client.create(away={"ai": "coach"}, ruleset="eleven-a-side", seed="bench")


def own_view(client, created):
    return client.view(created["match"], created["tokens"]["home"])


def test_a_substitution_ordered_at_the_minute_on_screen_happens_at_the_next_stoppage_shown(
    visit, sqlite_client, created
):
    ada = visit(pace="1").take_seat(created)
    ada.page.get_by_role("button", name="From the bench").click()
    expect(ada.page.locator(".way[aria-pressed=true]")).to_contain_text("From the bench")
    ada.stop_time()
    ada.answer()
    ada.watch_until(lambda: len(ada.pauses()) == 2)
    on_screen, pause = ada.version, ada.match["version"]
    assert on_screen < pause

    ada.page.get_by_text("Give an order").click()
    off, on = (ada.field(label).input_value() for label in ("Take off", "Bring on"))
    ada.button("Order the substitution").click()
    expect(ada.page.locator(".orders .given")).to_contain_text("on for")
    ada.watch_until(ada.button("Play on").is_visible)
    assert (len(ada.pauses()), ada.events("SubstitutionMade")) == (2, [])
    ada.button("Play on").click()
    ada.watch_until(lambda: " replaces " in ada.page.locator(".commentary").inner_text())

    after = [item["event"] for item in sqlite_client.events(created["match"])[pause:]]
    first = next(event for event in after if event["type"] == "SubstitutionMade" or event.get("seconds"))
    assert (first["type"], first["player_off"], first["player_on"]) == ("SubstitutionMade", off, on)
    expect(ada.page.locator(".team li", has_text="Substituted")).to_contain_text("'")


def test_play_goes_on_by_itself_to_full_time(visit, sqlite_client):
    created = sqlite_client.create(seed="watching")
    sqlite_client.play_until(created["match"], created["tokens"]["home"], "choose_tactic")
    ada = visit().take_seat(created)
    ada.page.get_by_role("button", name="From the bench").click()

    assert ada.play_until() == ["choose_tactic", "select_lineup"] * 2
    assert len(ada.pauses()) > 5
    assert ada.match["result"]["reason"] == "full_time"


def test_the_bench_knows_nothing_beyond_the_screen(visit, sqlite_client, created):
    token = created["tokens"]["home"]
    kicked_off = sqlite_client.act(created["match"], token)
    ada = visit(pace="1").take_seat(created)
    ada.page.get_by_text("Give an order").click()
    eleven = ada.field("Opponent 1").inner_text()
    ada.stop_time()

    ok(sqlite_client.command(kicked_off, token, {"type": "delegate"}))

    expect(ada.button("Order the substitution")).to_be_disabled()
    assert {event["side"] for event in ada.events("SubstitutionMade")} == {"home", "away"}
    assert ada.field("Opponent 1").inner_text() == eleven
    expect(ada.page.locator(".orders")).to_contain_text("5 substitutions left")


def test_a_waiting_order_is_withdrawn(visit, sqlite_client, created):
    sqlite_client.play_until(created["match"], created["tokens"]["home"], "play")
    ada = visit().take_seat(created)
    ada.page.get_by_text("Give an order").click()
    ada.button("Order the formation").click()

    ada.button("Withdraw").click()

    expect(ada.button("Withdraw")).to_have_count(0)
    assert own_view(sqlite_client, created)["state"]["orders"]["home"] == []


def test_a_sheet_a_plan_and_a_delegation_are_left_before_the_opponent_comes(visit, sqlite_client, inspect):
    created = sqlite_client.create(away={"open": True}, ruleset="eleven-a-side")
    ada = visit().take_seat(created)
    rows = ada.page.locator("body:not(.busy) .plan-editor li > span")
    ada.page.get_by_text("Hand in your team sheet now").click()
    ada.button("3-5-2").click()
    ada.button("Hand it in").click()
    expect(ada.page.get_by_text("Your team sheet is in: 3-5-2.")).to_be_visible()

    ada.page.get_by_text("Leave a plan").click()
    for number, (minute, formation) in enumerate([("20", "5-3-2"), ("60", "4-3-3")], 1):
        ada.button("Plan a formation").click()
        ada.field("From minute").fill(minute)
        ada.field("Score").select_option("behind")
        ada.field("Change to").select_option(formation)
        ada.confirm("Add it")
        expect(rows).to_have_count(number)
    ada.button("Plan a substitution").click()
    off, on = (ada.field(label).input_value() for label in ("Take off", "Bring on"))
    ada.field("Once this player is booked").select_option(off)
    ada.confirm("Add it")
    expect(rows).to_have_count(3)
    ada.page.get_by_role("button", name="Remove: From minute 20").click()
    expect(rows).to_have_count(2)
    ada.page.get_by_role("button", name="Up: If").click()
    expect(rows.last).to_have_text("From minute 60, if behind: Change to 4-3-3")
    ada.button("Play it out for me").click()
    ada.confirm("Play it out")
    expect(ada.button("Take it back")).to_be_visible()
    inspect(ada)

    first, second = own_view(sqlite_client, created)["state"]["plans"]["home"]
    assert (first["when"], first["do"]["player_off"], first["do"]["player_on"]) == ({"booked": off}, off, on)
    assert second["when"] == {"minute": 60, "score": "behind"}
    ok(sqlite_client.post(f"/v1/matches/{created['match']['id']}/seats/away", json={"name": "Grace"}))
    assert ada.match["waiting_for"] == ["away"]


def test_a_seat_that_was_handed_over_is_taken_back(visit, sqlite_client):
    created = sqlite_client.create(away={"name": "Grace"}, ruleset="eleven-a-side")
    ok(sqlite_client.command(created["match"], created["tokens"]["home"], {"type": "delegate"}))
    ada = visit().take_seat(created)

    ada.button("Take it back").click()

    expect(ada.page.locator(".way[aria-pressed=true]")).to_contain_text("Every touch")
    assert ada.match["delegations"]["home"] is None


def test_a_team_sheet_keeps_its_players_through_arrows_a_reload_and_a_new_shape(visit, created):
    ada = visit().take_seat(created)

    def picks():
        return ada.page.locator(".picks select").evaluate_all("lists => lists.map(list => list.value)")

    def lines():
        depths = ada.page.locator(".team-board .player").evaluate_all("all => all.map(it => it.offsetLeft)")
        return "-".join(str(len(list(line))) for _, line in groupby(sorted(depths)[1:]))

    ada.page.get_by_text("Change players").click()
    usual, back = picks(), ada.field("1 · Right back")
    back.press("End")
    for _ in range(back.locator("option").count()):
        back.press("ArrowUp")
    back.press("End")
    chosen = picks()
    assert (chosen[1] in usual, chosen[2:]) == (False, usual[2:])

    ada.page.reload()
    for formation in ("3-5-2", "4-2-3-1", "5-3-2"):
        ada.button(formation).click()
        expect(ada.button(formation)).to_have_attribute("aria-pressed", "true")
        assert (lines(), set(picks())) == (formation, set(chosen))


@pytest.mark.parametrize(
    ("ruleset", "tiebreak"), [("five-a-side", "penalties"), ("eleven-a-side", "extra_time")]
)
def test_a_drawn_tie_is_settled_by_the_kickers_who_were_named(
    visit, sqlite_client, inspect, ruleset, tiebreak
):
    rules = next(item for item in sqlite_client.get("/v1/rulesets").json()["items"] if item["id"] == ruleset)
    all_else = {"type": "delegate", "kinds": [k for k in rules["decision_kinds"] if k != "kicking_order"]}
    for seed in count():
        created = sqlite_client.create(
            away={"ai": rules["stand_in"]},
            ruleset=ruleset,
            options={"tiebreak": tiebreak},
            seed=f"tie {seed}",
        )
        if ok(sqlite_client.command(created["match"], created["tokens"]["home"], all_else))["match"][
            "decision"
        ]:
            break
    ada = visit(f"#/matches/{created['match']['id']}", wallet=holding(created))
    last = ada.field("Kick 3").input_value()

    ada.field("Kick 1").select_option(last)
    inspect(ada)
    ada.answer()

    expect(ada.page.locator(".period")).to_contain_text("on penalties")
    kicks = [kick for kick in ada.events("ShootOutKickTaken") if kick["side"] == "home"]
    assert kicks[0]["player"] == last
    marks = ada.page.locator(".kicks.home").get_by_role("img")
    assert [mark.get_attribute("aria-label") for mark in marks.all()] == [kick["result"] for kick in kicks]
    if tiebreak == "extra_time":
        starts = [
            item["seq"] for item in sqlite_client.events(ada.match) if item["event"]["type"] == "HalfStarted"
        ]
        ada.page.get_by_role("slider").fill(str(starts[3]))
        expect(ada.page.locator(".period")).to_have_text("Extra time, second half · 105:00")
