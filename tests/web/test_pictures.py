"""Expected goals over time and the shot map, held to what the API counts."""

import pytest
from playwright.sync_api import expect

COACH, RANDOM = {"ai": "coach"}, {"ai": "random"}
SIDES = ("home", "away")


def pictures(visit, match):
    watcher = visit(f"#/matches/{match['id']}")
    watcher.button("Statistics").click()
    return watcher


def move(watcher, seq):
    watcher.page.get_by_role("slider").fill(str(seq))
    watcher.shows(seq)


@pytest.mark.parametrize(("ruleset", "seat"), [("five-a-side", RANDOM), ("eleven-a-side", COACH)])
def test_the_chart_has_the_expected_goals_and_the_goals_up_to_the_moment(visit, sqlite_client, ruleset, seat):
    match = sqlite_client.create(seat, seat, ruleset=ruleset, seed="s17")["match"]
    events = sqlite_client.events(match)
    goal = next(item["seq"] for item in events if item["event"]["type"] == "GoalScored")
    rolls = sqlite_client.events_of(match, "HeadToHeadRolled")
    assert ruleset == "eleven-a-side" or any(r["rerolled"] and r["contest"] == "shot" for r in rolls)
    watcher = pictures(visit, match)

    for seq in (match["version"], goal, goal - 1):
        move(watcher, seq)
        counted = sqlite_client.get(f"/v1/matches/{match['id']}/stats", params={"at": seq}).json()
        for side in SIDES:
            run, totals = watcher.page.locator(f".expected-goals .{side}"), counted[side]["totals"]
            shown = float(run.locator(".total").text_content())
            assert shown == pytest.approx(totals["expected_goals"], abs=0.0051)
            expect(run.locator(".goal")).to_have_count(totals["goals"])


def test_the_map_has_each_shot_where_the_ball_was_and_none_that_is_to_come(visit, sqlite_client, inspect):
    # With this seed a shot from a wing follows a turnover, which swaps left and right.
    match = sqlite_client.create(COACH, COACH, ruleset="eleven-a-side", seed="s8")["match"]
    shots = [item for item in sqlite_client.events(match) if item["event"]["type"] == "ShotTaken"]
    watcher = pictures(visit, match)

    def place(shot):
        ball = sqlite_client.view(match, at=shot["seq"] - 1)["state"]["ball"]
        return "from the box" if ball["zone"] == 11 else f"from zone {11 - ball['zone']}, {ball['lane']}"

    for side in SIDES:
        places = [place(shot) for shot in shots if shot["event"]["side"] == side]
        expect(watcher.page.locator(f".shot-map .{side} title")).to_contain_text(places)
    inspect(watcher)

    goal = next(shot for shot in shots if shot["event"]["result"] == "goal")
    for seq, taken, goals in ((goal["seq"] - 1, 0, 0), (goal["seq"], 1, 0), (goal["seq"] + 1, 1, 1)):
        move(watcher, seq)
        expect(watcher.page.locator(".shot-map .mark")).to_have_count(shots.index(goal) + taken)
        expect(watcher.page.locator(".shot-map .goal")).to_have_count(goals)
