import json
import os
import re
import socket
import stat

import pytest
from click.testing import CliRunner

from tests.support.client import ADA, auth, ok
from tests.support.lossy import lossy_proxy
from tests.support.server import run_cli
from touchline.api.cli.main import main
from touchline.api.cli.play.match_loop import BOARDS
from touchline.api.cli.play.own_server import own_server
from touchline.domain.games import CURRENT

DRAFT = ["1"] * 5


class Player:
    """Types lines at `touchline play`, and can look at his match on the server."""

    def __init__(self, server, home):
        self.url, self.client, self.home = server.url, server.client, home

    def run(self, *arguments, typing=()):
        return CliRunner().invoke(
            main,
            ["play", "--server", self.url, "--seed", "terminal", *arguments],
            input="".join(f"{line}\n" for line in typing),
            env={"XDG_STATE_HOME": str(self.home), "COLUMNS": "400"},
            catch_exceptions=False,
        )

    def types(self, *lines, flags=()):
        result = self.run(*flags, typing=lines)
        assert (result.exit_code, result.stderr) == (0, ""), result.output
        return result.stdout

    def refused(self, *arguments):
        result = self.run(*arguments)
        assert (result.exit_code, result.stdout) == (2, "")
        return result.stderr

    @property
    def bookmarks(self):
        return list(self.home.glob("touchline/*.json"))

    @property
    def place(self):
        saved = json.loads(self.bookmarks[0].read_text())
        return {"id": saved["match"]}, saved["token"]

    def view(self):
        return self.client.view(*self.place)

    def finished(self, output):
        return self.client.view({"id": re.search(r"^Match (\S+)$", output, re.M)[1]})


@pytest.fixture
def player(sqlite_server, tmp_path):
    return Player(sqlite_server, tmp_path)


def test_every_game_has_a_board():
    assert set(BOARDS) == set(CURRENT)


def test_a_match_is_told_once_with_its_dice_and_then_forgotten(player):
    output = player.types(*["1"] * 200)

    match = player.finished(output)
    assert match["result"]["reason"] == "full_time"
    assert "Result · Player {home}–{away} Lorenzo Galeano".format(**match["score"]) in output
    lines = ok(player.client.get(f"/v1/matches/{match['id']}/commentary"))["items"]
    rolls = [f"{line['text']} [{line['dice']}]" for line in lines if line["type"] == "HeadToHeadRolled"]
    assert rolls
    assert all(output.count(roll) == rolls.count(roll) for roll in rolls)
    assert re.search(r"\d+% win", output)
    assert player.bookmarks == []


def test_a_number_drafts_the_player_on_that_row_of_the_pool(player):
    output = player.types("3")

    shown = re.search(r"^ *3 +(\S.*?)  ", output.partition("The pool. Whom")[2], re.M)[1]
    assert player.view()["state"]["teams"]["home"]["squad"][-1]["name"] == shown


def test_a_match_is_resumed_from_a_private_file_until_a_new_one_is_asked_for(player):
    first = player.types("1", "quit")
    place, version = player.place, player.view()["version"]

    assert place[1] not in first
    assert stat.S_IMODE(player.bookmarks[0].stat().st_mode) == 0o600
    assert "Your unfinished match" in player.types("1")
    assert player.place == place
    assert player.view()["version"] > version
    player.types(flags=["--new"])
    assert player.place != place


def test_mistakes_get_advice_and_change_nothing(player):
    player.types()
    before = player.view()

    output = player.types(
        "", "0", "99", "1 2", "²", "dance", "lineup", "auto dance", "resign", "n", "?", "teams"
    )

    for advice in (
        "Type a number from 1",
        "Choose a number",
        "not the moment",
        "kind of decision",
        "You can type",
    ):
        assert advice in output
    assert player.view() == before


def test_a_line_up_of_ones_own_is_fielded_once_the_rules_allow_it(player):
    player.types(*DRAFT, "1")
    suggested = player.view()["decision"]["actions"][0]["lineup"]

    output = player.types(f"lineup D={suggested['GK']}", "y", f"lineup 1 d={suggested['S']}", "y")

    assert "GK is for a keeper" in output
    fielded = player.client.events_of(player.place[0], "LineUpsRevealed")[0]["lineups"]["home"]
    assert fielded == suggested | {"D": suggested["S"], "S": suggested["D"]}


def test_resigning_loses_the_match(player):
    assert player.finished(player.types("resign", "y"))["result"] == {
        "winner": "away",
        "reason": "resignation",
        "called_off": False,
        "shoot_out": None,
    }


def test_eleven_a_side_takes_a_team_sheet_orders_and_delegation(player):
    game = ["eleven-a-side", "--against", "random"]
    player.types(flags=game)
    view = player.view()
    sheet = view["decision"]["actions"][1]
    reserves = [card for card in view["state"]["teams"]["home"]["bench"] if card["position"] != "keeper"]
    starter, substitute = [card["id"] for card in reserves if card["id"] not in sheet["lineup"].values()][:2]
    player.types(f"lineup 2 10={starter}", "y", flags=game)
    ours, theirs = (player.view()["state"]["teams"][side] for side in ("home", "away"))
    marker, marked = ours["lineup"][2]["id"], theirs["lineup"][10]["id"]
    assert (ours["formation"], ours["lineup"][10]["id"]) == (sheet["formation"], starter)

    orders = [f"sub {starter} {substitute} work", "formation 5-3", f"mark {marker}={marked}"]
    assert "3 orders" in player.types("teams", *orders, flags=game)
    assert player.view()["state"]["orders"]["home"] == [
        {"type": "substitute", "player_off": starter, "player_on": substitute, "inspiration": "work_rate"},
        {"type": "change_formation", "formation": "5-3-2"},
        {"type": "set_marking", "marking": [{"marker": marker, "opponent": marked}]},
    ]

    player.types("auto chall", "auto offside", flags=game)
    assert set(player.view()["delegations"]["home"]["kinds"]) == {"challenge", "offside_trap"}
    player.types("auto off", flags=game)
    assert player.view()["delegations"]["home"] is None
    output = player.types(*["1"] * 20, "auto", "y", flags=game)
    assert player.finished(output)["result"]["reason"] == "full_time"


def test_a_manager_watches_a_cup_tie_and_names_his_kickers(player):
    tie = ["--seed", "example", "--option", "tiebreak=penalties"]
    assert "Play is paused" in player.types("watch key", "auto draft choose select play", flags=tie)

    assert "Penalties" in player.types("watch off", flags=tie)
    output = player.types("kickers thorl", flags=tie)

    match = player.finished(output)
    kicks = match["result"]["shoot_out"]
    assert match["state"]["shoot_out"]["orders"]["home"][0] == "thorlacken"
    assert f"penalties {kicks['home']}–{kicks['away']}" in output


def test_lost_answers_make_neither_a_second_match_nor_a_second_pick(player):
    name, keys = f"Unlucky {os.getpid()}", []

    def loses_each_first_answer(response):
        keys.append(key := response.request.headers.get("idempotency-key"))
        return key is not None and keys.count(key) == 1

    with lossy_proxy(player.url, loses_each_first_answer) as player.url:
        output = player.types("1", "1", flags=["--name", name])

    assert output.count("Trying again") == 3
    assert len(player.view()["state"]["teams"]["home"]["squad"]) == 3 + 2
    listed = ok(player.client.get("/v1/matches"))["items"]
    assert [match["seats"]["home"]["name"] for match in listed].count(name) == 1


def test_a_name_is_never_read_as_markup(player):
    name = "[bold]:smile:[/red]"
    assert f"Draft · {name} 0–0" in player.types(flags=["--name", name])


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["chess"], "five-a-side"),
        (["--against", "nobody"], "galeano"),
        (["--name", "\x1b[2J"], "not printable"),
        (["--option", "offside=true"], "referee"),
        (["--server", "127.0.0.1:8000"], "give a URL"),
        (["--server", "http://127.0.0.1:99999"], "give a URL"),
    ],
)
def test_unusable_flags_get_one_message(player, arguments, message):
    assert message in player.refused(*arguments)


def test_a_server_that_is_not_there_gets_one_message(player):
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))
        assert "Cannot reach" in player.refused("--server", f"http://127.0.0.1:{silent.getsockname()[1]}")


def test_a_replaced_token_or_a_damaged_file_points_to_a_new_match(player):
    player.types()
    match, token = player.place
    ok(player.client.post(f"/v1/matches/{match['id']}/seats/home/token", headers=auth(token)))
    assert "--new" in player.refused()

    player.bookmarks[0].write_text("{")
    assert "--new" in player.refused()
    player.types(flags=["--new"])
    assert player.view()["status"] == "playing"


def test_a_host_key_is_asked_for_and_sent(start_sqlite_server, tmp_path):
    player = Player(start_sqlite_server("--host-key", "sesame"), tmp_path)

    assert "--host-key" in player.refused()
    player.types(flags=["--host-key", "sesame", "--name", ADA["name"]])
    assert player.view()["seats"]["home"]["name"] == "Ada"


def test_a_game_that_is_open_in_another_terminal_says_so(tmp_path):
    (tmp_path / "touchline").mkdir()
    with own_server(tmp_path / "touchline" / "five-a-side.db"):
        second = run_cli("play", input="", env=os.environ | {"XDG_STATE_HOME": str(tmp_path)})

    assert second.returncode == 2
    assert "open in another `touchline play`" in second.stderr


def test_with_no_server_it_runs_its_own_and_resumes_there(tmp_path):
    def play(typed):
        done = run_cli("play", input=typed, env=os.environ | {"XDG_STATE_HOME": str(tmp_path)})
        assert (done.returncode, done.stderr) == (0, "")
        return done.stdout

    pick = re.search(r"Player drafts .*\.", play("1\n"))[0]
    resumed = play("1\n" * 200)

    assert pick in resumed.partition("Draft ·")[0]
    assert "Result ·" in resumed
