from playwright.sync_api import expect


def picks(visitor):
    return sum(event["side"] == "home" for event in visitor.events("PlayerDrafted"))


def test_neither_a_reload_nor_a_restart_loses_anything(visit, start_sqlite_server):
    server = start_sqlite_server()
    ada = visit(server=server).start()
    ada.answer()
    ada.page.get_by_role("link", name="Lobby").click()
    ada.page.reload()
    ada.page.get_by_role("link", name="Your turn").click()
    ada.answer()

    ada.excuse("net::ERR_")
    ada.next_decision()
    server.kill()
    expect(ada.notices).to_contain_text("The connection is lost")
    ada.prompt.locator(".action").first.click()
    server.start()

    expect(ada.page.locator(".squad.home .card")).to_have_count(6)
    expect(ada.notices).to_be_empty()
    assert picks(ada) == 3


def test_a_command_whose_reply_was_lost_is_repeated_and_counts_once(visit):
    ada = visit().start()
    ada.excuse("net::ERR_")

    def lose_the_reply(route):
        route.fetch()
        route.abort()

    ada.page.route("**/commands", lose_the_reply, times=1)
    with ada.page.expect_response("**/commands") as repeated:
        ada.answer()

    assert repeated.value.status == 200
    assert picks(ada) == 1


def test_a_match_that_does_not_exist_is_explained(visit):
    lost = visit()
    lost.excuse("404")
    lost.go("#/matches/nowhere")
    detail = lost.server.client.get("/v1/matches/nowhere").json()["detail"]
    expect(lost.page.get_by_role("alert")).to_have_text(detail)


def test_a_replaced_token_leaves_a_spectator_who_is_told_why(visit, sqlite_client):
    created = sqlite_client.create()
    replacing = {"Authorization": f"Bearer {created['tokens']['home']}"}
    sqlite_client.post(f"/v1/matches/{created['match']['id']}/seats/home/token", headers=replacing)
    ada = visit()
    ada.excuse("401")

    ada.take_seat(created)

    expect(ada.notices).to_contain_text("you can only watch")
    expect(ada.page.get_by_text("Waiting for Ada")).to_be_visible()


def test_one_who_is_beaten_to_a_seat_is_told(visit, sqlite_client):
    match = sqlite_client.create(away={"open": True})["match"]
    late = visit(f"#/matches/{match['id']}")
    expect(late.button("Take the away seat")).to_be_visible()
    sqlite_client.post(f"/v1/matches/{match['id']}/seats/away", json={"name": "Grace"})
    expect(late.notices).to_contain_text("Somebody else took the seat first")


def test_a_dialog_closes_with_its_screen(visit):
    ada = visit().start()
    ada.button("Resign").click()
    expect(ada.page.get_by_role("dialog")).to_be_visible()
    ada.page.go_back()
    expect(ada.page.get_by_role("dialog")).to_have_count(0)


def test_a_match_made_with_entropy_asks_for_a_shake_of_the_dice(visit, sqlite_client):
    ada = visit().take_seat(sqlite_client.create(entropy=True))
    assert ada.play_until("draft_player") == ["add_entropy"]
    assert len(ada.events("EntropyAdded")[0]["entropy"]) == 32
