import re
import shutil
from collections import Counter
from pathlib import Path

import pytest
from msgspec.structs import replace

from tests.domain.eleven_a_side.scene import CHARTS, PRINTED, RULES
from touchline.domain.eleven_a_side.pack import built_in
from touchline.domain.eleven_a_side.pack.charts import Chart, ChartRow
from touchline.domain.eleven_a_side.pack.outcomes import Upshot
from touchline.domain.match.model.packs import FlawedPack

DATA = Path(built_in.__file__).parent / "data" / "printed"


@pytest.fixture
def load_edited(tmp_path):
    """Loads a copy of the printed pack with one piece of text changed, and gives the complaint."""

    def load(file, pattern, new):
        folder = shutil.copytree(DATA, tmp_path / "pack")
        edited, changes = re.subn(pattern, new, (folder / file).read_text(), count=1)
        assert changes
        (folder / file).write_text(edited)
        with pytest.raises(FlawedPack) as flawed:
            built_in.checked(built_in.read_folder(folder))
        return str(flawed.value)

    return load


@pytest.mark.parametrize(
    ("file", "pattern", "new", "complaint"),
    [
        ("charts/throw_in.toml", "11, 67", "14, 67", "charts/throw_in.toml: rows: a gap at d100 11-13"),
        ("charts/throw_in.toml", "11, 67", "11, 70", "charts/throw_in.toml: rows: an overlap at d100 68-70"),
        ("charts/throw_in.toml", "11, 67", "67, 11", "d100 67-11 runs backwards"),
        (
            "charts/throw_in.toml",
            "11, 67",
            "11, 101",
            "charts/throw_in.toml: rows.1.d100.1: Expected `int` <= 100",
        ),
        (
            "charts/throw_in.toml",
            '"lose"',
            '"dance"',
            "charts/throw_in.toml: rows.2.result: Invalid enum value",
        ),
        ("charts/throw_in.toml", "move = 4", "move = 4, to = 9", "rows.0: give `move` or `to`, not both"),
        (
            "charts/throw_in.toml",
            "move = 4",
            "slot = 0",
            "rows.0: only `concede_foul` and `own_goal` may name",
        ),
        ("charts/throw_in.toml", "move = 4", "d6 = [1, 2]", "rows.0: only an X-chart reads the d6"),
        (
            "charts/throw_in.toml",
            "A long",
            r"\\u001b",
            "rows.0.text: `text` must not hold control characters",
        ),
        ("charts/throw_in.toml", "rows = ", "rows ", "throw_in.toml: Expected '=' after a key"),
        ("charts/challenge.toml", "91, 99", "91, 98", "charts/challenge.toml: d4: a gap at d100 99"),
        ("charts/general_x_1.toml", r"\[4, 6\]", "[5, 6]", "rows: a gap at d6 4, d100 1-25"),
        ("charts/marker.toml", '"control"', '"shot"', "charts/marker.toml: rows.0: a marker's ball must end"),
        ("charts/shot.toml", r"seconds = \d+", "seconds = 0", "charts/shot.toml: seconds: must be above 0"),
        ("charts/corner.toml", "seconds = 20", "seconds = 0", "charts/corner.toml: seconds: is 0, in a loop"),
        ("charts/work_rate.toml", '"foul"', '"own_goal"', "may not give an own goal"),
        (
            "formations/4-4-2.toml",
            r"zones = \[2, 4\]",
            "zones = [2, 3]",
            "4-4-2.toml: ball.areas: a gap at zone 4",
        ),
        ("formations/4-4-2.toml", "slot = 1 ", "slot = 0 ", "ball.areas.0.rows: must name outfield slots"),
        ("formations/4-4-2.toml", r".*Right back.*\n", "", "formations/4-4-2.toml: slots: must be 10"),
        (
            "formations/5-3-2.toml",
            "shot_penalty",
            "penalty",
            "formations/5-3-2.toml: Object contains unknown",
        ),
        (
            "x_charts/flair.toml",
            "seconds = 30",
            "seconds = 0",
            "x_charts/flair.toml: seconds: must be above 0",
        ),
        ("numbers.toml", "markers = 2", "markers = -1", "numbers.toml: markers: Expected `int` >= 0"),
        ("teams.csv", "4-4-2", "2-3-5", "teams.csv, line 2: formation: there is no formation '2-3-5'"),
        ("teams.csv", "wing_play", "wings", "teams.csv, line 2: x_chart: there is no X-chart 'wings'"),
        ("teams.csv", "\nbrackwater", "\nashcombe", "teams.csv, line 3: id: 'ashcombe' is used twice"),
        ("teams.csv", "\nashcombe", "\nash combe", "teams.csv, line 2: id: 'ash combe' is not an id"),
        ("players.csv", r"(?<=\n)(.*\n){8}", "", "ashcombe needs a keeper, 10 outfielders"),
        ("players.csv", ",ashcombe,", ",nowhere,", "players.csv, line 2: team: there is no team 'nowhere'"),
        ("players.csv", ",keeper,", ",forward,", "players.csv, line 2: gk: only a keeper has a GK number"),
        ("players.csv", ",25,62,", ",62,25,", "players.csv, line 2: his short_pass chain must rise"),
        ("players.csv", ",25,62,", ",25,lots,", "players.csv, line 2: short_1: Expected `int`"),
    ],
)
def test_loading_names_the_file_and_the_place(load_edited, file, pattern, new, complaint):
    assert complaint in load_edited(file, pattern, new)


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(FlawedPack, match=r"pack\.toml: cannot be read"):
        built_in.read_folder(tmp_path)


def test_charts_that_only_lead_to_each_other_cannot_end():
    def always(result):
        return Chart(10, (ChartRow(result, d100=(1, 100), text=""),))

    charts = replace(CHARTS, corner=always(Upshot.CROSS), cross=always(Upshot.CORNER))

    assert [flaw.path for flaw in RULES.flaws(replace(PRINTED, charts=charts))] == [
        ("charts", "cross"),
        ("charts", "corner"),
    ]


@pytest.mark.parametrize(("again", "flawed"), [(95, False), (97, True)])
def test_a_chart_may_lead_to_25_others_on_average(again, flawed):
    """A corner that gives another on 95 faces makes a chain of 20, and on 97 one of 33."""
    rows = (
        ChartRow(Upshot.CORNER, d100=(1, again), text=""),
        ChartRow(Upshot.LOSE, d100=(again + 1, 100), text=""),
    )

    flaws = RULES.flaws(replace(PRINTED, charts=replace(CHARTS, corner=Chart(10, rows))))

    assert (("charts", "corner") in [flaw.path for flaw in flaws]) is flawed


def test_calibrated_changes_only_the_card_numbers():
    calibrated = RULES.packs()["calibrated"].content
    numbers = replace(calibrated.numbers, referee=PRINTED.numbers.referee)

    assert list(RULES.packs()) == ["printed", "calibrated"]
    assert replace(calibrated, name=PRINTED.name, description=PRINTED.description, numbers=numbers) == PRINTED
    assert calibrated.numbers.referee.direct_free_kick == 55


def test_there_are_twelve_teams_of_eighteen_each_with_its_own_x_chart():
    assert list(Counter(card.team for card in PRINTED.players).values()) == [18] * 12
    assert len({club.x_chart for club in PRINTED.teams}) == 12


def test_every_outfielder_can_make_the_time_killing_pass_the_solo_run_and_a_through_ball():
    """Killing time is a foul on 01-10, and a pass from 11 to the first number of the short-pass chain."""
    outfielders = [card for card in PRINTED.players if card.position != "keeper"]

    assert [card.id for card in outfielders if card.short_2 < 11] == []
    assert [
        card.id for card in outfielders if not (card.aggressive_breakaway and card.long_through_ball)
    ] == []
