"""Whoever follows release 2's manual can still do so: its examples, commands, flags, columns and metrics."""

import json
import re
import subprocess
from pathlib import Path

import pytest

from tests.releases.installed import CURRENT, checkout, executable
from tests.support.manual import follow, running_club, script_of
from tests.support.user import User

pytestmark = pytest.mark.releases

WITH_CLIENTS = ("docs/clients.md", "docs/packs.md", "docs/terminal.md", "docs/webhooks.md")
WITH_EXAMPLES = (
    *WITH_CLIENTS,
    *("README.md", "docs/analysis.md", "docs/hosting.md", "docs/http-clients.md", "docs/seasons.md"),
    "docs/store.md",
)

UPGRADE_STEP = (
    "    for (const { event } of",
    '    if (!("events" in data)) break;\n    for (const { event } of',
)
"""The changelog's, for TypeScript whose types are generated again."""

# Prints each command's flags and variables, and the choices of those that have any.
LIST_FLAGS = """
import json
from touchline.api.cli.main import main

def flags(command, words):
    yield words
    for parameter in command.params:
        for name in parameter.opts + parameter.secondary_opts if parameter.opts[0][0] == "-" else ():
            yield f"{words} {name}"
            yield from (f"{words} {name} {choice}" for choice in getattr(parameter.type, "choices", ()))
        if parameter.envvar:
            yield f"{parameter.envvar} {words}"
    for name in command.list_commands(None) if hasattr(command, "list_commands") else ():
        yield from flags(command.get_command(None, name), f"{words} {name}")

print(json.dumps(list(flags(main, "touchline"))))
"""


@pytest.fixture(scope="module")
def club(tmp_path_factory):
    with running_club(CURRENT.parent, tmp_path_factory.mktemp("club")) as server:
        yield server


def test_no_page_with_examples_is_left_out():
    pages = [checkout(2) / "README.md", *checkout(2).glob("docs/*.md")]

    assert {str(page.relative_to(checkout(2))) for page in pages if script_of(page)} == set(WITH_EXAMPLES)


@pytest.mark.parametrize("page", WITH_EXAMPLES)
def test_its_examples_run_on_this_code(page, club, postgres, tmp_path):
    (upgraded := tmp_path / Path(page).name).write_text(
        (checkout(2) / page).read_text().replace(*UPGRADE_STEP)
    )
    follow(upgraded, CURRENT.parent, club, postgres, tmp_path)


@pytest.mark.parametrize("page", WITH_CLIENTS)
def test_its_own_client_bot_and_terminal_play_on_this_server(page, club, postgres, tmp_path):
    follow(checkout(2) / page, executable(2).parent, club, postgres, tmp_path)


def test_every_command_flag_and_variable_remains(tmp_path):
    old, new = (
        set(
            json.loads(
                subprocess.check_output([touchline.with_name("python"), "-c", LIST_FLAGS], cwd=tmp_path)
            )
        )
        for touchline in (executable(2), CURRENT)
    )

    assert {
        "touchline admin ban --reason",
        "touchline export --table shots",
        "TOUCHLINE_PORT touchline serve",
    } < old
    assert old - new == set()


@pytest.mark.parametrize("table", ["matches", "events", "shots"])
def test_a_table_keeps_its_columns_in_their_order(table, club, tmp_path):
    export = f"touchline export --manager nobody --server {club.url} --table {table} 2> /dev/null"
    old, new = (
        re.findall(r"\w+", User(touchline.parent, tmp_path).types(export))
        for touchline in (executable(2), CURRENT)
    )

    assert [column for column in new if column in old] == old != []


def test_every_metric_remains(club):
    documented = re.findall(
        r"`(touchline_\w+)`", (checkout(2) / "docs/hosting.md").read_text().partition("| metric |")[2]
    )
    served = club.client.get("/metrics").text

    assert [name for name in documented if f"# TYPE {name} " in served] == documented != []
