from datetime import date
from zipfile import ZIP_DEFLATED, ZipFile

import openpyxl
import pytest

from tests.support.league import HEADER, RESULTS, ROWS
from tests.support.workbooks import WRITERS, write_ods, write_xlsx
from touchline.api.files.results import read_results
from touchline.api.files.text import Unreadable
from touchline.domain.match.model.sides import Pair

TYPED = [
    HEADER.split(","),
    *([date.fromisoformat(r[0]), *r[1:3], *map(float, r[3:])] for r in (row.split(",") for row in ROWS)),
]
ONE_MATCH = [["Home", "Away", "Score"], [1860.0, "Corve", "2-1"]]
CELL_LIMIT = "1,000,000 cells"


@pytest.fixture(params=WRITERS)
def book(request, tmp_path):
    def book(sheets):
        WRITERS[request.param](path := tmp_path / f"results{request.param}", sheets)
        return path

    return book


def test_a_workbook_reads_as_its_csv_does_whatever_it_is_called(book, tmp_path):
    (tmp_path / "results.csv").write_text(RESULTS, encoding="utf-8")
    renamed = book({"Results": [["Our league"], [], *TYPED]}).rename(tmp_path / "download")

    assert read_results(renamed, {}) == read_results(tmp_path / "results.csv", {})


def test_date_cells_tell_seasons_apart(book):
    later = [[row[0].replace(year=2024), *row[1:]] for row in TYPED[1:]]

    with pytest.raises(Unreadable, match=r"'2023' \(6 rows\), '2024' \(6 rows\)"):
        read_results(book({"Results": TYPED + later}), {})


def test_a_score_turned_into_a_date_is_refused_at_its_row(book):
    path = book({"Results": [["Two\nlines"], [], *ONE_MATCH, ["Corve", "Eyot", date(2024, 1, 2)]]})

    with pytest.raises(Unreadable, match=r"row 5, column Score: '2024-01-02' .* turns scores into dates"):
        read_results(path, {})


def test_the_one_sheet_with_results_is_found_and_the_rest_are_noted(book):
    results = read_results(book({"Read me": [["Date", "today"]], "Results": ONE_MATCH, "Blank": []}), {})

    assert [fixture.clubs for fixture in results.fixtures] == [Pair("1860", "Corve")]
    assert results.notes == ["sheet 'Read me' is not used"]


def test_several_sheets_with_results_need_a_choice(book):
    path = book({"League": TYPED, "Cup": ONE_MATCH})

    with pytest.raises(Unreadable, match=r"2 sheets: 'League', 'Cup'.*--sheet NAME"):
        read_results(path, {})
    with pytest.raises(Unreadable, match="has no sheet 'Shield', only 'League', 'Cup'"):
        read_results(path, {}, sheet="Shield")
    assert len(read_results(path, {}, sheet="cup").fixtures) == 1


def test_a_hidden_sheet_is_read_only_by_name(tmp_path):
    write_xlsx(path := tmp_path / "results.xlsx", {"League": TYPED, "Old": ONE_MATCH})
    workbook = openpyxl.load_workbook(path)
    workbook["Old"].sheet_state = "hidden"
    workbook.save(path)

    assert [len(read_results(path, {}, sheet=sheet).fixtures) for sheet in (None, "Old")] == [6, 1]


def test_a_workbook_that_is_cut_short_is_refused_and_prints_nothing(book, capfd):
    path = book({"Results": TYPED})
    path.write_bytes(path.read_bytes()[:600])

    with pytest.raises(Unreadable, match="damaged"):
        read_results(path, {})
    assert capfd.readouterr() == ("", "")


def test_a_workbook_with_a_password_is_refused(tmp_path):
    locked = "<manifest:file-entry><manifest:encryption-data/></manifest:file-entry>"
    write_ods(tmp_path / "results.ods", {"Results": TYPED}, manifest=locked)

    with pytest.raises(Unreadable, match="password"):
        read_results(tmp_path / "results.ods", {})


@pytest.mark.parametrize(
    "cells", [["XFD1048576"], ["A1", "XFD1048576"], ["A1", "CA1048576"], ["A1", "ALL1001"]]
)
def test_a_tiny_workbook_with_a_far_cell_is_refused(tmp_path, cells):
    workbook = openpyxl.Workbook()
    for cell in cells:
        workbook.active[cell] = "Home"
    workbook.save(tmp_path / "results.xlsx")

    with pytest.raises(Unreadable, match=CELL_LIMIT):
        read_results(tmp_path / "results.xlsx", {})


@pytest.mark.parametrize("repeats", [(1001, 1000), (90_000, 1000), (1_048_576, 16_384)])
def test_repeated_rows_count_in_full(tmp_path, repeats):
    write_ods(tmp_path / "results.ods", {"Results": [[1]]}, repeats)

    with pytest.raises(Unreadable, match=CELL_LIMIT):
        read_results(tmp_path / "results.ods", {})


def test_a_workbook_that_unpacks_to_too_much_is_refused(tmp_path):
    write_xlsx(path := tmp_path / "results.xlsx", {"Results": TYPED})
    with ZipFile(path, "a", ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("padding", bytes(100 * 2**20))

    with pytest.raises(Unreadable, match=r"unpacks to too much.*100 MB"):
        read_results(path, {})


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        (["Corve", "Eyot", "#REF!"], "row 3, column Score: '#REF!'"),
        (["Corve", "#NAME?", "1-0"], "row 3, column Away: '#NAME.' is a spreadsheet's error"),
        (["Corve", "Eyot", "=Z1"], "row 3, column Score: '#UNCALCULATED!'"),
    ],
)
def test_an_error_or_a_formula_without_a_result_is_refused_at_its_cell(tmp_path, row, cause):
    write_xlsx(path := tmp_path / "results.xlsx", {"Results": [*ONE_MATCH, row]})

    with pytest.raises(Unreadable, match=cause):
        read_results(path, {})


@pytest.mark.parametrize("error", ["#REF!", "#N/A"])
def test_an_error_is_no_unplayed_match_in_any_format(book, error):
    path = book({"Results": [[], *ONE_MATCH, ["Corve", "Eyot", error]]})

    with pytest.raises(Unreadable, match=f"row 4, column Score: '{error}' is a spreadsheet's error"):
        read_results(path, {})


def test_an_error_in_a_column_that_is_not_used_does_no_harm(tmp_path):
    rows = [[*ONE_MATCH[0], "Odds"], [*ONE_MATCH[1], "#DIV/0!"]]
    write_xlsx(path := tmp_path / "results.xlsx", {"Results": rows})

    assert [fixture.played for fixture in read_results(path, {}).fixtures] == [True]
