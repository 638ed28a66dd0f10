"""Finding an opponent, and hearing from them while looking at something else."""

import re
from datetime import UTC, datetime, timedelta

import pytest
from playwright.sync_api import expect

from tests.support.client import ADA, GRACE, auth, ok
from tests.web.visitor import PHONE, signed_in

OPEN = {"open": True}


@pytest.fixture
def grace(sqlite_client):
    return sqlite_client.register("Grace")


def from_now(seconds):
    return (datetime.now(UTC) + timedelta(seconds=seconds)).isoformat()


def elsewhere(visitor):
    """Leaves the match for another screen, and gives the place where news appears."""
    expect(visitor.score).to_be_visible()
    visitor.link("Managers").click()
    return visitor.page.locator("#news")


def test_a_stranger_who_comes_too_late_is_told(visit, sqlite_client):
    created = sqlite_client.create(away=OPEN)
    link = visit().take_seat(created).field("Anyone with this link can take the away seat").input_value()
    ok(sqlite_client.post(f"/v1/matches/{created['match']['id']}/seats/away", json=GRACE))

    late = visit(link)

    expect(late.notices).to_contain_text("Somebody else took the seat first")
    expect(late.page.get_by_text("Both seats are taken, so you are watching.")).to_be_visible()


def test_a_double_tap_declines_one_challenge(visit, sqlite_client, grace):
    first, second = (sqlite_client.create(away={"manager": grace["handle"]})["match"] for _ in range(2))
    phone = visit(wallet=signed_in(grace), viewport=PHONE)
    button = phone.button("Decline").first
    button.scroll_into_view_if_needed()
    box = button.bounding_box()

    for _ in range(2):
        phone.page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        expect(phone.page.locator("body")).not_to_contain_class("busy")

    expect(phone.button("Decline")).to_have_count(1)
    assert [sqlite_client.view(each)["called_off_because"] for each in (first, second)] == ["declined", None]


@pytest.mark.parametrize("way_in", ["sign in or open an account", "Account"])
def test_an_invitation_is_honest_about_rating_and_outlasts_signing_in(
    visit, sqlite_client, grace, inspect, way_in
):
    created = sqlite_client.create(away={"invite": True}, token=sqlite_client.register("Ada")["token"])
    friend = visit(f"#/matches/{created['match']['id']}?side=away&invite={created['invites']['away']}")
    stakes = friend.page.locator(".stakes")
    expect(stakes).to_have_text("Not rated if you play as a guest")

    if way_in == "Account":
        friend.link(way_in).click()
        friend.sign_in(grace["token"])
    else:
        inspect(friend)
        friend.link(way_in).click()
        friend.page.get_by_role("form", name="Open an account").get_by_label("Your name").fill("Joan")
        friend.button("Open it").click()
        friend.save_recovery_key()

    expect(stakes).to_have_text("Rated")
    friend.button("Take the away seat").click()
    expect(friend.page.locator(".contender.away")).to_contain_text("You")


def test_a_challenge_and_its_answer_reach_any_screen_and_the_title(visit, sqlite_client, grace, inspect):
    challenged = visit("#/competitions", wallet=signed_in(grace))
    seat = {"manager": grace["handle"]}
    created = sqlite_client.create(away=seat, starts_by=from_now(3600))
    news = elsewhere(visit().take_seat(created))

    expect(challenged.page.locator("#news")).to_contain_text(
        re.compile(r"Ada guest challenges you.*Answer by .*\d")
    )
    expect(challenged.page).to_have_title(re.compile(r"^\(1\) Challenged, until .*\d.* · Competitions"))
    inspect(challenged)
    challenged.link("Answer").click()
    challenged.button("Decline").click()
    challenged.confirm("Decline")

    expect(news).to_contain_text(f"@{grace['handle']} declined the challenge.")
    news.get_by_role("button", name="Dismiss").click()
    expect(news).to_be_empty()


def test_an_offer_that_ran_out_is_not_called_declined(visit, sqlite_client, grace):
    ada = visit().take_seat(sqlite_client.create(away={"manager": grace["handle"]}, starts_by=from_now(2)))

    expect(ada.page.locator(".waiting-room")).to_contain_text("It expired before both seats were taken.")


def test_a_timed_start_and_a_guests_rematch_are_announced(visit, sqlite_client, grace):
    created = sqlite_client.create(ADA, OPEN, ruleset="eleven-a-side", clock={"seconds": 3600})
    path = f"/v1/matches/{created['match']['id']}"
    ada, at_her_desk = visit().take_seat(created), visit("#/account", wallet=signed_in(grace))
    news = elsewhere(ada)

    ok(sqlite_client.post(f"{path}/seats/away", json=GRACE, headers=auth(grace["token"])))

    for visitor in (ada, at_her_desk):
        expect(visitor.page.locator("#news")).to_contain_text(re.compile(r"has started. Decide by .*\d"))
        expect(visitor.page).to_have_title(re.compile(r"^\(1\) Your turn, by "))
    ada.link("Go to it").click()
    expect(ada.prompt).to_be_visible()
    ok(sqlite_client.command(created["match"], grace["token"], {"type": "resign"}))
    expect(ada.button("Play again")).to_be_visible()
    elsewhere(ada)
    ok(sqlite_client.post(f"{path}/rematch", json={}, headers=auth(grace["token"])))
    expect(news).to_contain_text("wants to play again")


def test_seekers_on_different_clocks_see_each_other_even_if_a_device_is_slow(
    visit, start_sqlite_server, inspect
):
    server = start_sqlite_server()
    slow, other = visit(server=server), visit(server=server)
    slow.page.clock.set_system_time(datetime.now(UTC) - timedelta(hours=3))
    slow.page.reload()
    slow.button("Find an opponent").click()
    expect(other.region("Waiting now")).to_contain_text("Five-a-side · 2 minutes a decision")
    inspect(other)

    other.field("Clock").select_option(label="30 seconds")
    other.button("Find an opponent").click()
    expect(other.page.locator(".waiting-room")).to_contain_text("2 minutes a decision")
    other.button("Play them").click()
    other.confirm("Go to theirs")
    other.button("Take the away seat").click()

    expect(slow.page.get_by_role("timer")).to_have_text(re.compile(r"^[12]:\d\d left"))
    assert ok(server.client.get("/v1/matches", params={"open": True}))["items"] == []


def test_a_locked_server_says_so_at_once_and_pairs_a_joiner_without_its_key(
    visit, start_sqlite_server, inspect
):
    server = start_sqlite_server("--host-key", "the key to the ground")
    member, stranger = visit(server=server), visit(server=server)
    member.button("Enter the host key").click()
    member.field("Host key").fill("a guess")
    member.confirm("Unlock")
    expect(member.page.get_by_role("dialog")).to_contain_text("That key was not accepted")
    inspect(member)
    member.field("Host key").fill("the key to the ground")
    member.confirm("Unlock")
    expect(member.region("Host key")).to_have_count(0)
    member.button("Find an opponent").click()
    expect(member.score).to_be_visible()

    expect(stranger.region("Host key")).to_contain_text("This server is locked.")
    stranger.button("Find an opponent").click()

    expect(stranger.page.locator(".contender.away")).to_contain_text("You")
