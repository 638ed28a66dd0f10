from collections import Counter

import pytest
from msgspec.structs import replace

from tests.domain.eleven_a_side.scene import CHARTS, PRINTED, RULES
from touchline.domain.eleven_a_side.pack.charts import Chart, ChartRow
from touchline.domain.eleven_a_side.pack.outcomes import NextPlay


def test_charts_that_only_lead_to_each_other_cannot_end():
    def always(result):
        return Chart(10, (ChartRow(result, d100=(1, 100), text=""),))

    charts = replace(CHARTS, corner=always(NextPlay.CROSS), cross=always(NextPlay.CORNER))

    assert [flaw.path for flaw in RULES.flaws(replace(PRINTED, charts=charts))] == [
        ("charts", "cross"),
        ("charts", "corner"),
    ]


@pytest.mark.parametrize(("again", "flawed"), [(95, False), (97, True)])
def test_a_chart_may_lead_to_25_others_on_average(again, flawed):
    """A corner that gives another on 95 faces makes a chain of 20, and on 97 one of 33."""
    rows = (
        ChartRow(NextPlay.CORNER, d100=(1, again), text=""),
        ChartRow(NextPlay.LOSE, d100=(again + 1, 100), text=""),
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
