import ast
import csv
import io
import re
import sys
from collections import Counter
from pathlib import Path

import duckdb
import httpx
import pandas
import pytest
from click.testing import CliRunner

from tests.archive.contents import loaded, unpacked
from tests.clients.guide import needs, run, shell
from tests.support.client import GALEANO, auth, ok
from tests.support.competitions import COACH, START
from tests.support.exports import against_galeano, export_of
from tests.support.server import Server, eventually
from tests.support.service import change, create, tell
from tests.support.signatures import HOST
from touchline.api.cli.main import main

PAGE = (Path(__file__).parents[3] / "docs" / "analysis.md").read_text(encoding="utf-8")
FORMULA = '=HYPERLINK("x"), Zoë'
SIDES, COUNTED = ("home", "away"), ("goals", "yellow_cards", "red_cards", "shots")


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    """A server with 50 public matches that are finished, one that is unlisted, and one in play.

    The public ones include a league's three and an import.
    """
    folder = tmp_path_factory.mktemp("played")
    with Server(folder, folder / "touchline.db") as server:
        client = server.client
        server.token = client.register("Ada")["token"]
        for visibility in ("public", "unlisted"):
            match = client.create({"name": FORMULA}, token=server.token, visibility=visibility)["match"]
            ok(client.command(match, server.token, {"type": "delegate"}))
        server.unlisted, server.in_play = match["id"], client.create()["match"]["id"]
        server.league = a_league(client, server.token)
        server.imported = against_galeano().record.id
        (file := folder / "import.jsonl").write_bytes(export_of(against_galeano()))
        assert CliRunner().invoke(main, ["import", str(file), "--database", server.database]).exit_code == 0
        eventually(lambda: client.get(f"/v1/matches/{server.imported}").is_success)
        for name in ("NA", "null"):
            created = client.create({"name": name}, seed=name)
            ok(client.command(created["match"], created["tokens"]["home"], {"type": "delegate"}))
        for number in range(2, 45):
            terms = {"seed": str(number), "options": {"tiebreak": "penalties"}}
            client.create(
                *([COACH] * 2 if number % 8 == 0 else [GALEANO] * 2),
                ruleset=("five-a-side", "eleven-a-side")[number % 8 == 0],
                **terms,
            )
        server.listed = ok(client.get("/v1/matches?status=finished"))["items"]
        server.public = [match["id"] for match in server.listed]
        server.stats = {id: ok(client.get(f"/v1/matches/{id}/stats")) for id in server.public}
        yield server


def a_league(client, token):
    terms = {"name": "Winter League", "ruleset": "five-a-side", "format": "league", "entrants": [GALEANO] * 3}
    id = ok(client.post("/v1/competitions", json=terms, headers=auth(token)))["id"]
    ok(client.post(f"/v1/competitions/{id}/commands", json=START, headers=auth(token)))
    eventually(lambda: ok(client.get(f"/v1/competitions/{id}"))["status"] == "finished")
    return id


def export(*arguments):
    return CliRunner().invoke(main, ["export", *map(str, arguments)], catch_exceptions=False)


def table(name, *arguments):
    done = export("--table", name, *arguments)
    assert done.exit_code == 0, done.stderr
    return list(csv.DictReader(io.StringIO(done.stdout_bytes.decode())))


@pytest.fixture(scope="module")
def manual(played, tmp_path_factory):
    """The folder in which the manual's commands have run, and what each of its programs printed there."""
    folder = tmp_path_factory.mktemp("manual")
    commands, programs = (re.findall(f"```{language}\n(.*?)```", PAGE, re.S) for language in ("sh", "python"))
    shell("".join(commands).replace("http://127.0.0.1:8000", played.url), played.url, folder)
    return folder, *(ast.literal_eval(run([sys.executable, "-c", p], played.url, folder)) for p in programs)


@needs("bash")
def test_the_manuals_pandas_example_counts_the_goals_of_managers_called_na_and_null(played, manual):
    expected = Counter()
    for match in played.listed:
        expected[match["seats"]["home"]["name"]] += match["score"]["home"]

    assert manual[2] == dict(expected)
    assert {"NA", "null", FORMULA} < set(expected)


@needs("bash")
def test_the_manuals_duckdb_example_gives_the_goals_shots_and_cards_of_the_statistics(played, manual):
    folder, found, _ = manual
    assert len(played.stats) == 50
    assert {(match, side): counts for match, side, *counts in found} == {
        (id, side): [stats[side]["totals"][measure] for measure in COUNTED]
        for id, stats in played.stats.items()
        for side in SIDES
    }

    shots = list(csv.DictReader((folder / "shots.csv").open(encoding="utf-8")))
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
    assert [id for id, row in stored.items() if row["imported"] != "False"] == [played.imported]
    assert table("matches", played.imported, "--server", played.url) == [stored[played.imported]]
    assert stored[played.unlisted]["home_manager"] == f"'{FORMULA}"
    for id, stats in played.stats.items():
        assert all(
            float(stored[id][f"{s}_{name}"]) == stats[s]["totals"][name]
            for s in SIDES
            for name in (*COUNTED, "expected_goals")
        )


@pytest.mark.parametrize("source", ["--server", "--database"])
def test_filters_choose_the_matches_that_the_list_would(played, source, tmp_path_factory):
    def chosen(*filters):
        folder, where = (
            tmp_path_factory.mktemp("chosen"),
            {"--server": played.url}.get(source, played.database),
        )
        assert export(*filters, source, where, "--token", played.token, "--folder", folder).exit_code == 0
        return {file.name.removesuffix(".jsonl") for file in folder.iterdir()}

    newest = played.listed[:9]
    assert chosen("--manager", "ada") == {played.public[-1], played.unlisted}
    assert chosen("--competition", played.league) == {m["id"] for m in played.listed if m["competition"]}
    assert chosen("--since", newest[3]["created"], "--until", newest[1]["created"]) == {*played.public[2:4]}
    assert chosen("--since", newest[-1]["created"], "--ruleset", "eleven-a-side") == {newest[4]["id"]}
    assert chosen("--manager", "nobody") == chosen("--until", "2001-01-01") == set()


def test_a_competitions_id_gives_its_export_or_the_rows_of_its_matches(played):
    whole = played.client.get(f"/v1/competitions/{played.league}/export").content
    for source in (("--server", played.url), ("--database", played.database)):
        assert export(played.league, *source).stdout_bytes == whole
        assert [row["competition"] for row in table("matches", played.league, *source)] == [played.league] * 3


def test_an_organiser_gets_the_rows_of_a_competition_that_the_host_has_hidden(start_sqlite_server):
    server = start_sqlite_server()
    league = a_league(server.client, token := server.client.register("Olive")["token"])
    assert CliRunner().invoke(main, ["admin", "hide", league, "--database", server.database]).exit_code == 0

    assert "masked a name" in export(league, "--table", "matches", "--server", server.url).stderr
    assert len(table("matches", league, "--server", server.url, "--token", token)) == 3


def test_an_earlier_releases_store_is_left_as_it_is_until_its_host_upgrades_it(tmp_path):
    (database := tmp_path / "old.db").write_bytes(as_kept := unpacked("store.v1.sqlite"))
    done = export("--all", "--database", database)
    assert (done.exit_code, "touchline upgrade" in done.stderr, database.read_bytes()) == (2, True, as_kept)

    assert CliRunner().invoke(main, ["rebuild", "--database", str(database)]).exit_code == 0
    rows = table("matches", "--all", "--database", database)
    assert {row["match"] for row in rows} == {*loaded("store.v1.shown.json")["finished"]}


def test_a_competitions_export_that_breaks_off_leaves_no_file(monkeypatch, tmp_path):
    def half():
        yield b"{}"
        raise httpx.ReadError("Connection reset")

    def answer(_, request):
        if request.url.path.startswith("/v1/matches"):
            return httpx.Response(404, json={"code": "match_not_found", "detail": "None."})
        return httpx.Response(200, content=half() if request.url.path.endswith("export") else b'{"id": 1}')

    monkeypatch.setattr(httpx.HTTPTransport, "handle_request", answer)
    done = export("0" * 32, "--server", "https://club.test", "--folder", tmp_path)
    assert (done.exit_code, "broke off" in done.stderr, list(tmp_path.iterdir())) == (2, True, [])


def test_duckdb_reads_a_name_in_quotes_that_comes_after_its_sample(played, tmp_path):
    plain, awkward = (
        export(id, "--table", "shots", "--server", played.url).stdout.splitlines(keepends=True)
        for id in (played.public[0], played.unlisted)
    )
    (file := tmp_path / "shots.csv").write_text(
        "".join([*plain[:1], *plain[1:2] * 30_000, *awkward[1:]]), "utf-8"
    )
    assert (f"'{FORMULA}",) in duckdb.sql(f"SELECT DISTINCT team FROM '{file}'").fetchall()


@pytest.mark.parametrize("name", ["events.csv", "events.parquet"])
def test_minutes_are_numbers_even_after_many_matches_that_have_none(played, tmp_path, name):
    five, eleven = played.public[0], played.public[4]
    ids, file = [five] * 100 + [eleven, five], tmp_path / name
    assert export(*ids, "--table", "events", "--database", played.database, "--output", file).exit_code == 0

    table = duckdb.sql(f"FROM '{file}'")
    assert table.aggregate("max(minute), max(zone)").fetchall() == [(90, 11)]
    in_order = {id: list(range(1, played.stats[id]["version"] + 1)) for id in (five, eleven)}
    assert len(in_order[five]) * 100 > 20_480  # what DuckDB samples
    rows = table.project("match, seq").fetchall()
    written = [id for id, seq in rows if seq == 1]
    assert (sorted(written), rows) == (sorted(ids), [(id, seq) for id in written for seq in in_order[id]])


@pytest.mark.parametrize("name", ["matches", "events", "shots"])
def test_parquet_has_what_csv_has(played, tmp_path, name):
    wanted = *played.public[:8], "--table", name, "--server", played.url, "--output"
    for file in ("table.csv", "table.parquet"):
        assert export(*wanted, tmp_path / file).exit_code == 0

    typed, text = (duckdb.sql(f"FROM '{tmp_path}/table.{end}'") for end in ("parquet", "csv"))
    assert typed.columns == text.columns
    assert typed.project(cells := "COLUMNS(*)::VARCHAR").fetchall() == text.project(cells).fetchall() != []


def test_a_table_of_no_matches_has_its_columns(played, tmp_path):
    file = tmp_path / "none.parquet"
    export("--manager", "nobody", "--server", played.url, "--table", "shots", "--output", file)

    shots = pandas.read_parquet(file)
    assert (len(shots), shots["minute"].dtype, shots["goal"].dtype) == (0, "int64", "bool")


def test_a_table_that_cannot_be_finished_leaves_the_old_file(played, tmp_path):
    (file := tmp_path / "shots.parquet").write_text("old")
    done = export(played.public[0], "0" * 32, "--server", played.url, "--table", "shots", "--output", file)

    assert (done.exit_code, list(tmp_path.iterdir()), file.read_text()) == (2, [file], "old")


def test_a_substitution_names_who_comes_on(played):
    rows = table("events", played.public[4], "--server", played.url)
    made = [row for row in rows if row["type"] == "SubstitutionMade"]
    events = played.client.events_of({"id": played.public[4]}, "SubstitutionMade")
    assert [row["player"] for row in made] == [event["player_on"] for event in events] != []
    assert all(row["player_name"] in row["text"] for row in made)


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
        (["../x", "--database", played.database, "--folder", tmp_path], "is no id"),
        (["0" * 32, "--database", played.database, "--table", "shots"], "no match with that id"),
        (["0" * 32, "--server", played.url, "--table", "shots"], "no match with that id"),
        ([played.unlisted, "--since", "2001-01-01", "--server", played.url], "Either name the matches"),
        (["--since", "01/02/2030", "--server", played.url], "give 2030-06-01"),
        (["--manager", "me", "--database", played.database], "does not know who `me` is"),
        (["--server", played.url], "or give --all"),
        (["--all", "--table", "shots", "--output", "shots.xlsx"], "ends in .parquet or .csv"),
        (["--all", "--output", "shots.csv"], "is for a --table"),
        (["--all", "--database", tmp_path / "none.db"], "There is no store"),
        (["--all", "--server", played.url, "--database", played.database], "not both"),
    ]:
        done = export(*arguments)
        assert (done.exit_code, cause in done.stderr, done.stdout) == (2, True, ""), done.stderr


async def two_signed_matches(_, client):
    ok(await client.get("/.well-known/jwks.json"))
    return [ok(await create(client, GALEANO, GALEANO))["match"]["id"] for _ in range(2)]


def test_a_table_needs_neither_the_hosts_key_nor_a_store_that_has_been_served(tmp_path):
    ids = tell(two_signed_matches, tmp_path / "own.db", signing_key=HOST)
    assert (
        CliRunner().invoke(main, ["copy", str(tmp_path / "own.db"), str(tmp_path / "copy.db")]).exit_code == 0
    )
    wanted = "--ruleset", "five-a-side", "--database", tmp_path / "copy.db"
    assert [row["match"] for row in table("matches", *wanted)] == ids
    assert "Give --signing-key" in export(*wanted).stderr


def test_a_damaged_match_is_left_out_of_all_and_the_rest_are_written(tmp_path):
    spoilt, whole = tell(two_signed_matches, database := tmp_path / "touchline.db")
    change(
        database,
        "DELETE FROM {log} WHERE originator_id = ? AND originator_version = 1",
        (f"match:{spoilt}",),
    )
    done = export("--all", "--database", database, "--table", "matches")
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
