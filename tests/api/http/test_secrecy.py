"""No response during play holds the seed, a card not yet turned, or the other side's secrets."""

import json

from tests.support.client import ADA, GRACE, auth, ok

SECRET_FIELDS = {
    "MatchCreated": ["seed"],
    "DiceRolled": ["dice"],
    "CommandAccepted": ["command", "dice"],
    "TacticChosen": ["tactic"],
    "LineUpSelected": ["lineup"],
    "BoostDealt": ["boost"],
}


def secrets_in(envelopes):
    """The sides whose secrets are shown, with None for those of no side."""
    events = [envelope["event"] for envelope in envelopes]
    return {
        e.get("side") for e in events for field in SECRET_FIELDS.get(e["type"], []) if e[field] is not None
    }


def feed_from(client, cursor):
    items = []
    while True:
        page = ok(client.get("/v1/events", params={"cursor": cursor}))
        items, cursor = items + page["items"], page["cursor"]
        if page["next"] is None:
            return items, cursor


def test_each_viewer_sees_only_his_own_secrets_until_full_time(client):
    _, start = feed_from(client, 0)
    created = client.create(ADA, GRACE, options={"ask_always": True})
    match, tokens = created["match"], created["tokens"]
    now = client.play_both_until(match, tokens, "play_boost")
    during = {side: client.events(match, tokens.get(side)) for side in ("home", "away", None)}
    texts = [json.dumps([created, during["home"], during["away"], during[None], feed_from(client, start)])]
    for token in (None, *tokens.values()):
        texts += [json.dumps(client.view(match, token, at=seq)) for seq in range(1, now["version"] + 1, 3)]
        texts.append(client.get(f"/v1/matches/{match['id']}/commentary", headers=auth(token)).text)

    seed = ok(client.command(match, tokens["home"], {"type": "resign"}))["match"]["audit"]["seed"]

    assert [secrets_in(events) for events in during.values()] == [{"home"}, {"away"}, set()]
    assert len(seed) == 64
    assert not any(seed in text for text in texts)
    assert secrets_in(client.events(match)) == {"home", "away", None}
    assert secrets_in(feed_from(client, start)[0]) == set()


def test_galeanos_face_down_cards_are_hidden_from_everyone(client):
    created = client.create(seed="face down", options={"ask_always": True})
    token = created["tokens"]["home"]
    match = client.play_until(created["match"], token, "play_boost")

    dealt = [
        event["boost"] for event in client.events_of(match, "BoostDealt", token) if event["side"] == "away"
    ]
    assert set(dealt) == {None}
    assert match["state"]["teams"]["away"]["hand"] is None


def test_an_earlier_view_shows_what_its_viewer_knew_then(client):
    created = client.create(ADA, GRACE)
    match, tokens = created["match"], created["tokens"]
    client.play_both_until(match, tokens, "choose_tactic")
    then = ok(client.command(match, tokens["home"], {"type": "choose_tactic", "tactic": "direct"}))["match"]
    graces_then = client.view(match, tokens["away"])
    client.play_both_until(match, tokens, "select_lineup")

    def homes_tactic(token, **query):
        return client.view(match, token, **query)["state"]["teams"]["home"]["tactic"]

    assert client.view(match, tokens["home"], at=then["version"]) == then
    assert client.view(match, tokens["away"], at=then["version"]) == graces_then
    assert homes_tactic(tokens["away"]) == "direct"
    assert homes_tactic(tokens["away"], at=then["version"]) is homes_tactic(None, at=then["version"]) is None
    client.command(match, tokens["home"], {"type": "resign"})
    assert homes_tactic(None, at=then["version"]) == "direct"


def test_commentary_keeps_a_tactic_secret(client):
    created = client.create(ADA, GRACE)
    match, tokens = created["match"], created["tokens"]
    client.play_both_until(match, tokens, "choose_tactic")
    client.command(match, tokens["home"], {"type": "choose_tactic", "tactic": "wing-play"})

    def told(token):
        return "Wing Play" in client.get(f"/v1/matches/{match['id']}/commentary", headers=auth(token)).text

    assert [told(tokens["home"]), told(tokens["away"]), told(None)] == [True, False, False]
