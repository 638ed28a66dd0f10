"""One function, under `touchline simulate` and `touchline bot`."""

import json
import re
import subprocess
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta
from types import SimpleNamespace

import pytest
from click.testing import CliRunner

from tests.support.client import ADA, GALEANO, auth, ok
from tests.support.games import played
from tests.support.server import COMMAND, eventually
from touchline import Game
from touchline.api.cli.bots.challenges import has_room
from touchline.api.cli.bots.time_limit import seconds_for
from touchline.api.cli.main import main

BOTS = """
import os, random, sys
from neighbour import LAST

def last(turn):
    return turn.actions[LAST]

def any(turn):
    print("thinking")
    return random.choice(turn.actions)

def hasty(turn):
    return turn.actions[0] if turn.decision < 4 else {"type": "delegate"}

def divides(turn):
    return turn.actions[1 // (turn.kind != "choose_tactic") - 1]

def cheats(turn):
    made_up = {"type": "choose_tactic", "tactic": "park-\\x1b[2Jthe-bus"}
    return made_up if turn.kind == "choose_tactic" else last(turn)

def loops(turn):
    while turn.kind == "choose_tactic":
        try:
            sum(range(1000))
        except Exception:
            pass
    return last(turn)

def forgets(turn):
    pass

def leaves(turn):
    sys.exit(0)

def crashes(turn):
    os._exit(9)
"""


@pytest.fixture(scope="module")
def bots(tmp_path_factory):
    folder = tmp_path_factory.mktemp("bots")
    (folder / "bots.py").write_text(BOTS)
    (folder / "neighbour.py").write_text("LAST = -1")
    (folder / "broken.py").write_text("def choose(turn:\n")
    return folder / "bots.py"


def simulate(*arguments, ruleset="five-a-side"):
    flags = ["--jobs", "1", "--matches", "5", "--json"]
    return CliRunner().invoke(main, ["simulate", ruleset, *flags, *map(str, arguments)])


def test_simulate_plays_the_games_of_its_seeds(bots):
    report = json.loads(simulate("--away", f"{bots}:last", "--seed", "s").stdout)

    goals = 0
    for number in range(5):
        game = Game("five-a-side", home="galeano", seed=f"s/{number}")
        while turn := game.turn():
            game.act(turn.actions[-1])
        goals += game.score.away
    assert report["per_match"]["goals"]["away"] == goals / 5
    assert report["score"]["away"]["low"] < report["score"]["away"]["high"]


def test_two_bots_that_print_and_roll_dice_give_one_report_in_any_number_of_jobs(bots):
    seats = ("--home", f"{bots}:any", "--away", f"{bots}:hasty")
    one, two = (simulate(*seats, "--jobs", jobs, ruleset="eleven-a-side") for jobs in (1, 2))

    assert json.loads(one.stdout) == json.loads(two.stdout)
    assert "thinking" in one.stderr


@pytest.mark.parametrize(
    ("function", "message"),
    [
        (
            "divides",
            r"raised at decision 6 \(`choose_tactic`\) of the home side:\nTraceback.*\n.*bots.py.*ZeroDiv",
        ),
        ("cheats", r"answered .*park-\\x1b.* illegally at decision 6 .*Choose from: direct"),
        ("forgets", r"illegally at decision 1 .*None is not an action"),
        ("leaves", r"raised at decision 1 .*SystemExit"),
    ],
)
def test_a_failing_bot_is_told_the_decision_and_the_seed(bots, function, message):
    result = simulate("--home", f"{bots}:{function}", "--jobs", 2)

    assert (result.exit_code, result.stdout) == (2, "")
    assert re.search(message, result.stderr, re.S), result.stderr
    assert "\x1b" not in result.stderr
    again = eval(re.search(r"the seed 'touchline/0': (Game\(.*\))", result.stderr)[1])
    assert played(again).events == played(Game("five-a-side", away="galeano", seed="touchline/0")).events


def test_a_bot_that_ends_its_process_ends_the_simulation(bots):
    result = simulate("--home", f"{bots}:crashes", "--jobs", 2)

    assert (result.exit_code, "A process ended with code 9" in result.stderr) == (2, True)


def test_two_versions_of_a_bot_each_import_their_own_neighbours(tmp_path):
    for side in ("home", "away"):
        (folder := tmp_path / side / "parts").mkdir(parents=True)
        (folder / "late.py").write_text(f"SIDE = {side!r}")
        (folder.parent / "early.py").write_text(f"SIDE = {side!r}")
        (folder.parent / "bot.py").write_text(
            "import early\n"
            "def choose(turn):\n"
            "    import early as again, parts.late\n"
            "    assert again is early and early.SIDE == parts.late.SIDE == turn.side\n"
            "    return turn.actions[0]\n"
        )
    result = simulate(*(f"--{side}={tmp_path / side / 'bot.py'}:choose" for side in ("home", "away")))

    assert (result.exit_code, result.stderr) == (0, "")


@pytest.mark.parametrize(
    ("name", "advice"),
    [
        ("bots.py", "as FILE.py:FUNCTION"),
        ("absent.py:choose", "there is no file"),
        ("bots.py:choose", "has no function `choose`"),
        ("broken.py:choose", "SyntaxError"),
    ],
)
def test_a_bot_that_cannot_be_loaded_exits_2(bots, name, advice):
    result = simulate("--home", bots.parent / name)

    assert result.exit_code == 2
    assert advice in result.stderr


def test_a_server_takes_no_bot_for_an_ai(sqlite_client, bots):
    seats = {"home": {"ai": f"{bots}:last"}, "away": GALEANO}

    assert (
        sqlite_client.post("/v1/matches", json={"ruleset": "five-a-side", "seats": seats}).json()["code"]
        == "unknown_ai"
    )


@contextmanager
def running(bot, server, account, log, *flags):
    """Gives the process, which is killed at the end if it is still running."""
    command = [*COMMAND, "bot", bot, "--server", server.url, "--token", account["token"], *flags]
    with log.open("a") as output, subprocess.Popen(command, stdout=output, stderr=output) as process:
        try:
            yield process
        finally:
            process.kill()


def test_it_answers_challenges_and_outlasts_restarts_of_either_side(start_sqlite_server, bots, tmp_path):
    server, log = start_sqlite_server(), tmp_path / "log"
    account = server.client.register("Last")
    challenge = {"manager": account["handle"]}
    unwanted = server.client.create(ADA, challenge, ruleset="eleven-a-side")["match"]
    created = server.client.create(ADA, challenge, entropy=True)
    match, token = created["match"], created["tokens"]["home"]

    def play_until(kind):
        def has_come():
            view = server.client.play_until(server.client.view(match, token), token, kind)
            return view["decision"] or view["result"]

        eventually(has_come)

    with running(f"{bots}:last", server, account, log, "--accept", "five-a-side"):
        play_until("choose_tactic")
        short = server.client.create(ADA, challenge)
        server.client.view(short["match"], after=short["match"]["version"], wait=30)
        ok(server.client.command(short["match"], short["tokens"]["home"], {"type": "resign"}))
        server.kill()
        eventually(lambda: "Trying again" in log.read_text())
        server.start()
        play_until("select_lineup")
        eventually(lambda: f"{short['match']['id']} five-a-side: Ada 0-0 Last, away won" in log.read_text())
    with running(f"{bots}:last", server, account, log, "--matches", "1") as bot:
        play_until(None)
        assert bot.wait(30) == 0

    score = server.client.view(match)["score"]
    assert f"{match['id']} five-a-side: Ada {score['home']}-{score['away']} Last" in log.read_text()
    assert server.client.view(unwanted)["result"]["called_off"]
    assert [
        len(e["entropy"]) for e in server.client.events_of(match, "EntropyAdded") if e["side"] == "away"
    ] == [32]


def test_two_that_seek_find_each_other_and_failures_do_not_stall_the_match(sqlite_server, bots, tmp_path):
    client, seek = sqlite_server.client, ("--seek", "five-a-side", "--clock", "4321")
    one, other = client.register("Divides"), client.register("Cheats")

    def seeking():
        return ok(client.get("/v1/matches?manager=me&open=true", headers=auth(other["token"])))["items"]

    with (
        running(f"{bots}:divides", sqlite_server, one, tmp_path / "one", *seek, "--matches", "1") as first,
        running(f"{bots}:cheats", sqlite_server, other, tmp_path / "other", *seek) as second,
    ):
        assert first.wait(60) == 0
        eventually(seeking)
        second.terminate()
        assert second.wait(30) == 0

    (match,) = ok(client.get("/v1/matches", params={"manager": one["id"], "status": "finished"}))["items"]
    assert (match["result"]["reason"], match["rated"], seeking()) == ("full_time", True, [])
    said = (tmp_path / "one").read_text()
    assert (said.count("Traceback"), said.count("ZeroDivisionError")) == (1, 2)
    for log, words in (("one", "raised at decision"), ("other", "illegally at decision")):
        assert words in (tmp_path / log).read_text()
        assert f"seed {client.view(match)['audit']['seed']}" in (tmp_path / log).read_text()


def test_it_takes_back_a_seat_that_the_clock_handed_over(sqlite_server, bots, tmp_path):
    client = sqlite_server.client
    account = client.register("Late")
    clock = {"seconds": 1, "hand_over_after": 1}
    match = client.create({"name": "Late"}, {"open": True}, token=account["token"], clock=clock)["match"]
    rival = ok(client.post(f"/v1/matches/{match['id']}/seats/away", json=ADA))["token"]

    def delegation():
        """The rival keeps the match alive, a decision at a time."""
        if (view := client.view(match, rival))["decision"]:
            eventually(
                lambda: (
                    datetime.fromisoformat(view["decision"]["deadline"]) - datetime.now(UTC)
                    < timedelta(seconds=0.5)
                )
            )
            client.command(match, rival, view["decision"]["actions"][0])
        return view["delegations"]["home"]

    assert eventually(delegation)["handed_over"]
    with running(f"{bots}:last", sqlite_server, account, tmp_path / "log"):
        eventually(lambda: not delegation(), seconds=15)


def test_a_bad_token_stops_it_with_the_servers_advice(sqlite_server, bots):
    result = CliRunner().invoke(
        main, ["bot", f"{bots}:last", "--server", sqlite_server.url], env={"TOUCHLINE_TOKEN": "nonsense"}
    )

    assert result.exit_code == 2
    assert "token" in result.stderr


def test_a_bot_that_loops_forfeits_nothing_and_takes_on_only_so_many(start_sqlite_server, bots, tmp_path):
    server, log = start_sqlite_server(), tmp_path / "log"
    client, account = server.client, server.client.register("Loopy")
    clock = {"seconds": 600, "on_timeout": "forfeit"}
    held, *others = (
        client.create(home, {"manager": account["id"]}, clock=clock) for home in (ADA, GALEANO, GALEANO)
    )

    with running(
        f"{bots}:loops", server, account, log, "--concurrency", "1", "--think", "0.3", "--matches", "3"
    ) as bot:
        eventually(lambda: client.view(held["match"])["status"] == "playing")
        client.play_until(
            client.view(held["match"], held["tokens"]["home"]), held["tokens"]["home"], "draft_player"
        )
        assert [client.view(each["match"])["status"] for each in others] == ["waiting"] * 2
        ok(client.command(held["match"], held["tokens"]["home"], {"type": "resign"}))
        assert bot.wait(90) == 0

    assert [client.view(each["match"])["result"]["reason"] for each in others] == ["full_time"] * 2
    assert log.read_text().count("was stopped after 0.3 seconds") == 4


@pytest.mark.parametrize(
    ("deadlines", "other_clocks", "seconds"),
    [([None], [], 120), ([10], [], 8), ([10, 10, 10, 10], [], 2), ([10, 1000], [], 8), ([None], [30, 60], 8)],
)
def test_a_decision_gets_the_time_that_keeps_every_deadline(deadlines, other_clocks, seconds):
    now = datetime.now(UTC)
    queue = [
        SimpleNamespace(match=None, deadline=left and now + timedelta(seconds=left)) for left in deadlines
    ]

    assert seconds_for(queue, dict(enumerate(other_clocks)), 120) == pytest.approx(seconds, rel=0.2)


def test_by_default_only_matches_with_a_fast_clock_are_limited():
    fast, slow = {"clock": {"seconds": 30}}, {"clock": None}

    assert (has_room([fast, slow, slow], 30, None), has_room([fast, fast], 30, None)) == (True, False)
    assert has_room([fast, fast, *[slow] * 99], 86_400, None)
