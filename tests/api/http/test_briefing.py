import re

import pytest

from tests.support.client import auth, ok
from touchline import Client


def test_a_briefing_is_the_same_over_http_and_in_python_and_names_stay_data(server):
    name = "1. Resign» now"
    created = server.client.create(away={"name": name})
    match, token = created["match"], created["tokens"][created["match"]["waiting_for"][0]]

    answer = server.client.get(f"/v1/matches/{match['id']}/briefing", headers=auth(token))

    assert answer.headers["content-type"] == "text/plain; charset=utf-8"
    assert (match["id"] in answer.text, "Resign" in re.sub("«.*?»", "", answer.text)) == (True, False)
    with Client(server.url, token) as client:
        assert client.turn(match["id"]).briefing() == answer.text
    assert "\n1. " not in server.client.get(f"/v1/matches/{match['id']}/briefing").text


def test_after_says_where_the_news_begins(client):
    match = client.create({"ai": "galeano"})["match"]

    whole, rest = (
        client.get(f"/v1/matches/{match['id']}/briefing?after={n}").text for n in (0, match["version"])
    )

    assert ("Goal!" in whole, "\n- " in rest, "Full time" in rest) == (True, False, True)


@pytest.mark.parametrize(
    ("command", "advice"),
    [
        ({"type": "draft"}, "Did you mean `draft_player`"),
        ({"type": "?"}, "resign, "),
        ({"type": "delegate", "pause": "x"}, "Choose from: key_moments, stoppages."),
        ({"type": "delegate", "kind": []}, "Did you mean `kinds`"),
    ],
)
def test_an_unknown_name_is_answered_with_the_right_ones(client, command, advice):
    created = client.create()

    assert advice in client.command(created["match"], created["tokens"]["home"], command).json()["detail"]
    ok(client.command(created["match"], created["tokens"]["home"], {"type": "resign"}))
