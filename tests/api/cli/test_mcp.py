import asyncio
import re

from tests.support.agent import agent_of
from tests.support.cli import refused
from tests.support.client import ok
from tests.support.server import COMMAND


def test_with_no_server_an_agent_plays_both_games_and_is_told_its_mistakes():
    async def story():
        async with agent_of([*COMMAND, "mcp"]) as agent:
            assert "galeano" in await agent.call("rules", ruleset="five-a-side")
            assert "eleven-a-side" in await agent.call("rules", ruleset="rugby", fails=True)
            assert "Choose from: galeano" in await agent.call(
                "new_match", ruleset="five-a-side", opponent="x", fails=True
            )
            five, _ = [await agent.play(ruleset) for ruleset in ("five-a-side", "eleven-a-side")]
            assert "Full time" in await agent.call("act", match=five, choice=1, fails=True)

            match = re.search("[0-9a-f]{32}", await agent.call("new_match", ruleset="eleven-a-side"))[0]
            for choice in (0, 6):
                assert "from 1 to 5" in (
                    said := await agent.call("act", match=match, choice=choice, fails=True)
                )
            assert "\n5. " in said
            await agent.call("act", match=match, choice=1)
            off, on = re.findall(r"(?:Playing|Bench): .*, (\S+) = ", await agent.call("order", match=match))
            await agent.call(
                "order", match=match, command={"type": "substitute", "player_off": off, "player_on": on}
            )
            assert f"{match} eleven-a-side" in (listed := await agent.call("my_matches"))
            assert (listed.count("your turn"), listed.count("finished")) == (1, 2)

    asyncio.run(story())


def test_with_a_server_it_plays_an_accounts_matches_and_never_answers_a_decision_unseen(server):
    client = server.client
    ada = client.register("Ada")
    challenge = client.create({"ai": "galeano"}, {"manager": ada["id"]})["match"]

    async def story():
        async with agent_of([*COMMAND, "mcp", "--server", server.url], TOUCHLINE_TOKEN=ada["token"]) as agent:
            assert "a challenge" in await agent.call("my_matches")
            assert "You are away" in await agent.call("briefing", match=challenge["id"])
            ahead = client.act(client.view(challenge, ada["token"]), ada["token"])
            assert "moved on" in await agent.call("act", match=challenge["id"], choice=1, fails=True)
            assert client.view(challenge)["version"] == ahead["version"]
            return await agent.play("five-a-side")

    match = ok(client.get(f"/v1/matches/{asyncio.run(story())}"))
    assert (match["result"]["reason"], match["seats"]["home"]["manager"]) == ("full_time", ada["id"])
    assert "TOUCHLINE_TOKEN" in refused("mcp", "--server", server.url)
