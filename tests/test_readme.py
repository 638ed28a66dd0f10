"""The README works as it is written, and the manual hangs together."""

import re
import sys
from pathlib import Path

import pytest

from tests.clients.guide import run
from tests.support.reference import reference

ROOT = Path(__file__).parent.parent
README = (ROOT / "README.md").read_text(encoding="utf-8")
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))]


def example(heading, language, server):
    """The first code block under a heading, aimed at a test's server."""
    block = re.search(rf"^#+ {heading}\n.*?^```{language}\n(.*?)^```", README, re.M | re.S)[1]
    return block.replace("http://127.0.0.1:8000", server.url)


def anchors(page):
    headings = re.findall(r"^#+ (.+)", page.read_text(encoding="utf-8"), re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize(("ruleset", "ai"), [("five-a-side", "galeano"), ("eleven-a-side", "coach")])
def test_its_client_finishes_a_match_of_either_game(sqlite_server, ruleset, ai):
    client = example("A whole client", "python", sqlite_server)
    client = client.replace("five-a-side", ruleset).replace("galeano", ai)

    assert run([sys.executable, "-c", client], sqlite_server.url).startswith("finished {'home': ")


def test_it_names_every_page():
    assert [page for page in PAGES[1:] if f"({page.relative_to(ROOT)})" not in README] == []


def test_the_reference_is_what_make_reference_writes():
    assert (ROOT / "docs" / "reference.md").read_text(encoding="utf-8") == reference()


@pytest.mark.parametrize(
    "page", [*PAGES, ROOT / "CHANGELOG.md"], ids=lambda page: str(page.relative_to(ROOT))
)
def test_every_link_leads_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")):
        target = page.parent / path if path else page
        assert target.exists(), path
        assert not anchor or anchor in anchors(target), f"{path}#{anchor}"
