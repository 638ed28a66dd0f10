import re

import pytest
from playwright.sync_api import expect

from tests.support.client import GALEANO, auth, ok
from tests.support.server import eventually
from tests.web.visitor import PHONE, scoreline, signed_in

MARKUP = "<img src=x> & <b>Co"


class Contest:
    """A competition that is made through the API, by an organiser who plays in it."""

    def __init__(self, client, entrants, name="Ada", **terms):
        self.client, self.organiser = client, client.register(name)
        entrants = [{"manager": self.organiser["id"]}, *entrants]
        body = {"name": name, "ruleset": "five-a-side", "format": "league", "entrants": entrants} | terms
        id = ok(client.post("/v1/competitions", json=body, headers=auth(self.organiser["token"])))["id"]
        self.path, self.address = f"/v1/competitions/{id}", f"#/competitions/{id}"
        self.send("enter")

    def send(self, type, **fields):
        headers = auth(self.organiser["token"])
        ok(self.client.post(f"{self.path}/commands", json={"type": type, **fields}, headers=headers))
        return self

    def items(self, part, **query):
        return ok(self.client.get(f"{self.path}/{part}", params=query))["items"]

    def view(self):
        return ok(self.client.get(self.path, headers=auth(self.organiser["token"])))

    def next_fixture(self, after=None):
        """The organiser's, once it has its match."""

        def ready():
            fixture = self.view()["next_fixture"]
            return fixture["match"] and fixture["id"] != (after and after["id"]) and fixture

        return eventually(ready)

    def hand_over(self, fixture):
        ok(self.client.command({"id": fixture["match"]}, self.organiser["token"], {"type": "delegate"}))


def play_each_other(players):
    """Gives the kinds of decision that were answered."""
    answered = set()
    while (match := players["home"].match)["waiting_for"]:
        player = players[match["waiting_for"][0]]
        player.shows(match["version"])
        answered.add(player.next_decision())
        player.answer()
    return answered


def test_two_people_and_two_ais_finish_a_cup_that_includes_a_shoot_out(visit, inspect):
    ada = visit("#/competitions")
    ada.field("Your name").fill("Ada")
    ada.field("Its name").fill("Friday Cup")
    ada.page.get_by_role("radio", name="Cup Lose").check()
    ada.field("Places open to anyone").fill("1")
    ada.field("AI entrants").fill("2")
    ada.page.get_by_text("Options", exact=True).click()
    ada.field("Seed, for a repeatable draw and dice").fill("cup 72")
    ada.button("Create it").click()
    grace = visit(ada.field("Link to enter").input_value(), viewport=PHONE)
    grace.field("Your name").fill("Grace")
    grace.button("Enter").click()
    expect(ada.region("Entrants")).to_contain_text("Grace @grace")
    ada.button("Start").click()

    for player in (ada, grace):
        expect(player.region("Your next fixture")).to_contain_text(re.compile("Semi-finals.*Play it by"))
        player.link("Play your match").click()
        player.button("Play it out for me").click()
        player.confirm("Play it out")
        player.link("Back to the competition").click()
    for player in (ada, grace):
        expect(player.region("Your next fixture")).to_contain_text("Final")
        player.link("Play your match").click()
        expect(player.score).to_be_visible()
    grace.page.reload()
    answered = play_each_other({"home": ada, "away": grace})

    final = ada.match
    goals, kicks = final["score"], final["result"]["shoot_out"]
    assert "kicking_order" in answered
    assert "touchline.match." not in ada.kept() + grace.kept()
    for player in (ada, grace):
        player.link("Friday Cup").click()
        winner = final["seats"][final["result"]["winner"]]["name"]
        expect(player.page.locator(".progress")).to_contain_text(f"Won by {winner}")
        expect(player.page.locator(".tie").last.locator("b")).to_contain_text(
            [f"{goals[side]} ({kicks[side]})" for side in ("home", "away")]
        )
    inspect(grace)


@pytest.mark.parametrize(("offer", "field"), [("Play a season", 12), ("Play a cup", 6)])
def test_one_click_starts_a_newcomer_against_the_ais(visit, offer, field):
    newcomer = visit("#/competitions")

    newcomer.button(offer).click()

    expect(newcomer.region("Entrants")).to_contain_text(f"Entrants ({field})")
    expect(newcomer.button("Make a recovery key")).to_be_visible()
    expect(newcomer.link("Play your match")).to_be_visible()
    newcomer.link("Lobby").click()
    newcomer.region("Waiting for you").get_by_role("link").click()
    expect(newcomer.prompt).to_be_visible()


def test_a_league_is_followed_live_with_form_tie_breaks_scorers_and_bans(visit, sqlite_client, inspect):
    coaches = [{"ai": "coach", "name": name} for name in (MARKUP, "W" * 80, "Third")]
    league = Contest(sqlite_client, coaches, ruleset="eleven-a-side", seed="league 8", legs=2).send("start")
    ada = visit(league.address, wallet=signed_in(league.organiser))
    expect(ada.page.locator(".progress")).to_have_text("Round 1 of 6")

    first = league.next_fixture()
    league.hand_over(first)
    second = league.next_fixture(after=first)
    eventually(lambda: sum(row["played"] for row in league.items("table")) == 6)

    (ban,) = second["suspended"]["home" if second["home"] == "e1" else "away"]
    expect(ada.region("Your next fixture")).to_contain_text(f"{ban['name']} (banned)")
    rows = league.items("table")
    expect(ada.page.locator(".league .form")).to_have_text([row["form"] for row in rows])
    expect(ada.page.locator(".league .manager bdi")).to_have_text([row["name"] for row in rows])
    expect(ada.page.locator(".league strong")).to_have_text([str(row["points"]) for row in rows])
    (level,) = (row for row in rows if row["separated_by"] == "goal_difference")
    expect(ada.page.locator(".league tr", has_text="Ahead on goal difference")).to_contain_text(level["name"])
    for title in ("Scorers", "Discipline"):
        expect(ada.region(title).locator("tbody tr").first).to_contain_text(
            league.items(title.lower())[0]["name"]
        )
    inspect(ada)

    ada.button("Previous round").click()
    scores = ["{home}–{away}".format(**fixture["score"]) for fixture in league.items("fixtures", round=1)]
    expect(ada.page.locator(".result")).to_have_text(scores)
    ada.page.reload()
    expect(ada.page.locator(".result")).to_have_text(scores)


def test_a_goal_shows_in_the_fixtures_and_the_bracket_while_its_match_goes_on(visit, sqlite_client, inspect):
    cup = Contest(sqlite_client, [GALEANO], format="cup", seed="live").send("start")
    match, token = {"id": cup.next_fixture()["match"]}, cup.organiser["token"]
    watcher = visit(cup.address)
    expect(watcher.page.locator(".result.live")).to_have_text("0–0")

    match = sqlite_client.view(match, token)
    while not any(match["score"].values()):
        match = ok(sqlite_client.command(match, token, match["decision"]["actions"][0]))["match"]

    expect(watcher.page.locator(".result.live")).to_have_text(scoreline(match))
    expect(watcher.page.locator(".tie.live b")).to_have_text(scoreline(match).split("–"))
    inspect(watcher)


def test_the_organiser_awards_replays_removes_and_cancels(visit, sqlite_client, inspect):
    rivals = [{"ai": "galeano", "name": name} for name in ("Reds", "Blues", "Greens")]
    cup = Contest(sqlite_client, rivals, format="cup", clock={"seconds": 3600, "on_timeout": "forfeit"})
    cup.send("start")
    tie = cup.next_fixture()
    ada, watcher = visit(cup.address, wallet=signed_in(cup.organiser)), visit(cup.address)
    expect(ada.region("Your next fixture")).to_contain_text("has 1 hour. Whoever takes longer forfeits.")
    own = ada.region("Fixtures").locator("li", has_text="@ada")
    ada.page.get_by_role("switch", name="Correct results").check()

    watcher.go(f"#/matches/{tie['match']}")
    expect(watcher.region("Competition")).to_have_text("Round 1 of Ada.")
    own.get_by_role("button", name="Order a replay").click()
    ada.field("Reason, which everybody can read").fill("Power cut")
    ada.confirm("Replay it")
    why = "This match no longer counts in Ada. The organiser ordered a replay."
    expect(watcher.region("Competition")).to_contain_text(why)
    expect(watcher.link("Go to the new match")).to_be_visible()
    watcher.go(cup.address)
    expect(watcher.region("Fixtures")).to_contain_text("Replay ordered: Power cut")
    assert cup.next_fixture()["match"] != tie["match"]
    expect(watcher.page.get_by_role("switch")).to_have_count(0)

    ada.excuse("422")
    own.get_by_role("button", name="Award").click()
    ada.page.get_by_role("spinbutton").first.fill("0")
    ada.field("Reason, which everybody can read").fill(MARKUP)
    ada.confirm("Award it")
    expect(ada.page.get_by_role("alert")).to_contain_text("A tie must have a winner")
    inspect(ada)
    ada.field("Goals for Ada").fill("2")
    ada.confirm("Award it")
    expect(ada.region("Your next fixture")).to_contain_text("Final")
    watcher.page.get_by_label("Round", exact=True).select_option("1")
    expect(watcher.region("Fixtures")).to_contain_text(f"Awarded: {MARKUP}")
    ada.button("Previous round").click()
    expect(own).to_contain_text("Awarded")
    expect(ada.page.locator(".corrections")).to_have_count(2)  # nobody has decided anything in the final

    loser = next(each for each in cup.view()["entrants"] if each["id"] in {tie["home"], tie["away"]} - {"e1"})
    ada.page.get_by_text("Entrants (4)").click()
    ada.button(f"Remove {loser['name']}").click()
    ada.confirm("Remove")
    expect(ada.region("Entrants").locator("li", has_text=loser["name"])).to_contain_text("Withdrawn")
    ada.button("Cancel the competition").click()
    ada.confirm("End it")
    expect(watcher.page.locator(".progress")).to_have_text("Cancelled")


def test_an_award_and_a_bye_are_plain_and_the_match_stops_waiting(visit, sqlite_client, inspect):
    rivals = [GALEANO | {"name": name} for name in ("Reds", "Blues", "Greens", "Whites")]
    cup = Contest(sqlite_client, rivals, format="cup", seed="byes").send("start")
    tie = cup.next_fixture()
    ada = visit(wallet=signed_in(cup.organiser), viewport=PHONE)
    row = ada.region("Waiting for you").locator(f"a[href$='{tie['match']}']")
    expect(row).to_contain_text("Your turn")

    cup.send("award", fixture=tie["id"], score={"home": 3, "away": 0}, reason="Nobody came")

    expect(row).to_have_count(0)
    ada.go(f"#/matches/{tie['match']}")
    expect(ada.region("Competition")).to_contain_text("no longer counts")
    ada.go(f"{cup.address}?round=1")
    playing = {fixture[side] for fixture in cup.items("fixtures", round=1) for side in ("home", "away")}
    resting = {each["name"] for each in cup.view()["entrants"] if each["id"] not in playing}
    byes = ada.page.locator("p", has_text="Bye: ").locator("bdi")
    expect(byes).to_have_count(3)
    assert set(byes.all_inner_texts()) == resting
    mark = ada.region("Bracket").locator("abbr")
    expect(mark).to_have_text("awarded")
    assert mark.bounding_box()["height"] < 20
    expect(ada.region("Bracket").locator(".on-paper")).to_contain_text(["3", "0"])
    inspect(ada)


def test_one_who_withdraws_is_told_marked_and_kept_below_the_line(visit, sqlite_client, inspect):
    groups = Contest(sqlite_client, [GALEANO] * 7, format="groups", seed="leavers").send("start")
    groups.next_fixture()
    ada = visit(groups.address, wallet=signed_in(groups.organiser))
    expect(ada.region("Your next fixture")).to_be_visible()

    groups.send("withdraw")

    expect(ada.page.get_by_text("You are no longer in this competition.")).to_be_visible()
    expect(ada.region("Your next fixture")).to_have_count(0)
    rows = ada.page.locator("table.league", has_text="@ada").locator("tbody tr")
    expect(rows.last).to_contain_text(re.compile("@ada.*Withdrawn"))
    expect(rows.nth(1)).to_contain_class("cut")
    ada.go(f"{groups.address}?round=1").page.get_by_role("switch", name="Correct results").check()
    own = ada.region("Fixtures").locator("li", has_text="@ada")
    expect(own.locator(".result.on-paper")).to_be_visible()
    expect(own.get_by_role("button", name="Order a replay")).to_have_count(0)
    inspect(ada)


def test_an_invited_account_finds_its_place_signs_in_enters_and_withdraws(visit, sqlite_client, inspect):
    account = sqlite_client.register("Mary")
    invited = [{"manager": account["id"]}, GALEANO]
    contest = Contest(sqlite_client, invited, name="W" * 80, format="groups", visibility="unlisted")
    mary = visit(contest.address)

    mary.link("sign in").click()
    mary.sign_in(account["token"])
    expect(mary.button("Decline")).to_be_visible()
    inspect(mary)
    mary.link("Competitions").click()
    expect(mary.region("Your competitions")).to_contain_text("You are invited")
    expect(mary.region("Public competitions")).not_to_contain_text("W" * 80)
    inspect(mary)
    mary.region("Your competitions").get_by_role("link").click()
    mary.button("Enter").click()
    mary.button("Withdraw").click()
    assert [each["status"] for each in contest.view()["entrants"]] == ["entered"] * 3
    mary.confirm("Withdraw")
    expect(mary.region("Entrants")).not_to_contain_text("Mary")


def test_a_form_that_is_refused_says_why_and_keeps_what_was_typed(visit, sqlite_client):
    ada = visit("#/competitions")
    ada.excuse("404")
    ada.excuse("422")
    ada.field("Its name").fill("Winter League")
    twin = sqlite_client.register("Twin")["handle"]

    for handles, ais, cause in (
        ("@nobody-here", "30", "No account has the handle @nobody-here."),
        ("", "30", "32 entrants at most"),
        (f"{twin} @{twin}", "1", "Twin is named twice."),
    ):
        ada.field("AI entrants").fill(ais)
        ada.field("Places kept for accounts, by handle").fill(handles)
        ada.button("Create it").click()
        expect(ada.notices).to_contain_text(cause)

    ada.field("Places kept for accounts, by handle").fill("")
    ada.button("Create it").click()
    expect(ada.page.get_by_role("heading", level=1)).to_have_text("Winter League")


def test_the_form_sets_any_order_of_tie_breaks_a_pack_and_the_games_options(visit, sqlite_client, inspect):
    ada = visit("#/competitions")
    ada.field("Its name").fill("Winter League")
    ada.field("Game").select_option(label="Eleven-a-side")
    ada.page.get_by_role("radio", name="Groups and a cup").check()
    for fold in ("Options", "Match rules"):
        ada.page.get_by_text(fold, exact=True).click()
    for label, choice in (
        ("First tie-break", "Fair play"),
        ("Second tie-break", "Head-to-head results"),
        ("Fourth tie-break", "Lots"),
        ("Pack", "Calibrated"),
        ("Tiebreak", "Penalties"),
    ):
        ada.field(label).select_option(label=choice)
    ada.field("Substitutes").fill("3")
    inspect(ada)
    ada.button("Create it").click()

    expect(ada.page.get_by_text("Pack: calibrated. Substitutes: 3.")).to_be_visible()
    terms = ok(sqlite_client.get("/v1" + ada.page.url.partition("#")[2]))
    assert terms["tiebreaks"] == ["fair_play", "head_to_head", "goal_difference"]
    assert terms["options"] == {"neutral_venue": False, "substitutes": 3, "tiebreak": "penalties"}
