import csv
import json
import re
from pathlib import Path

import pytest
from click.testing import CliRunner

from tests.support.workbooks import WRITERS
from touchline.api.cli.main import main
from touchline.domain.games import CURRENT

BUILT_IN = {name: pack for rules in CURRENT.values() for name, pack in rules.packs().items()}


def run(*arguments):
    return CliRunner().invoke(main, list(map(str, arguments)))


def edit(file, pattern, new, count=1):
    text, changes = re.subn(pattern, new, file.read_text("utf-8-sig"), count=count, flags=re.MULTILINE)
    assert changes
    file.write_text(text, "utf-8")


def id_of(path):
    result = run("pack", "check", path)
    assert result.exit_code == 0, result.output
    return result.stdout.split()[-1]


def problems(path):
    result = run("pack", "check", path)
    assert result.exit_code == 1, result.output
    return result.stdout.splitlines()[:-1]


@pytest.fixture
def exported(tmp_path):
    def export(source):
        assert run("pack", "export", source, tmp_path / "mine").exit_code == 0
        return tmp_path / "mine"

    return export


@pytest.fixture
def deck(exported):
    return exported("standard")


@pytest.mark.parametrize("name", BUILT_IN)
def test_an_exported_pack_is_the_same_pack(exported, name):
    assert id_of(exported(name)) == BUILT_IN[name].id


def test_awkward_text_survives_a_folder_and_is_no_formula(exported, tmp_path):
    document = json.loads(BUILT_IN["standard"].document)
    document["players"][0]["name"] = '=HYPERLINK("x", "Zoë")'
    document["description"] = 'A "deck" \\ of 🃏'
    (tmp_path / "deck.json").write_text(json.dumps(document))

    folder = exported(tmp_path / "deck.json")

    assert id_of(folder) == id_of(tmp_path / "deck.json") != BUILT_IN["standard"].id
    assert ",\"'=HYPERLINK" in (folder / "players.csv").read_text("utf-8")


def test_a_deck_saved_by_a_spreadsheet_is_the_same_deck(deck):
    header, *rows = (deck / "players.csv").read_text("utf-8-sig").replace(",", ";").splitlines()
    rows = [re.sub(r";(\d+)(?=;)", r";\1,0", row).replace("true", "WAHR") + ";mint" for row in rows]
    (deck / "players.csv").unlink()
    (deck / "Players.CSV").write_text(
        "\r\n".join(["My cards", header.title() + " ;State", "", *rows]), "cp1252"
    )

    result = run("pack", "check", deck)

    assert BUILT_IN["standard"].id in result.stdout
    encoding, column = result.stderr.splitlines()
    assert encoding.startswith("Note: Players.CSV: 'Sissandé' was read as Windows-1252")
    assert column == "Note: Players.CSV: column 'State' is not used"


@pytest.mark.parametrize("suffix", WRITERS)
def test_a_deck_in_a_workbook_is_the_same_deck_and_counts_once_the_csv_is_gone(deck, suffix):
    rows = csv.reader((deck / "players.csv").read_text("utf-8-sig").splitlines())
    cards = [[int(cell) if cell.isdigit() else cell == "true" or cell for cell in row] for row in rows]
    WRITERS[suffix](deck / f"players{suffix}", {"Cards": cards})

    assert (
        run("pack", "check", deck).stderr == f"Note: players{suffix} is not used while players.csv is there\n"
    )
    (deck / "players.csv").unlink()
    assert id_of(deck) == BUILT_IN["standard"].id
    cards[2][3] = 12.5
    WRITERS[suffix](deck / f"players{suffix}", {"Cards": cards})
    assert problems(deck) == [f"players{suffix}, row 3, column salary: '12.5' is not a whole number"]


def test_a_table_in_another_encoding_is_exported_as_utf8(deck, tmp_path):
    text = (deck / "players.csv").read_text("utf-8-sig").replace("Anselm", "Łukasz")
    (deck / "players.csv").write_text(text, "cp1250", errors="replace")

    run("pack", "export", deck, tmp_path / "copy", "--encoding", "cp1250")

    assert "Łukasz" in (tmp_path / "copy/players.csv").read_text("utf-8")
    assert id_of(tmp_path / "copy") in run("pack", "check", deck, "--encoding", "cp1250").stdout


def test_a_chart_is_exported_with_a_line_for_each_row(exported):
    chart = (exported("printed") / "charts/corner.toml").read_text("utf-8")

    assert re.search(r'rows = \[\n +\{ ?d100 = \[1, 10\], result = "header".*\},\n +\{', chart)


def test_every_problem_is_listed_with_its_file_row_and_column(deck):
    edit(deck / "players.csv", r"\A", "Title\n")
    edit(deck / "players.csv", r"true,\d+,0", "perhaps,12.5,13")
    edit(deck / "players.csv", r"\Z", "twin,A,no,1,1,1,1,0,\ntwin,B\x1b,no,1,1,1,1,0,catenaccio\n")
    edit(deck / "tactics.toml", r"^attacks = \[\d+, ", "attacks = [")
    edit(deck / "referee.toml", "second_yellow", "second_yelow")
    last = len(BUILT_IN["standard"].content.players) + 4

    found = problems(deck)

    assert found[:4] == [
        "players.csv, row 3, column keeper: 'perhaps' is neither true nor false",
        "players.csv, row 3, column salary: '12.5' is not a whole number",
        "players.csv, row 3, column skill: must be from 0 to 12, and is 13",
        f"players.csv, row {last}, column name: must not hold control characters, and has U+001B",
    ]
    assert found[4] == "tactics.toml, tactics #1, attacks: must have 6 entries, and has 5"
    assert found[5:8] == [
        "referee.toml, second_yelow: is unknown; did you mean 'second_yellow'?",
        "referee.toml, second_yellow: is missing",
        f"players.csv, row {last}, column id: 'twin' is used twice",
    ]
    assert found[8].startswith(f"players.csv, row {last}, column tactics: there is no tactic 'catenaccio'")
    assert len(found) == 9


def test_a_file_that_is_not_toml_hides_only_what_may_depend_on_it(deck):
    (deck / "tactics.toml").write_text("[[tactics]\n")
    edit(deck / "players.csv", r"\Z", "no id,A,no,1,1,1,1,0,catenaccio\n")

    broken, bad_id = problems(deck)

    assert re.match(r"tactics.toml: is not TOML: .*line 1, column", broken)
    assert "column id: 'no id' is not an id" in bad_id


def test_too_few_cards_are_refused(deck):
    edit(deck / "players.csv", r"^.*,false,.*\n", "", count=20)

    assert re.match(r"players.csv: the draft needs 16 players", problems(deck)[0])


def test_a_chart_that_cannot_end_is_refused(exported):
    folder = exported("eleven-a-side")
    edit(folder / "charts/corner.toml", r'result = "\w+"', 'result = "corner"', count=0)

    assert any(line.startswith("charts/corner.toml: cannot end") for line in problems(folder))


def test_what_is_missing_is_named_and_not_its_consequences(exported):
    folder = exported("printed")
    (folder / "charts/save.toml").unlink()
    edit(folder / "teams.csv", "power", "strength")

    assert problems(folder) == ["charts/save.toml: is missing", "teams.csv: row 1, the header, lacks: power"]


def test_a_folder_is_played_by_simulate(deck):
    edit(deck / "boosts.toml", r"copies = \d+", "copies = 0", count=0)

    report = json.loads(run("simulate", "five-a-side", "--pack", deck, "--matches", 2, "--json").stdout)

    assert report["pack"] == id_of(deck) != BUILT_IN["standard"].id


def test_the_first_example_of_the_guide_runs(tmp_path, monkeypatch):
    guide = (Path(__file__).parents[3] / "docs/packs.md").read_text("utf-8")
    commands = re.findall(r"^touchline (.*)", guide, re.MULTILINE)
    monkeypatch.chdir(tmp_path)

    assert [run(*command.split()).exit_code for command in commands] == [0, 0, 0]


def test_nothing_is_overwritten(deck):
    (deck / "players.csv").write_text("an evening's typing")

    for target in (deck, deck / "players.csv", deck / "players.csv" / "below"):
        result = run("pack", "export", "standard", target)
        assert (result.exit_code, str(target) in result.stderr) == (2, True)
    assert (deck / "players.csv").read_text() == "an evening's typing"


@pytest.mark.parametrize(
    ("name", "cause"), [("absent", "no such file"), ("", "has no pack.toml"), ("players.csv", "nor JSON")]
)
def test_what_is_no_pack_at_all_is_unusable(tmp_path, name, cause):
    (tmp_path / "players.csv").write_text("id,name")

    result = run("pack", "check", tmp_path / name)

    assert (result.exit_code, cause in result.stderr) == (2, True)


def test_a_checked_pack_can_be_uploaded_and_played(deck, start_server):
    server = start_server("--host-key", "sesame")
    edit(deck / "pack.toml", "^name = .*", 'name = "Mine"')

    refused = run("pack", "check", deck, "--upload", server.url)
    uploaded = run("pack", "check", deck, "--upload", server.url, "--host-key", "sesame")

    assert (refused.exit_code, "host key" in refused.stderr) == (2, True)
    assert uploaded.exit_code == 0
    server.client.headers["X-Host-Key"] = "sesame"
    assert server.client.create(pack=id_of(deck))["match"]["pack"] == id_of(deck)
