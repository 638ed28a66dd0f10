"""Nothing is missed: not across a reload, under a clock, or on a phone."""

import re
from datetime import UTC, datetime, timedelta

from playwright.sync_api import expect

from tests.support.client import ok
from tests.web.visitor import PHONE


def at_the_line_up(client, seed, **terms):
    """With boosts left to the stand-in, naming a line-up plays a whole half."""
    created = client.create(seed=seed, **terms)
    token = created["tokens"]["home"]
    ok(client.command(created["match"], token, {"type": "delegate", "kinds": ["play_boost"]}))
    client.play_until(client.view(created["match"], token), token, "select_lineup")
    return created


def goals(client, match):
    lines = client.get(f"/v1/matches/{match['id']}/commentary").json()["items"]
    return [line for line in lines if line["type"] == "GoalScored"]


def deadline(client, created):
    view = client.view(created["match"], created["tokens"]["home"])
    return datetime.fromisoformat(view["decision"]["deadline"])


def test_every_goal_of_a_clocked_half_is_shown_in_time_across_reloads(visit, sqlite_client):
    # Only the page's clock is hurried, so that a slow machine cannot run the server's out.
    created = at_the_line_up(sqlite_client, "goals", clock={"seconds": 3600})
    ada = visit(pace="1").take_seat(created)
    ada.stop_time()
    ada.answer()
    due, scored = deadline(sqlite_client, created), goals(sqlite_client, created["match"])
    assert len(scored) >= 2
    ada.page.clock.set_system_time(due - timedelta(seconds=105))
    hurried = {"time": (due - timedelta(seconds=105)).isoformat(), "locked": False}
    ada.page.route("**/v1/server", lambda route: route.fulfill(json=hurried))

    for goal in scored:
        ada.watch_until(lambda: ada.version >= goal["seq"])  # noqa: B023
        hurried["time"] = ada.page.evaluate("new Date().toISOString()")
        ada.page.reload()
        ada.shows(goal["seq"])
        expect(ada.page.locator(".ticker.goal")).to_contain_text(goal["text"])
    ada.watch_until(ada.prompt.is_visible)

    assert due - datetime.fromtimestamp(ada.page.evaluate("Date.now()") / 1000, UTC) > timedelta(seconds=75)
    expect(ada.page.locator(".bulletin li")).to_have_text([re.compile(r"Some play was skipped \(.+\)")])


def test_skipped_goals_are_announced_and_the_focus_moves_on(visit, sqlite_client):
    created = at_the_line_up(sqlite_client, "goals")
    ada = visit(pace="1").take_seat(created)
    ada.stop_time()
    ada.answer()

    ada.button("Skip").click()

    expect(ada.prompt).to_be_focused()
    ada.page.reload()
    scored = [goal["text"] for goal in goals(sqlite_client, created["match"])]
    expect(ada.page.locator(".bulletin li")).to_contain_text(scored)
    ada.button("Got it").click()
    expect(ada.page.locator(".bulletin")).to_be_empty()


def test_a_timeout_keeps_saying_what_the_stand_in_chose(visit, sqlite_client):
    created = sqlite_client.create(seed="late", clock={"seconds": 1, "hand_over_after": 1})
    ada = visit().take_seat(created)
    expect(ada.page.get_by_role("region", name="Timeline")).to_be_visible()
    pick = next(event for event in ada.events("PlayerDrafted") if event["side"] == "home")
    name = next(card["name"] for card in created["match"]["state"]["pool"] if card["id"] == pick["player"])

    ada.page.reload()

    expect(ada.page.locator(".bulletin")).to_contain_text(re.compile(f"Your stand-in chose: .*{name}"))


def test_the_countdown_warns_and_never_sits_at_nought(visit, sqlite_client):
    created = sqlite_client.create(clock={"seconds": 3600})
    ada = visit().take_seat(created)
    due, timer = deadline(sqlite_client, created), ada.page.get_by_role("timer")
    expect(timer).not_to_contain_class("urgent")

    ada.page.clock.set_fixed_time(due - timedelta(seconds=8.5))
    expect(timer).to_have_text("0:08 left")
    expect(timer).to_contain_class("urgent")
    ada.page.clock.set_fixed_time(due + timedelta(seconds=5))
    expect(timer).to_have_text("Answer now")


def test_a_replay_gives_no_goal_away_and_a_reload_keeps_its_place(visit, sqlite_client):
    match = sqlite_client.create({"ai": "galeano"}, seed="replay")["match"]
    first = goals(sqlite_client, match)[0]["seq"]
    watcher = visit(f"#/matches/{match['id']}?at=1")
    watcher.shows(1)
    expect(watcher.page.locator(".marker")).to_have_count(0)

    watcher.page.get_by_role("slider").fill(str(first))
    watcher.shows(first)
    watcher.page.reload()

    watcher.shows(first)
    expect(watcher.page.locator(".marker .ball-icon")).to_have_count(1)


def test_playing_on_from_the_last_moment_leaves_something_to_decide(visit, sqlite_client):
    match = sqlite_client.create({"ai": "galeano"}, seed="replay")["match"]
    ada = visit(f"#/matches/{match['id']}")

    ada.button("Play on from here").click()
    ada.confirm("Play on")

    expect(ada.prompt).to_be_visible()
    assert (ada.match["parent"], ada.match["waiting_for"][0]) == (match["id"], "home")


def test_a_double_click_answers_one_decision(visit, sqlite_client):
    ada = visit().take_seat(sqlite_client.create(seed="twice"))
    ada.answer()
    ada.next_decision()
    version = ada.match["version"]

    ada.prompt.locator(".action").first.dispatch_event("click", {"detail": 2})

    ada.next_decision()
    assert ada.match["version"] == version


def test_a_phone_keeps_the_score_in_view_and_the_squad_in_reach(visit, sqlite_client):
    ada = visit(viewport=PHONE).take_seat(sqlite_client.create(seed="phone"))
    ada.answer(-1)
    ada.button("Resign").scroll_into_view_if_needed()

    for part in (ada.score, ada.page.locator(".period"), ada.button("Squads")):
        expect(part).to_be_in_viewport(ratio=1)
    targets = ada.page.locator("main :is(button, select, summary, .toggle)")
    assert min(targets.evaluate_all("all => all.map(target => target.offsetHeight)")) >= 44
    ada.button("Squads").click()
    expect(ada.page.get_by_role("dialog").locator(".squad.home .card")).to_have_count(4)
