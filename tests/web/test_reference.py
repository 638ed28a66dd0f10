"""The reference at /docs."""

import json

from playwright.sync_api import expect

from tests.support.client import GALEANO, auth, ok, refusal
from tests.support.contract import DOCUMENT, ROUTES
from tests.support.server import eventually


def tried(visitor, operation, **fields):
    """Gives the place where the answer appears."""
    route = visitor.page.locator(f"#{operation}")
    route.locator("> summary").click()
    for name, value in fields.items():
        route.get_by_label(name, exact=True).fill(value)
    route.get_by_role("button", name="Send").click()
    return route.locator(".answer pre")


def test_it_works_offline_plays_a_match_and_leads_back_to_the_game(visit, sqlite_server, inspect):
    visitor = visit("health/live")
    page, asked = visitor.page, []
    page.on("request", lambda request: asked.append(request.url))
    visitor.go("docs")
    expect(page.locator(".route")).to_have_count(len(ROUTES) + len(DOCUMENT["webhooks"]))
    expect(page.locator(".entry")).to_have_count(0)

    created = json.loads(tried(visitor, "create_match").inner_text())
    id = created["match"]["id"]
    visitor.field("Token").fill(created["tokens"]["home"])
    stream = tried(visitor, "stream_events", id=id, after="1")
    expect(stream).to_contain_text("DecisionOpened")
    expect(tried(visitor, "send_command", id=id)).to_contain_text('"status": "finished"')
    expect(stream).to_contain_text("MatchFinished")
    expect(stream).not_to_contain_text("MatchCreated")
    inspect(visitor)

    assert [url for url in asked if not url.startswith(sqlite_server.url)] == []
    visitor.link("Back to the lobby").click()
    expect(visitor.field("Your name")).to_be_visible()


def test_a_link_opens_a_route_which_takes_a_file_and_every_field_of_every_shape_is_shown(
    visit, sqlite_client
):
    export = sqlite_client.get(f"/v1/matches/{sqlite_client.create(GALEANO)['match']['id']}/export").content
    reader = visit("docs#verify_export")
    reader.field("Body").set_input_files({"name": "match", "mimeType": "text/plain", "buffer": export})
    reader.button("Send").click()
    expect(reader.page.locator(".answer")).to_contain_text('"valid": true')

    reader.page.get_by_text("Every shape, by name").click()
    shapes = reader.region("Shapes").locator("> details > .stack > .entry > details")
    schemas = DOCUMENT["components"]["schemas"]
    expect(shapes).to_have_count(len(schemas))
    reader.page.locator("details").evaluate_all("all => all.forEach(it => it.open = true)")

    fields = [field for _, schema in sorted(schemas.items()) for field in schema.get("properties", ())]
    expect(reader.page.locator(".route form")).to_have_count(len(ROUTES))
    named = shapes.locator("> .stack > .entry > :first-child code")
    expect(named).to_have_text(fields)


AGAINST_THE_COACH = {"ruleset": "eleven-a-side", "seats": {"home": {"name": "Ada"}, "away": {"ai": "coach"}}}
BEFORE_THE_KICKS = ["draft_player", "choose_tactic", "select_lineup", "play_boost"]


def test_every_example_of_a_body_is_accepted(sqlite_client):
    def examples(path):
        named = ROUTES["POST", path]["requestBody"]["content"]["application/json"]["examples"]
        return [example["value"] for example in named.values()]

    def seeded():
        created = ok(sqlite_client.post("/v1/matches", json=examples("/v1/matches")[-1]))
        return created["match"], created["tokens"]["home"]

    def paused():
        created = ok(sqlite_client.post("/v1/matches", json=AGAINST_THE_COACH))
        match, token = created["match"], created["tokens"]["home"]
        ok(sqlite_client.command(match, token, {"type": "delegate", "pause": "stoppages"}))
        return match, token

    def at_the_spot():
        body = examples("/v1/matches")[-1] | {"options": {"tiebreak": "penalties"}}
        created = ok(sqlite_client.post("/v1/matches", json=body))
        match, token = created["match"], created["tokens"]["home"]
        ok(sqlite_client.command(match, token, {"type": "delegate", "kinds": BEFORE_THE_KICKS}))
        return match, token

    def founded():
        token = sqlite_client.register("Ada")["token"]
        body = examples("/v1/competitions")[0]
        return ok(sqlite_client.post("/v1/competitions", json=body, headers=auth(token))), token

    def decided():
        cup, token = founded()
        path = f"/v1/competitions/{cup['id']}"
        ok(sqlite_client.post(f"{path}/commands", json={"type": "start"}, headers=auth(token)))
        eventually(lambda: ok(sqlite_client.get(path))["winner"])
        return cup, token

    def scheduled():
        token = sqlite_client.register("Ada")["token"]
        body = examples("/v1/competitions")[1] | {"entrants": [{"ai": "coach"}] * 4}
        league = ok(sqlite_client.post("/v1/competitions", json=body, headers=auth(token)))
        path = f"/v1/competitions/{league['id']}/commands"
        ok(sqlite_client.post(path, json={"type": "start"}, headers=auth(token)))
        return league, token

    moments = {"continue": paused, "set_plan": paused, "cancel_orders": paused, "name_kickers": at_the_spot}
    moments |= {"award": decided, "replay": decided, "next_season": decided, "reschedule": scheduled}
    scenes = {
        "/v1/matches": lambda: ({}, None),
        "/v1/pairings": lambda: ({}, None),
        "/v1/managers": lambda: ({}, None),
        "/v1/managers/me/name": lambda: ({}, sqlite_client.register("Ada")["token"]),
        "/v1/managers/me/tokens": lambda: ({}, sqlite_client.register("Ada")["token"]),
        "/v1/competitions": lambda: ({}, sqlite_client.register("Ada")["token"]),
        "/v1/commands": lambda: ({}, sqlite_client.register("Ada")["token"]),
        "/v1/competitions/{id}/commands": founded,
        "/v1/matches/{id}/commands": seeded,
        "/v1/matches/{id}/seats/{side}": lambda: (sqlite_client.create(away={"open": True})["match"], None),
        "/v1/matches/{id}/forks": lambda: (sqlite_client.create(GALEANO)["match"], None),
    }

    [hook], headers = examples("/v1/webhooks"), auth(sqlite_client.register("Ada")["token"])
    assert refusal(sqlite_client.post("/v1/webhooks", json=hook, headers=headers)) == (422, "unknown_host")
    assert {*scenes, "/v1/webhooks"} == {
        path for (_, path), op in ROUTES.items() if "examples" in json.dumps(op.get("requestBody"))
    }
    for path, scene in scenes.items():
        for example in examples(path):
            match, token = moments.get(example.get("type"), scene)()
            ok(
                sqlite_client.post(
                    path.format(id=match.get("id"), side="away"), json=example, headers=auth(token)
                )
            )
