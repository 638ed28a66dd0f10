import pytest
from playwright.sync_api import expect

from tests.web.visitor import scoreline


@pytest.fixture
def created(sqlite_client):
    return sqlite_client.create(away={"ai": "coach"}, ruleset="eleven-a-side", seed="eleven")


@pytest.fixture
def on_the_ball(sqlite_client, created):
    """Ada's view at her first play."""
    return sqlite_client.play_until(created["match"], created["tokens"]["home"], "play")


def test_a_whole_match_by_clicking(visit):
    ada = visit().start("Eleven-a-side", seed="ninety minutes")

    answered = ada.play_until(choice=-1)

    match = ada.match
    assert {"team_sheet", "play", "challenge", "offside_trap"} <= set(answered)
    assert match["result"]["reason"] == "full_time"
    expect(ada.score).to_have_text(scoreline(match))
    expect(ada.page.locator(".scoreboard .booking")).to_have_count(len(ada.events("CardShown")))


def test_a_team_sheet_takes_any_formation_and_player(visit, created):
    ada = visit().take_seat(created)
    reserve = [
        card for card in created["match"]["state"]["teams"]["home"]["bench"] if card["position"] == "keeper"
    ][1]

    ada.button("5-3-2").click()
    ada.page.get_by_text("Change players").click()
    ada.field("GK · Keeper").select_option(reserve["id"])
    ada.answer()

    assert ada.events("TacticsRevealed")[0]["tactics"]["home"] == "5-3-2"
    assert ada.events("LineUpsRevealed")[0]["lineups"]["home"]["GK"] == reserve["id"]


def test_the_ball_is_in_its_zone_and_each_option_has_its_odds(visit, created, on_the_ball):
    ada = visit().take_seat(created)

    carrier = ada.page.locator(".zoned .involved").bounding_box()
    zone = ada.page.locator(".zones span").nth(on_the_ball["state"]["ball"]["zone"]).bounding_box()
    assert zone["x"] < carrier["x"] + carrier["width"] / 2 < zone["x"] + zone["width"]
    hints = [action["hint"] for action in on_the_ball["decision"]["actions"]]
    expect(ada.prompt.locator(".option strong")).to_have_text([hint["label"] for hint in hints])
    expect(ada.prompt.locator(".option").first).to_contain_text(
        f"Gain 1 zone {hints[0]['odds']['gain_1']:.0%}"
    )
    expect(ada.prompt.locator(".option").first).to_contain_text(f"Loses the ball {hints[0]['risk']:.0%}")


def test_orders_are_given_from_the_bench_and_a_bad_one_is_refused_in_words(visit, created, on_the_ball):
    ada = visit().take_seat(created)
    home, away = on_the_ball["state"]["teams"].values()
    off, marker, opponent = home["lineup"][9], home["lineup"][2], away["lineup"][10]
    on = next(card for card in home["bench"] if card["position"] == "forward")
    waiting = ada.page.locator("body:not(.busy) .orders li")

    ada.page.get_by_text("Give an order").click()
    ada.excuse("422")
    ada.field("Take off").select_option(home["lineup"][0]["id"])
    ada.field("Bring on").select_option(on["id"])
    ada.button("Order the substitution").click()
    expect(ada.notices).to_contain_text("Only a keeper may replace the player in goal.")

    ada.field("Take off").select_option(off["id"])
    ada.button("Order the substitution").click()
    expect(waiting).to_contain_text([f"{on['name']} on for {off['name']}"])
    expect(ada.notices).to_be_empty()
    ada.field("Change to").select_option("4-3-3")
    ada.button("Order the formation").click()
    expect(waiting.last).to_contain_text("Change to 4-3-3")
    ada.field("Marker 1").select_option(marker["id"])
    ada.field("Opponent 1").select_option(opponent["id"])
    ada.button("Order the marking").click()
    expect(waiting.last).to_contain_text(f"{marker['name']} marks {opponent['name']}")


def test_switches_hand_decisions_to_the_coach_and_take_them_back(visit, created, on_the_ball):
    ada = visit().take_seat(created)

    for label, kinds in [
        ("Challenges", ["challenge"]),
        ("Free kicks", ["challenge", "free_kick"]),
        ("Challenges", ["free_kick"]),
    ]:
        ada.page.get_by_role("switch", name=label).click()
        expect(ada.page.locator("body")).not_to_contain_class("busy")
        assert ada.match["delegations"]["home"] == {"ai": "coach", "kinds": kinds, "pause": "stoppages"}

    ada.button("Play it out for me").click()
    ada.confirm("Play it out")
    expect(ada.page.get_by_role("region", name="Timeline")).to_be_visible()
    assert ada.match["result"]["reason"] == "full_time"
