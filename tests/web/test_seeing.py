"""A match can be seen: who stands where, and whatever a tap has started."""

import re
from datetime import timedelta
from itertools import count, groupby

import pytest
from playwright.sync_api import expect

from tests.support.client import GALEANO, ok
from tests.web.test_playback import at_the_line_up, deadline
from tests.web.visitor import PHONE, scoreline

COACH = {"ai": "coach"}
ELEVEN = {"ruleset": "eleven-a-side"}


def commentary(client, match):
    return ok(client.get(f"/v1/matches/{match['id']}/commentary"))["items"]


def is_uncovered(locator):
    """Whether its top and its bottom are both in the window, with nothing on top of them."""
    return locator.evaluate("""it => {
        const {left, width, top, bottom} = it.getBoundingClientRect();
        return [top + 3, bottom - 3].every(y => it.contains(document.elementFromPoint(left + width / 2, y)));
    }""")


def test_both_teams_stand_in_formation_with_their_changes_markers_cards_and_legs(
    visit, sqlite_client, inspect
):
    created = sqlite_client.create(away=COACH, seed="shapes", **ELEVEN)
    token = created["tokens"]["home"]
    match = sqlite_client.act(created["match"], token)
    home, away = match["state"]["teams"].values()
    off, marker, opponent = home["lineup"][9], home["lineup"][2], away["lineup"][10]
    on = next(card for card in home["bench"] if card["position"] == "forward")
    for order in (
        {"type": "change_formation", "formation": "4-2-3-1"},
        {"type": "substitute", "player_off": off["id"], "player_on": on["id"]},
        {"type": "set_marking", "marking": [{"marker": marker["id"], "opponent": opponent["id"]}]},
        {"type": "delegate", "kinds": ["play", "challenge", "offside_trap", "free_kick"]},
    ):
        ok(sqlite_client.command(match, token, order))
    lines = commentary(sqlite_client, match)
    later = next(line["seq"] for line in lines if line["type"] == "HalfEnded")
    watcher = visit(f"#/matches/{match['id']}?at={later}")
    pitch, state = watcher.page.locator(".zoned"), sqlite_client.view(match, at=later)["state"]

    def shape(side):
        depths = pitch.locator(f".player.{side}").evaluate_all("all => all.map(it => it.offsetLeft)")
        from_goal = sorted(depths, reverse=side == "away")
        return "-".join(str(len(list(line))) for _, line in groupby(from_goal[1:]))

    expect(pitch.locator(".player")).to_have_count(22)
    assert (shape("home"), shape("away")) == ("4-2-3-1", state["teams"]["away"]["formation"])
    expect(pitch.get_by_role("img", name=on["name"]).locator(".came-on")).to_be_visible()
    expect(pitch.get_by_role("img", name=off["name"])).to_have_count(0)
    tired = state["teams"]["home"]["tiredness"][marker["id"]]
    expect(pitch.get_by_role("img", name=f"{tired}% tired, marks {opponent['name']}")).to_be_visible()
    expect(pitch.locator(".leash")).to_have_count(1)
    inspect(watcher)

    card = next(line for line in lines if line["text"].endswith(" is booked."))
    watcher.page.get_by_role("slider").fill(str(card["seq"]))
    booked = pitch.get_by_role("img", name=re.compile(f"^{card['text'].removesuffix(' is booked.')}"))
    expect(booked.locator(".booking")).to_be_visible()


@pytest.mark.parametrize("tapped", ["Send them out", "Play it out for me"])
def test_on_a_phone_the_play_that_a_tap_starts_comes_into_view(visit, sqlite_client, tapped):
    phone = {"viewport": PHONE, "motion": "no-preference", "has_touch": True, "is_mobile": True}
    ada = visit(pace="1", **phone).take_seat(at_the_line_up(sqlite_client, "goals"))
    ada.stop_time()
    ada.button(tapped).evaluate("it => it.scrollIntoView({block: 'center', behavior: 'instant'})")

    ada.button(tapped).tap()
    if tapped == "Play it out for me":
        ada.confirm("Play it out")
    pitch = ada.page.locator(".five-in-play .pitch")
    ada.watch_until(pitch.is_visible)

    assert is_uncovered(pitch)
    assert is_uncovered(ada.page.locator(".ticker"))


def test_on_a_phone_a_prompt_names_the_zone_and_a_timeout_stays_in_sight(visit, sqlite_client):
    created = sqlite_client.create(away=COACH, seed="eleven", clock={"seconds": 1}, **ELEVEN)
    ada = visit(viewport=PHONE).take_seat(created)
    timeout = ada.page.locator(".bulletin li", has_text="You ran out of time").first

    expect(ada.prompt.get_by_role("heading")).to_have_text(re.compile(r" in (your|their) (zone \d|box)"))
    ada.page.evaluate("document.querySelector('.prompt').scrollIntoView()")

    assert is_uncovered(timeout)
    ok(sqlite_client.command(created["match"], created["tokens"]["home"], {"type": "resign"}))


def test_play_that_the_clock_skips_is_told_with_its_goals_and_cards(visit, sqlite_client):
    for seed in count():
        created = at_the_line_up(sqlite_client, f"cards {seed}", clock={"seconds": 3600})
        token = created["tokens"]["home"]
        sqlite_client.act(sqlite_client.view(created["match"], token), token)
        if any(line["type"] == "CardShown" for line in commentary(sqlite_client, created["match"])):
            break
    created = at_the_line_up(sqlite_client, f"cards {seed}", clock={"seconds": 3600})
    ada = visit(pace="1").take_seat(created)
    ada.stop_time()
    ada.answer()
    lines = commentary(sqlite_client, created["match"])

    ada.page.clock.set_system_time(deadline(sqlite_client, created) - timedelta(seconds=15))
    # Playback stands still, but the timer that watches the deadline is older than the stop, and runs on.
    expect(ada.prompt).to_be_visible()

    incidents = [line["text"] for line in lines if line["type"] in ("GoalScored", "CardShown")]
    expect(ada.page.locator(".bulletin li")).to_contain_text(["Some play was skipped", *incidents])


def test_a_match_between_ais_plays_keeps_its_speed_and_is_not_given_away(visit):
    ada = visit().start(home_manager="Random (AI)")
    match = ada.match
    ada.page.get_by_label("Speed").select_option("0.5")
    ada.page.reload()
    expect(ada.page.get_by_label("Speed")).to_have_value("0.5")
    ada.button("Pause").click()
    expect(ada.region("Now")).to_contain_text("Paused: press Play")

    ada.link("Lobby").click()
    row = ada.page.locator(f"a[href$='{match['id']}']")
    expect(row.locator(".result")).to_have_text("v")
    expect(row.locator(".winner")).to_have_count(0)
    row.click()
    ada.button("To the end").click()
    ada.shows(match["version"])
    ada.link("Lobby").click()
    expect(row.locator(".result")).to_have_text(scoreline(match))


@pytest.mark.parametrize(
    ("seat", "ruleset", "tiebreak"),
    [(COACH | {"team": "fennick"}, "eleven-a-side", "extra_time"), (GALEANO, "five-a-side", "penalties")],
)
def test_a_tie_is_not_called_over_early_and_its_winner_is_plain(
    visit, sqlite_client, seat, ruleset, tiebreak
):
    terms = {"ruleset": ruleset, "options": {"tiebreak": tiebreak}}
    matches = (sqlite_client.create(seat, seat, seed=f"tie {n}", **terms)["match"] for n in count())
    match = next(match for match in matches if match["result"]["shoot_out"])
    whistles = [line for line in commentary(sqlite_client, match) if line["type"] == "HalfEnded"]
    watcher = visit(f"#/matches/{match['id']}")
    period = watcher.page.locator(".period")
    expect(period).to_contain_text(f"({match['result']['winner']}), ")

    watcher.page.get_by_role("slider").fill(str(whistles[-1]["seq"]))

    expect(period).to_have_text("Penalties")
    assert whistles[1]["text"].startswith("Level at the end of normal time")


def test_playing_on_names_its_decision_and_shows_a_refusal_in_its_dialog(visit, sqlite_client):
    match = sqlite_client.create(GALEANO, seed="replay")["match"]
    ada = visit(f"#/matches/{match['id']}")
    ada.button("Play on from here").click()
    dialog = ada.page.get_by_role("dialog")
    named = dialog.locator("output")
    expect(named).to_contain_text("for Lorenzo Galeano (home).")

    ada.field("Away manager").select_option(label="Me")
    ada.confirm("Play on")
    expect(dialog.get_by_role("alert")).to_contain_text("You can take only one seat.")
    ada.field("Home manager").select_option(label="Random (AI)")
    expect(named).to_contain_text("for Lorenzo Galeano (away).")
    told, line = named.inner_text(), named.locator("q").inner_text()
    ada.confirm("Play on")

    expect(ada.prompt).to_be_visible()
    fork = commentary(sqlite_client, ada.match)
    before = fork[[each["type"] for each in fork].index("MatchForked") - 1]
    assert line == before["text"]
    assert told.startswith(f"{before['moment']}, at {scoreline(ada.match)}.")
