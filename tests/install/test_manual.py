"""Every example of the manual runs from an installed wheel."""

import asyncio
import re

import pytest

from tests.install.environments import EXTRAS, ROOT, environment_with
from tests.support.agent import agent_of
from tests.support.manual import follow, running_club, script_of

pytestmark = pytest.mark.install

PAGES = [page for page in (ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))) if script_of(page)]
BESIDES = ("duckdb", "openapi-python-client", "pandas")
"""What the manual has its reader install, besides Touchline and its extras."""
PROMISED = {
    "docs/audit.md": r"Valid: .*\nSigned by the host",
    "docs/competitions.md": r"(\d [^\n]+ \d [WDL]{3}\n){4}",
    "docs/walk-throughs/agent.md": "Full time.*The dice (gave|cost) you",
    "docs/walk-throughs/bot.md": r"better.py:choose is better than bot.py:choose.*Dicey \d+-\d+ Lorenzo",
    "docs/walk-throughs/client.md": r"\n(\d+)\n\1\n.*full_time.*MatchFinished",
    "docs/walk-throughs/dispute.md": "Valid: .*Invalid.*The exit code was 1",
    "docs/walk-throughs/league.md": '(# Winter League.*){3}"status": "running"',
    "docs/walk-throughs/review.md": r"The dice gave.*Chances\(",
}
"""What a page tells its reader to expect."""


@pytest.fixture(scope="module")
def scripts(wheel, tmp_path_factory):
    return environment_with(tmp_path_factory.mktemp("extras"), f"{wheel}[{','.join(EXTRAS)}]", *BESIDES)


@pytest.fixture(scope="module")
def club(scripts, tmp_path_factory):
    with running_club(scripts, tmp_path_factory.mktemp("club")) as server:
        yield server


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_its_examples_run(page, scripts, club, postgres, tmp_path):
    printed = follow(page, scripts, club, postgres, tmp_path)

    assert re.search(PROMISED.get(str(page.relative_to(ROOT)), ""), printed, re.S), printed


@pytest.mark.parametrize("on_a_server", [False, True])
def test_an_agent_plays_and_reviews_both_games(scripts, club, on_a_server):
    async def story():
        command = [scripts / "touchline", "mcp", *["--server", club.url] * on_a_server]
        async with agent_of(command, TOUCHLINE_TOKEN=club.client.register("Agent")["token"]) as agent:
            for ruleset in ("five-a-side", "eleven-a-side"):
                assert "A win is worth 100" in await agent.call("review", match=await agent.play(ruleset))

    asyncio.run(story())
