import pytest
from playwright.sync_api import expect

from tests.support.client import ok
from tests.web.visitor import PHONE


@pytest.fixture
def match(sqlite_client):
    created = sqlite_client.create({"name": "<b>*Ada*</b>"}, {"ai": "galeano"}, seed="review")
    view, token = created["match"], created["tokens"]["home"]
    while not view["result"]:
        view = sqlite_client.act(view, token, -1)
    return view


def read(client, match, suffix):
    return ok(client.get(f"/v1/matches/{match['id']}{suffix}"))


def test_the_bar_keeps_to_the_moment_on_show_and_the_review_waits_for_full_time(visit, sqlite_client, match):
    lines = read(sqlite_client, match, "/commentary")["items"]
    goal = next(line for line in lines if line["type"] == "GoalScored")
    shot = lines[lines.index(goal) - 1]

    watcher = visit(f"#/matches/{match['id']}?at={shot['seq']}")
    bar = watcher.page.locator(".chance-bar")
    expect(bar).to_have_attribute("data-seq", str(shot["seq"] - 1))
    watcher.button("Step forward").click()

    expect(bar).to_have_attribute("data-seq", str(goal["seq"]))
    chances = read(sqlite_client, match, f"/chances?at={goal['seq']}")
    expect(bar).to_have_text(f"{chances['home']:.0%} win{chances['away']:.0%} win")
    expect(watcher.region("The review")).to_have_count(0)


def test_a_review_leads_to_its_moments_and_to_a_second_try(visit, sqlite_client, match, inspect):
    review = read(sqlite_client, match, "/review")
    point, mistake = review["turning_points"][-1], next(m for m in review["mistakes"] if m["side"] == "home")
    ada = visit(f"#/matches/{match['id']}", viewport=PHONE)
    panel = ada.region("The review")

    expect(panel.locator(".report p").first).to_contain_text("b>*Ada*<")
    expect(panel.locator(".report b")).to_have_count(0)
    inspect(ada)
    ada.page.set_viewport_size(PHONE)
    expect(panel).not_to_be_in_viewport()
    ada.button("Read the review").click()
    expect(panel.locator(".report p").first).to_be_in_viewport(ratio=1)
    panel.locator(".point text").last.click()
    ada.shows(point["seq"])
    ada.page.reload()
    panel.get_by_role("button", name=mistake["text"]).click()
    ada.shows(mistake["seq"] - 1)
    assert ada.page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]

    ada.button("Try it again from here").first.click()
    expect(ada.prompt).to_be_visible()
    fork = read(sqlite_client, ada.match, "/events?limit=1000")["items"]
    assert fork[mistake["seq"] - 1]["event"]["type"] == "MatchForked"
    assert ada.match["seats"]["away"]["ai"] == "galeano"
