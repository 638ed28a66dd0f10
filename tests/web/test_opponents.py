"""Challenges, invitations, pairings and rematches."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.client import ok
from tests.web.visitor import signed_in


@pytest.fixture
def accounts(sqlite_client):
    return sqlite_client.register("Ada"), sqlite_client.register("Grace Hopper")


def test_a_challenge_from_a_profile_is_accepted_and_played_again(visit, sqlite_client, accounts):
    handle = accounts[1]["handle"]
    ada, grace = visit("#/managers", wallet=signed_in(accounts[0])), visit(wallet=signed_in(accounts[1]))
    ada.field("Name or handle").fill("hopp")
    ada.link(f"Grace Hopper @{handle}").click()
    ada.button("Send the challenge").click()
    expect(ada.page.locator(".waiting-room")).to_contain_text(f"The away seat is kept for @{handle}.")

    expect(grace.region("Challenges")).to_contain_text(f"Ada @{accounts[0]['handle']}Five-a-side · Rated")
    grace.button("Accept").click()
    expect(grace.page.locator(".contender.away")).to_contain_text(f"@{handle} Away · You")

    ok(sqlite_client.command(ada.match, accounts[0]["token"], {"type": "resign"}))
    expect(ada.page.locator(".stakes")).to_contain_text("Not rated. It ended before each person had decided")
    ada.button("Play again").click()
    expect(grace.page.locator(".rematch")).to_contain_text("wants to play again")
    grace.button("Play again").click()
    expect(grace.page.locator(".contender.home")).to_contain_text("You")
    expect(ada.page.locator(".contender.home")).to_contain_text("Grace Hopper")
    assert ada.page.url == grace.page.url


def test_unfair_terms_are_told_before_a_challenge_is_accepted(visit, sqlite_client, accounts):
    handle = accounts[1]["handle"]
    ada, grace = (visit(wallet=signed_in(account)) for account in accounts)
    ada.field("Away manager").select_option(label="An account, by handle")
    ada.field("Away handle").fill(handle)
    ada.page.get_by_text("Options", exact=True).click()
    ada.field("Ask always").select_option(label="Off")
    ada.button("Start the match").click()
    expect(grace.region("Challenges")).to_contain_text("Not rated. Its options let each side learn")

    seat = {"manager": handle, "team": "mossgrave"}
    match = sqlite_client.create(away=seat, ruleset="eleven-a-side", token=accounts[0]["token"])["match"]
    expect(grace.region("Challenges")).to_contain_text("Not rated. A side's team or squad was chosen for it")
    joining = visit(f"#/matches/{match['id']}", wallet=signed_in(accounts[1]))
    expect(joining.button("Take the away seat")).to_be_visible()
    expect(joining.page.locator(".stakes")).to_contain_text(match["unrated_because"])


def test_one_challenge_is_declined_and_another_taken_with_ones_own_team(visit, sqlite_client, accounts):
    handle = accounts[1]["handle"]
    ada, grace = (visit(wallet=signed_in(account)) for account in accounts)
    ada.field("Away manager").select_option(label="An account, by handle")
    ada.field("Away handle").fill(f"@{handle}")
    ada.page.get_by_text("Options", exact=True).click()
    ada.field("Time to take the seats").select_option(label="An hour")
    ada.button("Start the match").click()
    expect(grace.region("Challenges")).to_contain_text("It is called off unless it starts by")
    grace.button("Decline").click()
    expect(ada.page.locator(".period")).to_have_text("Called off")
    ada.link("Back to the lobby").click()
    expect(ada.region("Your results").get_by_role("link")).to_have_text(re.compile("–.*Called off$"))

    sqlite_client.create(away={"manager": handle}, ruleset="eleven-a-side")
    grace.button("Choose a team").click()
    grace.field("Your team").select_option(label="Brackwater Town")
    grace.button("Take the away seat").click()
    assert grace.next_decision() == "team_sheet"
    assert grace.match["seats"]["away"]["team"] == "brackwater"


@pytest.mark.parametrize("with_account", [False, True])
def test_a_creator_with_no_seat_invites_again_and_calls_it_off(visit, accounts, with_account):
    host = visit(wallet=signed_in(accounts[0]) if with_account else {})
    host.field("Home manager").select_option(label="A friend, by link")
    host.button("Start the match").click()
    invitation = host.field("Invitation to the home seat")
    lost = invitation.input_value()
    host.page.reload()
    host.button("Make a new invitation").click()
    expect(invitation).not_to_have_value(lost)

    host.excuse("403")
    host.go(lost).button("Take the home seat").click()
    expect(host.notices).to_contain_text("Ask for the whole link again")

    host.button("Call the match off").click()
    host.confirm("Call it off")
    expect(host.page.locator(".period")).to_have_text("Called off")
    assert host.match["result"] == {
        "winner": None,
        "reason": "abandoned",
        "called_off": True,
        "shoot_out": None,
    }


def test_two_seekers_meet_and_a_guest_never_meets_himself(visit):
    first, second = visit(), visit()
    for _ in range(2):
        first.link("Lobby").click()
        first.button("Find an opponent").click()
        expect(first.page.locator(".waiting-room")).to_contain_text("Each decision has 2 minutes.")
    second.button("Find an opponent").click()
    expect(second.page.locator(".contender.away")).to_contain_text("You")
    assert second.page.url == first.page.url
