import ast
import csv
import io
import re
import sys
from collections import Counter
from pathlib import Path

import pytest
from click.testing import CliRunner

from tests.clients.guide import needs, run, shell
from tests.support.client import GALEANO, ok
from tests.support.competitions import COACH
from tests.support.server import Server
from tests.support.service import change
from touchline.api.cli.main import main

PAGE = (Path(__file__).parents[3] / "docs" / "analysis.md").read_text(encoding="utf-8")
FORMULA = '=HYPERLINK("x"), Zoë'
SIDES, COUNTED = ("home", "away"), ("goals", "yellow_cards", "red_cards", "shots")


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    """A server with 50 public matches that are finished, one that is unlisted, and one in play."""
    folder = tmp_path_factory.mktemp("played")
    with Server(folder, folder / "touchline.db") as server:
        client = server.client
        server.token = client.register("Ada")["token"]
        for visibility in ("public", "unlisted"):
            match = client.create({"name": FORMULA}, token=server.token, visibility=visibility)["match"]
            ok(client.command(match, server.token, {"type": "delegate"}))
        server.unlisted, server.in_play = match["id"], client.create()["match"]["id"]
        for number in range(49):
            terms = {"seed": str(number), "options": {"tiebreak": "penalties"}}
            client.create(
                *([COACH] * 2 if number % 4 == 0 else [GALEANO] * 2),
                ruleset=("five-a-side", "eleven-a-side")[number % 4 == 0],
                **terms,
            )
        server.public = [match["id"] for match in ok(client.get("/v1/matches?status=finished"))["items"]]
        server.stats = {id: ok(client.get(f"/v1/matches/{id}/stats")) for id in server.public}
        yield server


def export(*arguments):
    return CliRunner().invoke(main, ["export", *map(str, arguments)], catch_exceptions=False)


def table(name, *arguments):
    done = export("--table", name, *arguments)
    assert done.exit_code == 0, done.stderr
    return list(csv.DictReader(io.StringIO(done.stdout_bytes.decode())))


@needs("bash")
def test_the_manuals_duckdb_example_gives_the_goals_shots_and_cards_of_the_statistics(played, tmp_path):
    commands, query = (re.search(f"```{language}\n(.*?)```", PAGE, re.S)[1] for language in ("sh", "python"))
    shell(commands.replace("http://127.0.0.1:8000", played.url), played.url, tmp_path)
    found = ast.literal_eval(run([sys.executable, "-c", query], played.url, tmp_path))
    assert len(played.stats) == 50
    assert {(match, side): counts for match, side, *counts in found} == {
        (id, side): [stats[side]["totals"][measure] for measure in COUNTED]
        for id, stats in played.stats.items()
        for side in SIDES
    }

    shots = list(csv.DictReader((tmp_path / "shots.csv").open(encoding="utf-8")))
    assert Counter(
        (shot["match"], shot["player_name"], shot["moment"]) for shot in shots if shot["goal"] == "True"
    ) == Counter(
        (id, goal["name"], goal["moment"])
        for id, stats in played.stats.items()
        for goal in stats["incidents"]
        if goal["kind"] == "goal"
    )
    elevens = [shot for shot in shots if shot["ruleset"] == "eleven-a-side"]
    assert all(1 <= int(shot["minute"]) <= 90 and 0 <= float(shot["chance"]) <= 1 for shot in elevens)
    assert {shot["lane"] for shot in elevens if shot["zone"] == "11"} == {"centre"}
    assert {shot["lane"] for shot in elevens} == {"left", "centre", "right"}


def test_a_store_gives_all_of_its_matches_and_a_server_those_that_the_caller_may_list(played):
    stored = {row["match"]: row for row in table("matches", "--all", "--database", played.database)}
    assert set(stored) == {*played.public, played.unlisted}
    served = table("matches", "--all", "--server", played.url, "--token", played.token)
    assert sorted(served, key=str) == sorted(stored.values(), key=str)
    assert stored[played.unlisted]["home_manager"] == f"'{FORMULA}"
    for id, stats in played.stats.items():
        assert all(
            float(stored[id][f"{s}_{name}"]) == stats[s]["totals"][name]
            for s in SIDES
            for name in (*COUNTED, "expected_goals")
        )


def test_no_cell_of_an_event_is_a_formula(played):
    cells = [
        cell for row in table("events", played.unlisted, "--server", played.url) for cell in row.values()
    ]
    assert (
        any(FORMULA in cell for cell in cells),
        [cell for cell in cells if cell.startswith(tuple("=+-@"))],
    ) == (True, [])


def test_an_export_is_the_one_that_the_server_signs(played, tmp_path):
    first, second = played.public[:2]
    files = [played.client.get(f"/v1/matches/{id}/export").content for id in (first, second)]
    assert export(first, second, "--server", played.url).stdout_bytes == b"".join(files)
    assert export(first, "--database", played.database, "--folder", tmp_path / "new").exit_code == 0
    assert (tmp_path / "new" / f"{first}.jsonl").read_bytes() == files[0]


def test_what_cannot_be_exported_is_named(played, tmp_path):
    for arguments, cause in [
        ([played.in_play, "--server", played.url], "only once it is finished"),
        ([played.in_play, "--database", played.database], "only once it is finished"),
        (["../x", "--database", played.database, "--folder", tmp_path], "no match with that id"),
        (["--server", played.url], "or give --all"),
        (["--all", "--database", tmp_path / "none.db"], "There is no store"),
        (["--all", "--server", played.url, "--database", played.database], "not both"),
    ]:
        done = export(*arguments)
        assert (done.exit_code, cause in done.stderr, done.stdout) == (2, True, ""), done.stderr


def test_a_damaged_match_is_left_out_of_all_and_the_rest_are_written(start_sqlite_server):
    server = start_sqlite_server()
    spoilt, whole = (server.client.create(GALEANO, GALEANO)["match"]["id"] for _ in range(2))
    server.stop()
    change(
        server.database,
        "DELETE FROM {log} WHERE originator_id = ? AND originator_version = 9",
        (f"match:{spoilt}",),
    )
    done = export("--all", "--database", server.database, "--table", "matches")
    assert (done.exit_code, f"{spoilt} is left out" in done.stderr) == (1, True)
    assert [line[:32] for line in done.stdout.splitlines()[1:]] == [whole]


def test_large_answers_are_compressed_if_the_client_accepts_it_and_streams_never(played):
    def encoding(route, accepts="gzip, br"):
        answer = played.client.get(
            f"/v1/matches/{played.public[0]}{route}", headers={"accept-encoding": accepts}
        )
        assert answer.is_success
        return answer.headers.get("content-encoding"), answer.num_bytes_downloaded / len(answer.content)

    for route in ("/export", "/events"):
        name, share = encoding(route)
        assert (name, share < 0.4) == ("gzip", True)
    for route, accepts in (
        ("/stream", "gzip"),
        ("/events?limit=3", "gzip"),
        ("/export", "identity"),
        ("/export", "br, gzip;q=0"),
    ):
        assert encoding(route, accepts) == (None, 1)
