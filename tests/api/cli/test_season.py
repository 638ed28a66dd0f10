import csv
import json
import re
from pathlib import Path

import pytest
from click.testing import CliRunner

from tests.support.league import POINTS, RESULTS
from touchline.api.cli.main import main

QUICKLY = ("--trials", 1, "--replays", 2, "--jobs", 1)


def run(*arguments):
    return CliRunner().invoke(main, list(map(str, arguments)))


@pytest.fixture
def season(tmp_path):
    def season(text, *flags):
        (tmp_path / "league.csv").write_text(text, encoding="utf-8")
        return run("season", tmp_path / "league.csv", *flags)

    return season


def test_the_real_table_is_beside_a_simulated_one_that_jobs_do_not_change(season):
    result = season(RESULTS, *QUICKLY, "--json")

    report = json.loads(result.stdout)
    assert (result.stderr, report["matches"], report["replays"], report["squads"]) == ("", 6, 2, "invented")
    assert {line["team"]: line["real_points"] for line in report["table"]} == POINTS
    assert 12 <= sum(line["mean_points"] for line in report["table"]) <= 18
    for odds in ("title", "relegation"):
        assert sum(line[odds] for line in report["table"]) == pytest.approx(1, abs=0.001)
    assert report["per_match"]["goals"]["real"] == 2.5
    assert season(RESULTS, *QUICKLY, "--json", "--jobs", 2).stdout == result.stdout


def test_unplayed_fixtures_are_simulated(season):
    text = "Home,Away,Score\nAldwick,Corve,1-0\n" + "Corve,Aldwick,\n" * 9

    report = json.loads(season(text, *QUICKLY, "--json").stdout)

    assert (report["matches"], report["unplayed"], report["correlation"]) == (10, 9, None)
    assert [(line["played"], line["real_points"]) for line in report["table"]] == [(1, 3), (1, 0)]
    assert sum(line["mean_points"] for line in report["table"]) >= 20


def test_the_clubs_are_saved_as_a_pack_to_play_with(season, tmp_path):
    result = season(RESULTS.replace("Corve", "[red]Corve"), *QUICKLY, "--save-pack", tmp_path / "clubs")

    assert "[red]Corve" in result.stdout
    assert "squads are invented" in result.stdout
    assert "\nbremont,Brémont," in (tmp_path / "clubs/teams.csv").read_text("utf-8")
    assert run("simulate", "eleven-a-side", "--pack", tmp_path / "clubs", "--matches", 1).exit_code == 0


def test_a_name_is_no_formula_in_csv(season):
    result = season(RESULTS.replace("Aldwick", "=1+1"), "--replays", 0, "--csv")

    first = next(csv.DictReader(result.stdout.splitlines()))
    assert (first["team"], first["real_points"], first["mean_points"]) == ("'=1+1", "9", "")


def test_a_name_that_the_terminal_cannot_spell_does_not_stop_the_table(tmp_path):
    (tmp_path / "league.csv").write_text(RESULTS.replace("Corve", "東京"), encoding="utf-8")

    result = CliRunner(charset="latin-1").invoke(
        main, ["season", str(tmp_path / "league.csv"), "--replays=0"]
    )

    assert (result.exit_code, "Brémont" in result.stdout, "??" in result.stdout) == (0, True, True)


def test_another_encoding_can_be_named(tmp_path):
    (tmp_path / "league.csv").write_text(RESULTS.replace("Corve", "Łódź"), encoding="cp1250")

    result = run("season", tmp_path / "league.csv", "--replays", 0, "--encoding", "windows-1250")

    assert "Łódź" in result.stdout


def test_notes_go_to_standard_error_with_control_codes_spelled_out(season):
    result = season(RESULTS + "The \x1b[2J end", "--replays", 0, "--json")

    assert result.stderr == "Note: row 8 is not a match: 'The \\x1b[2J end'\n"
    assert json.loads(result.stdout)["matches"] == 6


@pytest.mark.parametrize(
    ("text", "flags", "cause"),
    [
        ("", (), "league.csv is empty"),
        ("Home,Away,Score\nA,B,\nB,A,", (), "no match with a score"),
        (RESULTS, ("--relegated", 4), "less than the number of clubs"),
        (RESULTS, ("--column", "colour=HS"), "home_team"),
        (RESULTS, ("--column", "score=Tore"), "has no column 'Tore'"),
        (RESULTS, ("--encoding", "base64"), "'base64' is not an encoding"),
        (RESULTS, ("--encoding", "ascii"), "needs its encoding named"),
        (RESULTS, ("--sheet", "2023"), "is no workbook"),
        (RESULTS, ("--save-pack", "."), "nothing is overwritten"),
    ],
)
def test_unusable_input_gets_one_message(season, text, flags, cause):
    result = season(text, *flags)

    assert (result.exit_code, result.stdout) == (2, "")
    assert cause in result.stderr


def test_a_file_called_json_is_held_to_it(tmp_path):
    (tmp_path / "en.1.json").write_text('// A comment\n{"matches": [{\n"score": {')

    result = run("season", tmp_path / "en.1.json")

    assert (result.exit_code, "is not JSON" in result.stderr) == (2, True)


MISREAD = Path(__file__).parents[3].parent / "shared" / "data" / "misread"


@pytest.mark.outside_data
@pytest.mark.skipif(not MISREAD.is_dir(), reason="these results files are not beside the repository")
@pytest.mark.parametrize(
    ("name", "said"),
    [
        ("year_month_day.csv", r"2 seasons: '2013' \(12 rows\), '2014' \(12 rows\)"),
        ("spanish_dates.csv", r"2 seasons: '2023-24' \(12 rows\), '2024-25' \(12 rows\)"),
        ("extra_time.json", r"1  Ashby +2 +3-1 +6"),
        ("error_cells.xlsx", "row 6, column HG: '#REF!'"),
        ("windows_1250.csv", "read as Windows-1252.*--encoding"),
        ("counter_in_names.csv", r"(?s)^Matches: 6\..*\n 4  \w+ +3 [^\n]*\n(?! 5)"),
        ("result_letter.csv", r"^Matches: 3\."),
    ],
)
def test_shapes_of_public_files_that_were_once_misread(name, said):
    result = CliRunner().invoke(main, ["season", str(MISREAD / name), "--replays", "0"])

    assert re.search(said, result.output)
