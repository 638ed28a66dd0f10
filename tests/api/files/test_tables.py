import codecs
from datetime import date

import pytest

from touchline.api.files.cells import whole_number, words, yes_or_no
from touchline.api.files.dates import read_dates
from touchline.api.files.tables import read_table, table_text
from touchline.api.files.text import Unreadable

CLEAN = 'name,club,goals\nZoë,"Rovers, The",3\nAbe,City,0\n'
SEMICOLONS = "name;club;goals\nZoë;Rovers, The;3\nAbe;City;0\n"


@pytest.fixture
def read(tmp_path):
    def read(content):
        (tmp_path / "t.csv").write_bytes(content if isinstance(content, bytes) else content.encode())
        return read_table(tmp_path / "t.csv", ["name", "club", "goals"])

    return read


@pytest.mark.parametrize(
    "content",
    [
        CLEAN,
        SEMICOLONS,
        SEMICOLONS.replace(";", "\t"),
        "| name | club | goals |\n|---|---|--:|\n| Zoë | Rovers, The | 3 |\n| Abe | City | 0 |",
        "sep=;\n" + SEMICOLONS,
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.encode("utf-8-sig"),
        CLEAN.encode("latin-1"),
        CLEAN.encode("utf-16"),
        CLEAN.encode("utf-16-le"),
        codecs.BOM_UTF16_BE + CLEAN.encode("utf-16-be"),
        CLEAN.encode("utf-32"),
        CLEAN.replace("ë", "e\u0308"),
        CLEAN.replace("name,club,goals", " NAME , Club\u00a0,Goals:"),
        'Scorers, by name; "unofficial\n,,\n\n' + CLEAN,
        CLEAN.replace("Abe", "\n,,\nname,club,goals\nAbe") + " \n\x1a",
        'notes,goals,club,name\n"two\nlines",3,"Rovers, The",Zoë,more\n,="0", City ,Abe',
    ],
)
def test_a_table_reads_the_same_however_it_was_saved(read, content):
    table = read(content)

    cells = [[row[table.column(name)] for name in ("name", "club", "goals")] for row in table.rows]

    assert cells == [["Zoë", "Rovers, The", "3"], ["Abe", "City", "0"]]


def test_rows_keep_the_numbers_that_an_editor_shows(read):
    table = read('Title\n\nname,club\n"Two\nlines",A\n\nShort')

    assert [(row.number, row[1]) for row in table.rows] == [(4, "A"), (7, "")]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (" \n", "is empty"),
        ("1,2,3\n", "has no header"),
        (b"PK\x03\x04", "is no workbook, or is damaged"),
        (b"name,club\nAbe,\x00City\n", "is not text"),
        (CLEAN.encode("utf-16")[:-1], "damaged UTF-16"),
        ('name,club,goals\nZoe,"Rovers,3\nAbe,City,0\n', "row 2 on: a quotation mark is not closed"),
        ("name,Name\nZoe,Abe\n", "columns 1 and 2 are both headed 'name'"),
    ],
)
def test_what_cannot_be_read_is_told_why(read, content, cause):
    with pytest.raises(Unreadable, match=cause):
        read(content).column("name")


def test_a_short_file_in_several_scripts_is_still_utf8(read):
    cells = ["Bodø/Glimt", "\u0414\u043e\u0442\u0430", "2-1"]

    assert read("name\tclub\tgoals\n" + "\t".join(cells)).rows[0].cells == cells


@pytest.mark.parametrize("text", ["=1+1", "+1", "-x", "@SUM(A1)", "'=1", '="a"'])
def test_text_is_guarded_from_spreadsheets_and_read_back_as_it_was(read, text):
    written = table_text([["name", "goals"], [text, -3]])

    assert written.splitlines()[1].lstrip('"').startswith("'")
    assert read(written).rows[0].cells == [text, "-3"]


@pytest.mark.parametrize(
    ("cell", "number"),
    [("3", 3), ("3.0", 3), ("3,00", 3), ("3.000", 3), ("+03", 3), ("−3", -3), ("3E+1", 30)],
)
def test_whole_numbers(cell, number):
    assert whole_number(cell) == number


@pytest.mark.parametrize("cell", ["", "2.5", "2,5", "inf", "nan", "1_0", "3 goals", "1e999"])
def test_what_is_no_whole_number(cell):
    with pytest.raises(ValueError, match="whole number"):
        whole_number(cell)


@pytest.mark.parametrize("cell", ["1,250,000", "1.250.000", "1 250 000", "£1,250,000.00", "1.250.000,0"])
def test_large_numbers_may_be_grouped(cell):
    assert whole_number(cell, may_be_thousands=True) == 1_250_000


@pytest.mark.parametrize("cell", ["1,000", "1.000"])
def test_one_mark_before_three_digits_is_not_guessed_at(cell):
    with pytest.raises(ValueError, match="thousands or decimals"):
        whole_number(cell, may_be_thousands=True)


def test_truth_and_lists():
    assert [yes_or_no(cell) for cell in ("TRUE", "y", "1.0", "No", "0,0", "")] == [True] * 3 + [False] * 3
    assert words("direct; sit-deep,wing-play") == ["direct", "sit-deep", "wing-play"]
    with pytest.raises(ValueError, match="neither"):
        yes_or_no("maybe")


@pytest.mark.parametrize(
    "cells",
    [
        ("2023-08-05", "2023-08-13T15:00:00+01:00"),
        ("05/08/23", "13/08/23"),
        ("8/5/2023 3:00 PM", "8/13/2023"),
        ("5.8.2023", "13.8.2023"),
        ("Sat Aug 5 2023", "Sunday, 13th August 2023"),
        ("05-Aug-23", "13-Aug-23"),
        ("Sa. 5. August 2023", "domenica 13 ago. 2023, 15:00 CEST"),
        ("5 août 2023", "13 sierpnia 2023"),
        ("sábado, 5 de agosto de 2023", "(Sun) 13 Aug 2023 (W32)"),
        ("2023/8/5", "2023. 8. 13."),
        ("2023-08-05", "13/08/2023"),
        ("2023年8月5日", "2023年8月13日"),
        ("23-08-05", "23-08-13"),
        ("20230805", "20230813"),
        ("45143", "45151.625"),
    ],
)
def test_a_column_of_dates_shows_its_own_order(cells):
    assert read_dates([*cells, "soon"]) == [date(2023, 8, 5), date(2023, 8, 13), None]


def test_one_date_that_fits_only_one_order_settles_it_for_the_column():
    assert read_dates(["01/05/2023", "12/05/2023", "12/25/2023", "01/05/2023"])[0] == date(2023, 1, 5)
    assert read_dates(["05/01/2023", "05/12/2023", "05/02/2023", "25/05/2023"])[0] == date(2023, 1, 5)


@pytest.mark.parametrize("cell", ["Sat Aug 5", "5 août", "today", "2023", "15:00", "Round 3", "9" * 400, ""])
def test_part_of_a_date_is_no_date(cell):
    assert read_dates([cell]) == [None]


def test_a_year_in_two_digits_is_from_1960_to_2059():
    assert read_dates(["30/07/66", "30/07/59"]) == [date(1966, 7, 30), date(2059, 7, 30)]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32"])
def test_only_a_guessed_encoding_is_noted(read, encoding):
    polish = CLEAN.replace("Zoë", "Łódka")

    assert read(polish.encode(encoding)).notes == []
    [note] = read(polish.encode("cp1250")).notes
    assert note.startswith("'£ódka' was read as Windows-1252")
    assert "--encoding" in note


def test_a_file_that_is_only_partly_utf8_is_noted(read):
    [note] = read(CLEAN.encode() + "Zoë,Town,1".encode("cp1252")).notes

    assert note.startswith("'ZoÃ«' was read as Windows-1252")


def test_a_long_file_is_judged_by_all_of_its_bytes(read):
    table = read((CLEAN.replace("ë", "e") + "Abe,City,0\n" * 20_000 + "Zoë,Town,1").encode("cp1252"))

    assert (table.rows[-1][0], len(table.notes)) == ("Zoë", 1)
