import json
import subprocess
import sys
from contextlib import contextmanager

from tests.clients.guide import environment, examples, needs, shell
from tests.support.client import auth, ok
from tests.support.lossy import lossy_proxy
from tests.support.server import eventually

pytestmark = needs("bash", "curl", "jq")


def test_the_curl_session_finishes_a_match_and_resumes_its_stream(sqlite_server):
    script = examples("A match with curl", "sh") + examples("Streams", "sh") + 'echo "$MATCH"'
    lines = shell(script, sqlite_server.url).splitlines()

    match = sqlite_server.client.view({"id": lines[-1]})
    assert match["result"]["reason"] == "full_time"
    assert json.dumps({"score": match["score"], "result": match["result"]}, separators=(",", ":")) in lines
    assert "Ada against Lorenzo Galeano." in lines
    streamed = [int(line.removeprefix("id: ")) for line in lines if line.startswith("id: ")]
    assert streamed == list(range(11, match["version"] + 1))


@contextmanager
def running_bot(url, token, log):
    command = [sys.executable, "-c", examples("A bot", "python")]
    with log.open("a") as output:
        bot = subprocess.Popen(command, env=environment(url, TOKEN=token), stdout=output, stderr=output)
    try:
        yield lambda check: eventually(lambda: bot.poll() is not None or check(), seconds=300)
        assert bot.poll() is None, log.read_text()
    finally:
        bot.kill()
        bot.wait()


def test_the_bot_finishes_both_games_through_a_lost_answer_and_restarts(start_sqlite_server, tmp_path):
    server, log = start_sqlite_server(), tmp_path / "bot.log"
    *matches, token = shell(examples("A bot", "sh") + 'echo "$TOKEN"', server.url).split()
    commands = []

    def loses_the_first_command(response):
        commands.extend([response] * (response.request.method == "POST"))
        return commands == [response]

    with lossy_proxy(server.url, loses_the_first_command) as url, running_bot(url, token, log) as wait_until:
        wait_until(lambda: len(commands) >= 4)
        server.kill()
        before = len(commands)
        server.start()
        wait_until(lambda: len(commands) > before + 1)
    with running_bot(server.url, token, log) as wait_until:
        wait_until(lambda: "eleven-a-side {'home':" in log.read_text())
        wait_until(lambda: server.client.view({"id": matches[0]})["result"])

    assert (commands[1].status_code, commands[1].json()) == (200, commands[0].json())
    assert [server.client.view({"id": match})["result"]["reason"] for match in matches] == ["full_time"] * 2
    assert ok(server.client.get("/v1/managers/me/turns", headers=auth(token)))["items"] == []
