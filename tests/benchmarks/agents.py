"""How many characters an agent reads.

python -m tests.benchmarks.agents
"""

import asyncio
import random
import statistics

from tests.support.agent import agent_of
from tests.support.server import COMMAND
from touchline import Game
from touchline.domain.games import CURRENT

MATCHES = 20


def briefings(ruleset):
    for seed in range(MATCHES):
        game = Game(ruleset, away=CURRENT[ruleset].stand_in, seed=seed)
        while turn := game.turn():
            yield len(turn.briefing())
            game.act(random.choice(turn.actions))


async def whole_matches(ruleset):
    async with agent_of([*COMMAND, "mcp"]) as agent:
        for _ in range(MATCHES):
            agent.read.clear()
            await agent.call("rules", ruleset=ruleset)
            await agent.play(ruleset)
            yield sum(map(len, agent.read))


async def main():
    for ruleset in CURRENT:
        for what, sizes in (
            ("briefing", list(briefings(ruleset))),
            ("match", [n async for n in whole_matches(ruleset)]),
        ):
            print(f"{ruleset}, a {what}: median {statistics.median(sizes):,.0f}, longest {max(sizes):,}")


if __name__ == "__main__":
    asyncio.run(main())
