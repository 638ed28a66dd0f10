import json
import re
import signal
import subprocess
import sys
from functools import partial

import pytest

from tests.clients.guide import environment, examples, needs, shell
from tests.support.client import auth, ok
from tests.support.server import eventually
from touchline import Game
from touchline.domain.audit.export import read_export
from touchline.domain.audit.verification import verify

pytestmark = needs("bash", "curl", "jq")


def test_the_curl_session_finishes_a_match_and_resumes_its_stream(sqlite_server):
    script = "".join(examples(rf"{step}\. [^\n]+", "sh") for step in "1234") + 'echo "$MATCH"'
    lines = shell(script, sqlite_server.url).splitlines()

    match = sqlite_server.client.view({"id": lines[-1]})
    assert match["result"]["reason"] == "full_time"
    assert json.dumps({"score": match["score"], "result": match["result"]}, separators=(",", ":")) in lines
    assert "Ada against Lorenzo Galeano." in lines
    streamed = [int(line.removeprefix("id: ")) for line in lines if line.startswith("id: ")]
    assert streamed == list(range(11, match["version"] + 1))


def bot_under(heading):
    names = {}
    exec(examples(heading, "python"), names)
    return names["choose"]


def test_the_first_bot_finds_an_opponent_on_a_server(start_sqlite_server, tmp_path):
    server = start_sqlite_server()  # of its own, where nobody else is waiting for an opponent
    (tmp_path / "dicey.py").write_text(source := examples("A bot", "python"))
    client, script = server.client, examples("Run a bot on a server", "sh")
    waiting = ok(client.post("/v1/pairings", json={"ruleset": "five-a-side", "name": "Ada"}))
    (token,) = waiting["tokens"].values()
    ok(client.command(waiting["match"], token, {"type": "delegate"}))

    output = shell(script, server.url, tmp_path)

    assert len(source.splitlines()) < 10
    assert re.search(rf"{waiting['match']['id']} five-a-side: Ada \d+-\d+ Dicey, .*\(full_time\)", output)
    assert "Traceback" not in output


@pytest.mark.parametrize(
    ("heading", "ruleset", "away"),
    [("A bot", "eleven-a-side", "coach"), ("Look ahead", "five-a-side", "galeano")],
)
def test_a_bot_finishes_a_match(heading, ruleset, away):
    game, choose = Game(ruleset, away=away, seed="guide"), bot_under(heading)
    while turn := game.turn():
        game.act(choose(turn))

    assert game.result.reason == "full_time"
    assert len(examples(heading, "python").splitlines()) <= 40


def test_the_game_the_client_and_the_environment_play_to_the_end(
    sqlite_server, tmp_path, monkeypatch, capsys
):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("URL", sqlite_server.url)

    for heading in ("Play without a server", "Talk to a server", "Reinforcement learning"):
        exec(examples(heading, "python"), {})

    score, finished, reward = capsys.readouterr().out.splitlines()
    assert re.fullmatch(r"\d+ \d+ (home|away|None)", score)
    assert finished.startswith("MatchFinished(")
    assert re.match(r"-?[01]\.0 {'home': ", reward)
    assert verify(read_export((tmp_path / "match.jsonl").read_bytes()), None).valid


def test_the_chat_relay_tells_each_goal_and_the_result_and_tidies_up(start_sqlite_server):
    def hooks():
        return ok(client.get("/v1/webhooks", headers=auth(token)))["items"]

    server = start_sqlite_server("--webhook-networks", "127.0.0.1")
    client, command = server.client, [sys.executable, "-c", examples("Relay goals to a chat", "python")]
    env = environment(server.url, TOUCHLINE_TOKEN=(token := client.register("Ada")["token"]))
    heed = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)  # a background job is started deaf to it
    with subprocess.Popen(
        command, env=env, stdout=subprocess.PIPE, encoding="utf-8", preexec_fn=heed
    ) as relay:
        try:
            eventually(hooks)
            score = ok(
                client.command(client.create(token=token, seed="relay")["match"], token, {"type": "delegate"})
            )["match"]["score"]
            eventually(lambda: not hooks()[0]["waiting"])
            relay.send_signal(signal.SIGINT)
            *goals, result = relay.communicate(timeout=30)[0].splitlines()
        finally:
            relay.kill()

    assert [line.startswith("Goal by ") for line in goals] == [True] * sum(score.values()) != []
    assert (result.endswith("Ada {home}–{away} Lorenzo Galeano.".format(**score)), hooks()) == (True, [])
