"""The manual's examples and lists agree with the game."""

import re
import tomllib
from pathlib import Path

import msgspec

from tests.domain.eleven_a_side.scene import CHARTS, RULES
from tests.support.table import ADA, Table
from touchline.domain.eleven_a_side.pack.charts import Chart
from touchline.domain.eleven_a_side.pack.outcomes import NextPlay
from touchline.domain.games import AnyCommand
from touchline.domain.match.model.events import CommandAccepted
from touchline.domain.match.model.sides import HOME
from touchline.domain.simulation.headless import ai_seat

DOCS = Path(__file__).parents[3] / "docs"
MANUAL = (DOCS / "eleven-a-side.md").read_text(encoding="utf-8")
PACKS = (DOCS / "eleven-a-side-packs.md").read_text(encoding="utf-8")


def example(page, language):
    return re.search(f"```{language}\n(.*?)```", page, re.DOTALL)[1]


def test_each_example_order_is_accepted_in_a_default_match():
    table = Table(RULES, ADA, ai_seat("coach"))
    table.send(HOME, table.actions(HOME)[0])
    for line in example(MANUAL, "json").splitlines():
        command = msgspec.json.decode(line, type=AnyCommand)

        accepted = table.branch().send(HOME, command)[0]

        assert (type(accepted), accepted.command) == (CommandAccepted, command)


def test_the_example_chart_is_the_throw_in():
    assert msgspec.convert(tomllib.loads(example(PACKS, "toml")), Chart) == CHARTS.throw_in


def test_every_command_measure_and_outcome_is_named():
    names = [*(c.type_name() for c in RULES.commands), *RULES.measures]

    assert [name for name in names if f"`{name}`" not in MANUAL] == []
    assert [next_play for next_play in NextPlay if f"`{next_play}`" not in PACKS] == []
