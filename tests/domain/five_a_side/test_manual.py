"""docs/five-a-side.md says what the code and the deck do."""

import re
import tomllib
from pathlib import Path

import msgspec
from msgspec.structs import replace

from tests.domain.five_a_side.stories import DECK, RULES
from tests.support.table import ADA, Table
from touchline.domain.five_a_side.pack.scripts import Script
from touchline.domain.football.events import TacticChosen
from touchline.domain.games import AnyCommand
from touchline.domain.match.model.packs import Pack
from touchline.domain.match.model.sides import HOME
from touchline.domain.simulation.headless import ai_seat

MANUAL = (Path(__file__).parents[3] / "docs" / "five-a-side.md").read_text(encoding="utf-8")


def test_every_option_and_manager_has_a_row():
    names = [*RULES.options_type.__struct_fields__, *RULES.managers(DECK)]

    assert [name for name in names if f"\n| `{name}` |" not in MANUAL] == []


def test_every_command_has_an_example_that_decodes():
    examples = re.findall(r'`(\{"type".*?)`', MANUAL)

    assert {type(msgspec.json.decode(example, type=AnyCommand)) for example in examples} == set(
        RULES.commands
    )


def test_the_table_of_bonuses_is_the_decks():
    for tactic in DECK.tactics:
        numbers = (" ".join(map(str, row)) for row in (tactic.attacks, tactic.boosts))
        rivals = (DECK.tactic[rival].name for rival in (tactic.attack_against, tactic.boost_against))

        assert f"| {' | '.join([tactic.name, *numbers, *rivals])} |" in MANUAL


def test_the_example_script_adds_a_manager_to_a_pack():
    (example,) = re.findall(r"```toml\n(.*?)```", MANUAL, re.DOTALL)
    (script,) = msgspec.convert(tomllib.loads(example)["managers"], list[Script])
    deck = replace(DECK, managers=(*DECK.managers, script))
    table = Table(RULES, ai_seat("miser"), ADA, pack=Pack.of(deck))
    view = table.view()

    assert list(RULES.flaws(deck)) == []
    assert view.seats.home.name == "The Miser"
    assert view.state.teams.home.squad[-1].salary < min(player.salary for player in view.state.pool)
    assert {e.tactic for e in table.play_on().events_of(TacticChosen) if e.side is HOME} == {"wing-play"}
