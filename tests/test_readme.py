"""The README works as it is written, and the manual hangs together."""

import re
import sys
from pathlib import Path

import pytest

from tests.clients.guide import run, shell
from touchline.api.cli.main import main

ROOT = Path(__file__).parent.parent
README = (ROOT / "README.md").read_text(encoding="utf-8")
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def example(heading, language, server):
    """The first code block under a heading, aimed at a test's server."""
    block = re.search(rf"^#+ {heading}\n.*?^```{language}\n(.*?)^```", README, re.M | re.S)[1]
    return block.replace("http://127.0.0.1:8000", server.url)


def anchors(page):
    headings = re.findall(r"^#+ (.+)", page.read_text(encoding="utf-8"), re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize(("ruleset", "ai"), [("five-a-side", "galeano"), ("eleven-a-side", "coach")])
def test_its_client_finishes_a_match_of_either_game(sqlite_server, ruleset, ai):
    client = example("Touchline", "python", sqlite_server)
    client = client.replace("five-a-side", ruleset).replace("galeano", ai)

    assert run([sys.executable, "-c", client], sqlite_server.url).startswith("finished {'home': ")


def test_its_league_is_played_to_a_table(sqlite_server):
    league = example("Run a league", "python", sqlite_server)

    rows = run([sys.executable, "-c", league], sqlite_server.url).splitlines()

    assert [re.fullmatch(r"(\d) .+ \d [WDL]{3}", row)[1] for row in rows] == list("1234")


def test_its_bot_plays_galeano(sqlite_server, tmp_path):
    (tmp_path / "bot.py").write_text(example("Write a bot", "python", sqlite_server))
    script = example("Write a bot", "sh", sqlite_server).replace("--matches 100", "--matches 4")

    assert "matches played: 4" in shell(script, sqlite_server.url, tmp_path)


def test_the_match_that_its_client_played_is_valid_and_signed(sqlite_server, tmp_path):
    client = example("Touchline", "python", sqlite_server)
    match = run([sys.executable, "-c", client], sqlite_server.url).split()[-1]

    script = f"ID={match}\n" + example("Check a match", "sh", sqlite_server)

    assert re.match("Valid: .*\nSigned by the host", shell(script, sqlite_server.url, tmp_path))


def test_it_names_every_command_and_every_page():
    assert [name for name in main.list_commands(None) if not re.search(f"`(touchline )?{name}", README)] == []
    assert [page.name for page in PAGES[1:] if f"(docs/{page.name})" not in README] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")):
        target = page.parent / path if path else page
        assert target.exists(), path
        assert not anchor or anchor in anchors(target), f"{path}#{anchor}"
