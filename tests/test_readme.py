"""The README works as it is written, and the manual hangs together."""

import re
import sys
from pathlib import Path

import pytest

from tests.clients.guide import run
from touchline.api.cli.main import main

ROOT = Path(__file__).parent.parent
README = (ROOT / "README.md").read_text(encoding="utf-8")
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def anchors(page):
    headings = re.findall(r"^#+ (.+)", page.read_text(encoding="utf-8"), re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize(("ruleset", "ai"), [("five-a-side", "galeano"), ("eleven-a-side", "coach")])
def test_its_client_finishes_a_match_of_either_game(sqlite_server, ruleset, ai):
    client = re.search(r"^```python\n(.*?)^```", README, re.M | re.S)[1]
    client = client.replace("http://127.0.0.1:8000", sqlite_server.url)
    client = client.replace("five-a-side", ruleset).replace("galeano", ai)

    assert run([sys.executable, "-c", client], sqlite_server.url).startswith("finished {'home': ")


def test_it_names_every_command_and_every_page():
    assert [name for name in main.list_commands(None) if not re.search(f"`(touchline )?{name}", README)] == []
    assert [page.name for page in PAGES[1:] if f"(docs/{page.name})" not in README] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")):
        target = page.parent / path if path else page
        assert target.exists(), path
        assert not anchor or anchor in anchors(target), f"{path}#{anchor}"
