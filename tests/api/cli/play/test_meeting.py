"""Accounts, and matches between people."""

import os
import re
import signal
import subprocess
from contextlib import contextmanager

import pytest
from click.testing import CliRunner

from tests.support.client import auth, ok
from tests.support.server import COMMAND
from touchline.api.cli.main import main


def _heed_interrupts():
    """A shell starts a background job with Ctrl-C ignored, and its children inherit that."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)


@pytest.fixture
def play(sqlite_server, tmp_path):
    def run(*arguments, typing="", token=None, exits=0):
        result = CliRunner().invoke(
            main,
            ["play", "--server", sqlite_server.url, *arguments],
            input=typing,
            env={"XDG_STATE_HOME": str(tmp_path), "COLUMNS": "400", "TOUCHLINE_TOKEN": token},
            catch_exceptions=False,
        )
        assert result.exit_code == exits, result.output
        return result.output

    return run


@pytest.fixture
def waiting(sqlite_server, tmp_path):
    """A process that has created a match and waits in it, with the flags that it offers the opponent."""

    @contextmanager
    def start(*arguments):
        command = [*COMMAND, "play", "--server", sqlite_server.url, *arguments]
        env = os.environ | {"XDG_STATE_HOME": str(tmp_path)}
        with subprocess.Popen(
            command,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
            env=env,
            preexec_fn=_heed_interrupts,
        ) as host:
            try:
                said = ""
                while "Waiting for your opponent" not in said:
                    said += (line := host.stdout.readline())
                    assert line, said
                yield host, re.search(r"--match .*", said)[0].split()
            finally:
                host.kill()

    return start


@pytest.mark.parametrize(("typing", "status"), [("", "waiting"), ("n\n", "waiting"), ("y\n", "playing")])
def test_one_sided_terms_are_told_before_the_seat_is_taken(play, sqlite_client, typing, status):
    ada, grace = sqlite_client.register("Ada"), sqlite_client.register("Grace")
    seat = {"manager": grace["handle"], "team": "mossgrave"}
    match = sqlite_client.create(away=seat, ruleset="eleven-a-side", token=ada["token"])["match"]

    output = play("--match", match["id"], typing=typing, token=grace["token"])

    assert f"This match is not rated. {match['unrated_because']}" in output
    assert sqlite_client.view(match)["status"] == status


def test_a_challenge_is_sent_from_one_terminal_and_played_out_in_two(play, waiting, sqlite_client):
    ada, grace = sqlite_client.register("Ada"), sqlite_client.register("Grace")
    with waiting("--token", ada["token"], "--against", f"@{grace['handle']}") as (host, flags):
        assert f"kept for @{grace['handle']}" in play(*flags, exits=2)
        host.stdin.write("1\n" * 200)
        host.stdin.close()
        output = play(*flags, typing="1\n" * 200, token=grace["token"])
        assert "Result ·" in host.stdout.read()

    match = sqlite_client.view({"id": flags[1]})
    assert (match["result"]["reason"], match["rated"]) == ("full_time", True)
    assert re.search(rf"Home +@{ada['handle']} +Ada *\nAway +@{grace['handle']} +you +Grace *\nRated", output)


def test_one_who_stops_waiting_can_call_it_off(play, waiting):
    with waiting("--against", "friend") as (host, flags):
        host.send_signal(signal.SIGINT)
        assert "Called off" in host.communicate("y\n", timeout=60)[0]
    assert flags[2].startswith("--invite=")
    assert "was called off" in play(*flags, exits=2)


def test_a_guest_joins_by_a_link_with_his_own_team_and_comes_back(play, sqlite_client):
    created = sqlite_client.create({"invite": True}, {"ai": "coach"}, ruleset="eleven-a-side")
    id = created["match"]["id"]
    assert "--invite" in play("--match", id, exits=2)

    link = f"http://elsewhere.invalid/#/matches/{id}?side=home&invite={created['invites']['home']}"
    output = play("--match", link, "--name", "@ada AI", "--team", "fennick")

    assert re.search(r"Home +guest +you +@ada AI *\nAway +AI +Coach *\nNot rated. A seat belongs", output)
    assert f"--match {id} takes it up again" in output
    assert sqlite_client.view(created["match"])["seats"]["home"]["team"] == "fennick"
    assert "Result ·" in play("--match", id, typing="resign\ny\n")
    assert "is over" in play("--match", id, exits=2)


def test_a_guest_takes_an_open_seat_but_not_a_taken_one(play, sqlite_client):
    match = sqlite_client.create(away={"open": True}, ruleset="eleven-a-side")["match"]
    play("--match", match["id"])
    assert sqlite_client.view(match)["seats"]["away"]["name"] == "Player"
    assert "no such seat free" in play("--match", match["id"], "--side", "home", exits=2)


def test_an_account_plays_either_of_its_seats(play, sqlite_client):
    token = sqlite_client.register("Solo")["token"]
    match = sqlite_client.create(away={"name": "Ada too"}, ruleset="eleven-a-side", token=token)["match"]
    play("--match", match["id"], "--side", "away", typing="resign\ny\n", token=token)
    assert sqlite_client.view(match)["result"]["winner"] == "home"


def test_an_accounts_match_is_resumed_with_no_token_saved_and_warns_before_an_ai_plays(
    play, sqlite_client, tmp_path
):
    account = sqlite_client.register("Joan")
    play(typing="1\n", token=account["token"])
    output = play(typing="auto\nn\nauto draft\nn\n", token=account["token"])

    assert "Your unfinished match" in output
    assert output.count("you can lose rating but not gain") == 2
    [match] = ok(sqlite_client.get("/v1/matches?manager=me", headers=auth(account["token"])))["items"]
    assert match["seats"]["home"]["name"] == "Joan"
    assert sqlite_client.view(match)["delegations"]["home"] is None
    [bookmark] = tmp_path.glob("touchline/*.json")
    assert '"token":null' in bookmark.read_text()
    assert "Your unfinished match" not in play()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--match", "../packs"], "give a match's id"),
        (["--invite", "code"], "go with --match"),
        (["--against", "@nobody-at-all"], "No account has"),
        (["--token", "wrong"], "token"),
    ],
)
def test_unusable_flags_get_one_message(play, arguments, message):
    assert message in play(*arguments, exits=2)


@pytest.mark.parametrize("flags", [["--match", "abc"], ["--token", "abc"], ["--against", "anyone"]])
def test_people_and_accounts_need_a_server(flags):
    result = CliRunner().invoke(main, ["play", *flags])
    assert (result.exit_code, "--server URL" in result.stderr) == (2, True)
