import re

from playwright.sync_api import expect

from tests.support.client import ADA, GALEANO, GRACE, ok
from tests.web.visitor import holding, signed_in

MARKUP = "<img src=x onerror=alert(1)>"


def test_the_lobby_lists_open_live_and_finished_matches(visit, start_sqlite_server):
    server = start_sqlite_server()
    waiting = server.client.create(GRACE, {"open": True})["match"]
    server.client.create({"name": "Private"}, {"invite": True})
    server.client.create(ADA, GALEANO)
    server.client.create({"name": "Hidden"}, GALEANO, visibility="unlisted")
    score = server.client.create({"ai": "random"}, GALEANO)["match"]["score"]
    server.client.create(ADA | {"team": "fennick"}, {"ai": "coach"}, ruleset="eleven-a-side")
    joan = visit(server=server)

    def listed(title):
        return joan.page.get_by_role("region", name=title).get_by_role("link")

    expect(listed("Open")).to_have_text([re.compile("Grace.*Open seat.*Join")])
    expect(listed("Live")).to_have_text(
        [re.compile(r"Fennick Ada guest0–0Coach AI"), re.compile("Ada guest0–0Lorenzo Galeano AI.*Watch")]
    )
    expect(listed("Finished")).to_have_text([re.compile(f"Random AI{score['home']}–{score['away']}Lorenzo")])
    expect(joan.page.get_by_role("rowheader", name="Lorenzo Galeano")).to_be_visible()

    listed("Open").click()
    joan.page.locator(".waiting-room").get_by_label("Your name").fill("Joan")
    joan.button("Take the away seat").click()
    expect(joan.page.locator(".contender.away")).to_contain_text("Joanguest Away · You")
    assert server.client.view(waiting)["seats"]["away"]["name"] == "Joan"


def test_the_form_sets_every_term_of_a_match(visit):
    ada = visit()
    ada.page.get_by_role("radio", name="Eleven-a-side").check()
    ada.field("Home manager").select_option(label="Random (AI)")
    ada.field("Away manager").select_option(label="Me")
    ada.field("Away team").select_option(label="Brackwater Town")
    ada.field("Home team").select_option("fennick")
    ada.page.get_by_text("Options", exact=True).click()
    ada.page.get_by_role("switch", name="Neutral venue").check()
    ada.page.get_by_role("switch", name="Unlisted").check()
    ada.field("Substitutes").fill("3")
    ada.field("Pack").select_option("calibrated")
    ada.field("Time for each decision").select_option(label="A day")
    ada.field("Tiebreak").select_option(label="Extra time")
    ada.page.get_by_label("a stand-in keeps").select_option(label="After 2 timeouts in a row")
    ada.button("Start the match").click()

    expect(ada.page.get_by_role("timer")).to_have_text("23 h left")
    [created] = ada.events("MatchCreated")
    assert [(seat["ai"], seat["team"]) for seat in created["seats"].values()] == [
        ("random", "fennick"),
        (None, "brackwater"),
    ]
    assert ada.match["options"] == {"neutral_venue": True, "substitutes": 3, "tiebreak": "extra_time"}
    assert (created["pack_name"], created["visibility"]) == ("calibrated", "unlisted")
    assert (created["clock"]["seconds"], created["clock"]["hand_over_after"]) == (86_400, 2)


def test_an_account_appears_in_the_standings_and_its_name_is_never_markup(visit):
    player = visit()
    player.open_account(MARKUP)
    player.link("Lobby").click()
    expect(player.page.get_by_text(f"You play as {MARKUP} @img-src")).to_be_visible()

    player.button("Play Lorenzo Galeano").click()
    expect(player.page.locator(".contender.home .name")).to_have_text(MARKUP)
    expect(player.page.locator(".commentary")).to_contain_text(f"{MARKUP} against Lorenzo Galeano.")
    expect(player.page.locator("main img")).to_have_count(0)
    player.answer()
    player.button("Resign").click()
    player.confirm("Resign")
    expect(player.page.locator(".period")).to_have_text("A win for Lorenzo Galeano, by resignation")

    player.page.get_by_role("link", name="Lobby").click()
    expect(player.page.get_by_role("rowheader", name=MARKUP)).to_have_text(re.compile("@img-src.* You"))
    expect(player.page.get_by_role("region", name="Finished")).to_contain_text(MARKUP)
    expect(player.page.locator("main img")).to_have_count(0)


def test_no_typed_name_gets_the_badge_of_an_account_or_an_ai(visit, sqlite_client):
    real = sqlite_client.register("Hedy")
    names = [f"Hedy @{real['handle']}", "Lorenzo Galeano AI"]
    impostors = sqlite_client.create(*({"name": name} for name in names))["match"]
    genuine = sqlite_client.create({"name": "Hedy"}, token=real["token"])["match"]

    watcher = visit(f"#/matches/{impostors['id']}")
    expect(watcher.page.locator(".scoreboard .badge")).to_have_text(["guest", "guest"])
    expect(watcher.page.locator(".stakes")).to_have_text("Not rated. A seat belongs to no account.")
    watcher.go(f"#/matches/{genuine['id']}")
    expect(watcher.page.locator(".scoreboard .badge")).to_have_text([f"@{real['handle']}", "AI"])
    expect(watcher.page.locator(".stakes")).to_have_text("Rated")


def test_a_guests_match_is_listed_however_many_came_after_it(visit, sqlite_client):
    old = sqlite_client.create({"name": "Old"}, visibility="unlisted")
    newer = [sqlite_client.create() for _ in range(21)]
    for each in newer:
        ok(sqlite_client.command(each["match"], each["tokens"]["home"], {"type": "resign"}))

    ada = visit(wallet=holding(old, *newer))

    expect(ada.region("Waiting for you").get_by_role("link")).to_have_text(
        [re.compile("Old.*Unlisted.*Your turn")]
    )
    results = ada.region("Your results")
    expect(results.get_by_role("link").first).to_have_text(re.compile("Ada guestL–W.*Home resigned at 0–0"))
    for shown in (20, 21):
        results.get_by_role("button", name="Show more").click()
        expect(results.get_by_role("link")).to_have_count(shown)


def test_the_standings_come_in_pages_that_all_have_ones_own_row(visit, start_sqlite_server):
    server = start_sqlite_server()
    accounts = [server.client.register(f"Loser {number}") for number in range(11)]
    for account in accounts:
        match = server.client.create(token=account["token"])["match"]
        server.client.act(match, account["token"])
        ok(server.client.command(match, account["token"], {"type": "resign"}))

    # Galeano was at his weakest when the first of them lost to him, so that one lost the most.
    table = visit(server=server, wallet=signed_in(accounts[0])).region("Five-a-side standings")

    ranks = table.locator("tbody td:first-child")
    expect(ranks).to_have_text([*map(str, range(1, 11)), "12"])
    expect(table.get_by_role("rowheader").last).to_have_text("Loser 0 @loser-0 You")
    table.get_by_role("button", name="Next").click()
    expect(ranks).to_have_text(["11", "12"])
    table.get_by_role("button", name="Previous").click()
    expect(table.get_by_role("rowheader").first).to_have_text("Lorenzo Galeano AI")


def test_a_locked_server_asks_for_its_host_key_until_it_is_right(visit, start_sqlite_server):
    ada = visit(server=start_sqlite_server("--host-key", "the key to the ground"))
    ada.excuse("401")
    ada.button("Play Lorenzo Galeano").click()
    ada.field("Host key").fill("a guess")
    ada.confirm("Unlock")
    expect(ada.page.get_by_role("dialog")).to_contain_text("That key was not accepted")
    ada.field("Host key").fill("the key to the ground")
    ada.confirm("Unlock")
    assert ada.next_decision() == "draft_player"
