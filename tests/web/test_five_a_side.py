import re
from datetime import datetime, timedelta

from playwright.sync_api import expect

from tests.web.visitor import scoreline


def drafted(visit, client, seed, kind, **options):
    """Ada at the page, facing her first decision of this kind."""
    created = client.create(seed=seed)
    client.play_until(created["match"], created["tokens"]["home"], kind)
    return visit(**options).take_seat(created)


def answer_with_time_stopped(ada):
    """The server's news has come when this returns, but the page cannot unfold it."""
    ada.stop_time()
    ada.page.locator(".prompt .action").click()
    expect(ada.page.locator("body:not(.busy) .pace [aria-disabled=false]")).to_be_visible()


def earnings(locator):
    return [int(number) for number in re.findall(r"\d+", locator.locator(".earnings").inner_text())]


def test_one_click_starts_a_match_that_clicking_finishes(visit):
    guest = visit()
    guest.button("Play Lorenzo Galeano").click()

    answered = guest.play_until()

    match = guest.match
    assert answered[:7] == [*["draft_player"] * 5, "choose_tactic", "select_lineup"]
    assert (match["status"], match["seats"]["away"]["ai"]) == ("finished", "galeano")
    expect(guest.score).to_have_text(scoreline(match))


def test_a_card_shows_its_player_and_drafts_him(visit, sqlite_client):
    ada = drafted(visit, sqlite_client, "cards", "draft_player")
    player = [player for player in ada.match["state"]["pool"] if not player["keeper"]][-1]
    card = ada.prompt.get_by_role("button", name=player["name"])

    expect(card).to_contain_text("Skill{skill}Tackling{tackling}Shooting{shooting}".format(**player))
    expect(card).to_contain_text(f"Salary {player['salary']}")
    expect(card.get_by_role("img")).to_have_count(len(player["tactics"]))
    card.click()
    expect(ada.page.locator(".squad.home")).to_contain_text(player["name"])


def test_each_tactic_promises_what_the_server_does(visit, sqlite_client):
    created = sqlite_client.create(seed="tactics")
    view = sqlite_client.play_until(created["match"], created["tokens"]["home"], "choose_tactic")
    ada = visit().take_seat(created)

    for index, action in enumerate(view["decision"]["actions"]):
        promised = [int(number) for number in re.findall(r"\d+", action["hint"]["label"])]
        assert earnings(ada.prompt.locator(".tactic").nth(index)) == promised


def test_a_changed_line_up_is_the_one_that_plays_and_earns_what_was_shown(visit, sqlite_client):
    ada = drafted(visit, sqlite_client, "line-up", "select_lineup")
    striker, defender = ada.prompt.get_by_label("Striker"), ada.prompt.get_by_label("Defender")
    up_front, at_the_back = striker.input_value(), defender.input_value()

    striker.select_option(at_the_back)
    expect(defender).to_have_value(up_front)
    shown = earnings(ada.prompt)
    ada.answer()

    lineup = ada.events("LineUpsRevealed")[0]["lineups"]["home"]
    earned = next(event for event in ada.events("BonusesEarned") if event["side"] == "home")
    assert (lineup["S"], lineup["D"]) == (at_the_back, up_front)
    assert shown == [earned["specialists"], earned["attacks"], earned["boosts"]]


def test_a_boost_that_cannot_help_comes_last_and_says_so(visit, sqlite_client):
    created = sqlite_client.create(seed="f0")
    view = created["match"]
    while not view["decision"]["actions"][0]["hint"].get("futile"):
        view = sqlite_client.act(view, created["tokens"]["home"], -1)

    ada = visit().take_seat(created)

    expect(ada.prompt.locator(".option")).to_contain_text(["Play no boost", "No roll of your d12 would win"])


def test_an_attack_shows_the_sums_that_decided_it(visit, sqlite_client):
    match = sqlite_client.create({"ai": "galeano"}, seed="sums")["match"]
    boosted = next(
        envelope
        for envelope in sqlite_client.events(match)
        if envelope["event"]["type"] == "HeadToHeadRolled" and envelope["event"]["attack"]["boost"]
    )
    attack, defence = boosted["event"]["attack"], boosted["event"]["defence"]

    watcher = visit(f"#/matches/{match['id']}?at={boosted['seq']}")

    def written(effort):
        terms = [effort["rating"], *filter(None, [effort["boost"]]), effort["die"]]
        return f"{' + '.join(map(str, terms))} = {sum(terms)}"

    sums = watcher.page.locator(".head-to-head").last.locator(".terms")
    expect(sums).to_have_text([written(attack), written(defence)])


def test_play_unfolds_a_line_at_a_time_until_it_is_skipped(visit, sqlite_client):
    ada = drafted(visit, sqlite_client, "pace", "select_lineup", pace="1")
    before = ada.match
    answer_with_time_stopped(ada)
    lines = sqlite_client.get(f"/v1/matches/{before['id']}/commentary?after={before['version']}").json()

    ada.page.clock.run_for(1)
    ada.shows(lines["items"][0]["seq"])
    ada.page.clock.run_for(1000)
    ada.shows(lines["items"][1]["seq"])
    expect(ada.prompt).to_have_count(0)

    ada.button("Skip").click()
    ada.shows(ada.match["version"])
    expect(ada.prompt).to_be_visible()


def test_unfolding_gives_way_when_the_next_decision_is_nearly_due(visit, sqlite_client):
    created = sqlite_client.create(seed="pace", clock={"seconds": 3600})
    sqlite_client.play_until(created["match"], created["tokens"]["home"], "select_lineup")
    ada = visit(pace="1").take_seat(created)
    answer_with_time_stopped(ada)
    view = sqlite_client.view(created["match"], created["tokens"]["home"])

    ada.page.clock.set_system_time(
        datetime.fromisoformat(view["decision"]["deadline"]) - timedelta(seconds=15)
    )

    ada.shows(view["version"])
    expect(ada.page.get_by_role("timer")).to_have_text(re.compile("0:1[45] left"))


def test_the_keyboard_alone_gets_from_one_decision_to_the_next(visit):
    guest = visit()
    guest.field("Your name").press("Enter")
    for _ in range(6):
        guest.next_decision()
        expect(guest.prompt).to_be_focused()
        decision = guest.prompt.get_attribute("data-decision")
        guest.page.keyboard.press("Tab")
        guest.page.keyboard.press("Enter")
        expect(guest.prompt).not_to_have_attribute("data-decision", decision)
    assert guest.next_decision() == "select_lineup"
