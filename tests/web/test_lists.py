"""What lists lead with, what they leave out, and the way to them."""

import re

from playwright.sync_api import expect

from tests.support.client import auth, ok
from tests.support.competitions import COACH, START, founding
from tests.web.visitor import PHONE


def test_an_eleven_a_side_table_leads_with_the_club(visit, sqlite_client, inspect):
    organiser = sqlite_client.register("Olive")
    entrants = [COACH | {"team": team} for team in ("brackwater", "fennick")]
    id = ok(founding(sqlite_client, organiser, entrants, ruleset="eleven-a-side"))["id"]
    ok(sqlite_client.post(f"/v1/competitions/{id}/commands", json=START, headers=auth(organiser["token"])))

    reader = visit(f"#/competitions/{id}")

    row = reader.region("Table").get_by_role("rowheader", name="Brackwater")
    expect(row).to_have_text(re.compile("^Brackwater Town Coach"))
    inspect(reader)


def test_only_what_is_rated_is_marked_and_what_was_called_off_is_left_out(visit, start_sqlite_server):
    server = start_sqlite_server()
    client = server.client
    client.create({"ai": "random"}, seed="unrated")
    client.create({"name": "Rita"}, token=client.register("Rita")["token"])
    for _ in range(7):
        offer = client.create(away={"open": True})
        path = f"/v1/matches/{offer['match']['id']}/cancellation"
        assert (
            ok(client.post(path, headers=auth(offer["tokens"]["home"])))["called_off_because"] == "withdrawn"
        )

    reader = visit(server=server)

    expect(reader.region("Finished").locator("small")).to_have_text(["Five-a-side"])
    expect(reader.region("Live").locator("small")).to_have_text(["Five-a-side · Rated"])


def test_a_search_ignores_accents_and_a_phones_menu_keeps_its_words_whole(visit, sqlite_client):
    ok(sqlite_client.post("/v1/managers", json={"name": "José Łukasz", "handle": "the-special-one"}))
    reader = visit("#/managers", viewport=PHONE)

    for typed in ("Jose", "josé luk"):
        reader.field("Name or handle").fill("nobody at all")
        expect(reader.page.get_by_text("Nobody was found.")).to_be_visible()
        reader.field("Name or handle").fill(typed)
        expect(reader.link("José Łukasz @the-special-one")).to_be_visible()

    boxes = [link.bounding_box() for link in reader.page.get_by_role("navigation").get_by_role("link").all()]
    assert {(box["y"], box["height"]) for box in boxes} == {(boxes[0]["y"], 44)}
