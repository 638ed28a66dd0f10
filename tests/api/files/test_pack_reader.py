import re
import shutil
from pathlib import Path

import pytest

from touchline.api.files.pack_reader import read_pack
from touchline.domain.eleven_a_side.pack import built_in
from touchline.domain.eleven_a_side.ruleset import ELEVEN_A_SIDE

DATA = Path(built_in.__file__).parent / "data" / "printed"


@pytest.fixture
def load_edited(tmp_path):
    """Loads a copy of the printed pack with one piece of text changed, and gives the complaint."""

    def load(file, pattern, new):
        folder = shutil.copytree(DATA, tmp_path / "pack")
        edited, changes = re.subn(pattern, new, (folder / file).read_text(), count=1)
        assert changes
        (folder / file).write_text(edited)
        return "\n".join(read_pack(folder).problems)

    return load


@pytest.mark.parametrize(
    ("file", "pattern", "new", "complaint"),
    [
        ("charts/throw_in.toml", "11, 67", "14, 67", "charts/throw_in.toml, rows: a gap at d100 11-13"),
        ("charts/throw_in.toml", "11, 67", "11, 70", "charts/throw_in.toml, rows: an overlap at d100 68-70"),
        ("charts/throw_in.toml", "11, 67", "67, 11", "d100 67-11 runs backwards"),
        (
            "charts/throw_in.toml",
            "11, 67",
            "11, 101",
            "charts/throw_in.toml, rows #2, d100 #2: must be from 1 to 100",
        ),
        (
            "charts/throw_in.toml",
            '"lose"',
            '"dance"',
            "charts/throw_in.toml, rows #3, result: cannot be 'dance'",
        ),
        ("charts/throw_in.toml", "move = 4", "move = 4, to = 9", "rows #1: give `move` or `to`, not both"),
        (
            "charts/throw_in.toml",
            "move = 4",
            "slot = 0",
            "rows #1: only `concede_foul` and `own_goal` may name",
        ),
        ("charts/throw_in.toml", "move = 4", "d6 = [1, 2]", "rows #1: only an X-chart reads the d6"),
        (
            "charts/throw_in.toml",
            "A long",
            r"\\u001b",
            "rows #1, text: must not hold control characters",
        ),
        ("charts/throw_in.toml", "rows = ", "rows ", "throw_in.toml: is not TOML: Expected '=' after a key"),
        ("charts/challenge.toml", "91, 99", "91, 98", "charts/challenge.toml, d4: a gap at d100 99"),
        ("charts/general_x_1.toml", r"\[4, 6\]", "[5, 6]", "rows: a gap at d6 4, d100 1-25"),
        (
            "charts/marker.toml",
            '"control"',
            '"shot"',
            "charts/marker.toml, rows #1: a marker's ball must end",
        ),
        ("charts/shot.toml", r"seconds = \d+", "seconds = 0", "charts/shot.toml, seconds: must be above 0"),
        ("charts/corner.toml", "seconds = 20", "seconds = 0", "charts/corner.toml, seconds: is 0, in a loop"),
        ("charts/work_rate.toml", '"foul"', '"own_goal"', "may not give an own goal"),
        (
            "formations/4-4-2.toml",
            r"zones = \[2, 4\]",
            "zones = [2, 3]",
            "4-4-2.toml, ball, areas: a gap at zone 4",
        ),
        ("formations/4-4-2.toml", "slot = 1 ", "slot = 0 ", "ball, areas #1, rows: must name outfield slots"),
        ("formations/4-4-2.toml", r".*Right back.*\n", "", "formations/4-4-2.toml, slots: must be 10"),
        (
            "formations/5-3-2.toml",
            "shot_penalty",
            "penalty",
            "formations/5-3-2.toml, penalty: is unknown",
        ),
        (
            "x_charts/flair.toml",
            "seconds = 30",
            "seconds = 0",
            "x_charts/flair.toml, seconds: must be above 0",
        ),
        ("numbers.toml", "markers = 2", "markers = -1", "numbers.toml, markers: must be from 0 to 11"),
        ("teams.csv", "4-4-2", "2-3-5", "teams.csv, row 2, column formation: there is no formation '2-3-5'"),
        ("teams.csv", "wing_play", "wings", "teams.csv, row 2, column x_chart: there is no X-chart 'wings'"),
        ("teams.csv", "\nbrackwater", "\nashcombe", "teams.csv, row 3, column id: 'ashcombe' is used twice"),
        ("teams.csv", "\nashcombe", "\nash combe", "teams.csv, row 2, column id: 'ash combe' is not an id"),
        ("players.csv", r"(?<=\n)(.*\n){8}", "", "ashcombe needs a keeper, 10 outfielders"),
        (
            "players.csv",
            ",ashcombe,",
            ",nowhere,",
            "players.csv, row 2, column team: there is no team 'nowhere'",
        ),
        (
            "players.csv",
            ",keeper,",
            ",forward,",
            "players.csv, row 2, column gk: only a keeper has a GK number",
        ),
        ("players.csv", ",25,62,", ",62,25,", "players.csv, row 2: his short_pass chain must rise"),
        (
            "players.csv",
            ",25,62,",
            ",25,lots,",
            "players.csv, row 2, column short_1: 'lots' is not a whole number",
        ),
    ],
)
def test_loading_names_the_file_and_the_place(load_edited, file, pattern, new, complaint):
    assert complaint in load_edited(file, pattern, new)


def test_a_missing_file_is_named(tmp_path):
    folder = shutil.copytree(DATA, tmp_path / "pack", ignore=shutil.ignore_patterns("numbers.toml"))

    assert read_pack(folder).problems == ["numbers.toml: is missing"]


def test_the_built_in_packs_pass_the_checks_that_any_other_must():
    packs = built_in.built_in_packs()

    assert read_pack(DATA).pack.id == packs["printed"].id
    assert list(ELEVEN_A_SIDE.flaws(packs["calibrated"].content)) == []


def test_an_assumed_encoding_is_noted_in_toml_and_in_json(tmp_path):
    folder = shutil.copytree(DATA, tmp_path / "pack")
    (folder / "pack.toml").write_text((DATA / "pack.toml").read_text().replace("Printed", "Łódka"), "cp1250")
    (tmp_path / "pack.json").write_text('{"ruleset": "five-a-side", "name": "Łódka"}', "cp1250")

    assert read_pack(folder).notes[0].startswith("pack.toml: '£ódka' was read as Windows-1252")
    assert read_pack(tmp_path / "pack.json").notes[0].startswith("'£ódka' was read as Windows-1252")
