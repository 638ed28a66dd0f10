import json
import random

import pytest

from tests.support.cli import refused, touchline
from touchline.domain.simulation.comparison import Comparison


def compare(*arguments):
    return json.loads(touchline("compare", *arguments, "--json").stdout)


def settled(draw, most):
    comparison = Comparison()
    while comparison.samples < most and not comparison.is_settled:
        comparison.add(draw())
    return comparison


@pytest.mark.parametrize("truth", [0, 0.04])
@pytest.mark.parametrize("how_often", [1, 0.1], ids=["always differing", "seldom differing"])
def test_looking_after_every_sample_keeps_the_interval_honest(truth, how_often):
    def draw():
        return random.gauss(truth / how_often, 0.3) if random.random() < how_often else 0

    intervals = [settled(draw, 500).interval for _ in range(200)]

    assert sum(low <= truth <= high for low, high in intervals) >= 186


def test_it_stops_early_names_the_better_and_is_the_same_either_way_round_and_on_any_number_of_cores():
    one, other = (
        compare("five-a-side", "galeano", "random", "--jobs", 1),
        compare("five-a-side", "random", "galeano"),
    )

    assert (one["verdict"], other["verdict"], one["matches"] == other["matches"] < 200) == ("a", "b", True)
    assert other["interval"] == pytest.approx([-one["interval"][1], -one["interval"][0]])
    said = touchline("compare", "five-a-side", "random", "galeano", "--jobs", 1).stdout
    assert said.startswith(f"galeano is better than random by {100 * one['difference']:.1f} points")


def test_a_bot_does_not_beat_itself_and_what_it_prints_is_not_in_the_report(tmp_path):
    (tmp_path / "bot.py").write_text(
        "import random\ndef choose(turn):\n    print(1)\n    return random.choice(turn.actions)"
    )
    bot = f"{tmp_path}/bot.py:choose"

    for third in ([], ["--against", "galeano"]):
        found = compare("five-a-side", bot, bot, "--matches", 8, "--jobs", 1, *third)
        assert found == {"matches": 8, "difference": 0, "interval": [-1, 1], "verdict": "undecided"}


def test_a_mistake_in_any_of_the_three_is_named():
    for a, b, third in (("x", "random", "random"), ("random", "x", "random"), ("random", "random", "x")):
        assert "no AI manager 'x'" in refused("compare", "five-a-side", a, b, "--against", third)
