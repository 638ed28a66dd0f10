from playwright.sync_api import expect

from tests.web.visitor import scoreline


def test_two_browsers_play_each_other_while_a_third_watches(visit):
    ada = visit().start(seed="a friendly", away_manager="A friend, by link")
    invitation = ada.field("Invitation to the away seat").input_value()
    grace = visit(invitation)
    requested = []
    for player in (ada, grace):
        player.page.on("request", lambda request: requested.append(request.url))
    grace.field("Your name").fill("Grace")
    grace.button("Take the away seat").click()
    watcher = visit(ada.field("Link for spectators").input_value())
    players = {"home": ada, "away": grace}

    expect(grace.page.locator(".contender.away")).to_contain_text("You")
    while (match := ada.match)["waiting_for"]:
        watcher.shows(match["version"])
        assert watcher.page.locator(".prompt, .boost:not(.face-down):not(.attack *)").count() == 0
        player = players[match["waiting_for"][0]]
        player.shows(match["version"])
        player.answer()

    assert match["result"]["reason"] == "full_time"
    for visitor in (ada, grace, watcher):
        visitor.shows(match["version"])
        expect(visitor.score).to_have_text(scoreline(match))
        expect(visitor.page.get_by_role("heading", level=1)).to_have_text("Ada v Grace")

    stubs = [
        p.page.evaluate(f"JSON.parse(localStorage['touchline.match.{match['id']}'])") for p in (ada, grace)
    ]
    secrets = [stubs[0]["token"], stubs[1]["token"], stubs[0]["invites"]["away"]]
    addresses = " ".join([*requested, ada.page.url, grace.page.url, watcher.page.url])
    assert "/commands" in addresses
    assert [secret for secret in secrets if secret in addresses] == []
