import json

import pytest
from playwright.sync_api import expect

from tests.web.visitor import scoreline

STAND_INS = {"five-a-side": "galeano", "eleven-a-side": "coach"}
in_both_games = pytest.mark.parametrize("ruleset", STAND_INS)


@pytest.fixture
def ruleset():
    return "five-a-side"


@pytest.fixture
def match(sqlite_client, ruleset):
    seat = {"ai": STAND_INS[ruleset]}
    return sqlite_client.create(seat, seat, ruleset=ruleset, seed="replay")["match"]


@pytest.fixture
def lines(sqlite_client, match):
    return sqlite_client.get(f"/v1/matches/{match['id']}/commentary").json()["items"]


@pytest.fixture
def goal(lines):
    return next(line for line in lines if line["type"] == "GoalScored")


@in_both_games
def test_a_replay_is_scrubbed_and_stepped_back_and_forth(visit, sqlite_client, match, lines, goal):
    watcher = visit(f"#/matches/{match['id']}")
    slider, end = watcher.page.get_by_role("slider"), match["version"]

    for seq in (goal["seq"] - 1, end - 9, 1, end // 2, goal["seq"], end, end // 3):
        slider.fill(str(seq))
        watcher.shows(seq)
        expect(watcher.score).to_have_text(scoreline(sqlite_client.view(match, at=seq)))

    markers = watcher.page.locator(".marker")
    expect(markers).to_have_count(sum(line["type"] in ("GoalScored", "CardShown") for line in lines))
    watcher.button(f"{goal['moment']}: {goal['text']}").press("Enter")
    expect(watcher.page.locator(".ticker")).to_contain_text(goal["text"])
    watcher.button("Step back").click()
    watcher.shows(lines[lines.index(goal) - 1]["seq"])
    expect(watcher.score).to_have_text("0–0")
    slider.press("ArrowRight")
    watcher.shows(goal["seq"])
    expect(watcher.page.locator(".commentary li").first).to_contain_text(goal["text"])

    watcher.button("Statistics").click()
    at_the_goal = sqlite_client.view(match, at=goal["seq"])["score"]
    expect(watcher.page.locator(".measure").first).to_have_text("{home}Goals{away}".format(**at_the_goal))
    watcher.button("To the end").click()
    expect(watcher.page.locator(".measure").first).to_have_text("{home}Goals{away}".format(**match["score"]))


def test_a_link_opens_a_moment_and_play_runs_from_it_to_the_end(visit, match, lines):
    sharer = visit(f"#/matches/{match['id']}")
    sharer.page.get_by_role("slider").fill(str(lines[-5]["seq"]))
    sharer.shows(lines[-5]["seq"])

    friend = visit(sharer.field("Link to this moment").input_value())
    friend.shows(lines[-5]["seq"])
    friend.page.get_by_label("Speed").select_option("8")
    friend.button("Play").click()

    friend.shows(match["version"])
    expect(friend.button("Play")).to_be_visible()


@in_both_games
def test_a_match_is_downloaded_verified_and_played_on(visit, sqlite_client, match, goal):
    ada = visit(f"#/matches/{match['id']}?at={goal['seq']}")

    with ada.page.expect_download() as download:
        ada.page.get_by_role("link", name="Download").click()
    assert (
        download.value.path().read_bytes() == sqlite_client.get(f"/v1/matches/{match['id']}/export").content
    )

    ada.button("Verify").click()
    expect(ada.page.locator(".verification")).to_contain_text(f"Verified. All {match['version']} events")

    ada.button("Play on from here").click()
    ada.confirm("Play on")
    expect(ada.page.get_by_role("heading", name="Your seat")).to_be_visible()
    ada.answer()
    assert ada.match["parent"] == match["id"]


def test_an_export_that_was_tampered_with_does_not_verify(visit, sqlite_client, match, goal):
    records = sqlite_client.get(f"/v1/matches/{match['id']}/export").text.splitlines()
    forged = json.loads(records[goal["seq"]])
    forged["event"]["own_goal"] = not forged["event"]["own_goal"]
    records[goal["seq"]] = json.dumps(forged)
    ada = visit(f"#/matches/{match['id']}")
    ada.page.route("**/export", lambda route: route.fulfill(body="\n".join(records)))

    ada.button("Verify").click()

    expect(ada.page.locator(".verification")).to_contain_text(f"It does not verify at event {goal['seq']}.")
