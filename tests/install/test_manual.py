"""Every example of the manual runs from an installed wheel."""

import asyncio

import pytest

from tests.install.environments import EXTRAS, ROOT, environment_with
from tests.support.agent import agent_of
from tests.support.manual import follow, running_club, script_of

pytestmark = pytest.mark.install

PAGES = [page for page in (ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))) if script_of(page)]
BESIDES = ("duckdb", "openapi-python-client", "pandas")
"""What the manual has its reader install, besides Touchline and its extras."""


@pytest.fixture(scope="module")
def scripts(wheel, tmp_path_factory):
    return environment_with(tmp_path_factory.mktemp("extras"), f"{wheel}[{','.join(EXTRAS)}]", *BESIDES)


@pytest.fixture(scope="module")
def club(scripts, tmp_path_factory):
    with running_club(scripts, tmp_path_factory.mktemp("club")) as server:
        yield server


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_its_examples_run(page, scripts, club, postgres, tmp_path):
    follow(page, scripts, club, postgres, tmp_path)


@pytest.mark.parametrize("on_a_server", [False, True])
def test_an_agent_plays_and_reviews_both_games(scripts, club, on_a_server):
    async def story():
        command = [scripts / "touchline", "mcp", *["--server", club.url] * on_a_server]
        async with agent_of(command, TOUCHLINE_TOKEN=club.client.register("Agent")["token"]) as agent:
            for ruleset in ("five-a-side", "eleven-a-side"):
                assert "The dice added" in await agent.call("review", match=await agent.play(ruleset))

    asyncio.run(story())
