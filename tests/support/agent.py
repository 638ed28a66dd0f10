"""An agent that knows a match only from its briefings, through the `mcp` package's own client."""

import asyncio
import random
import re
from contextlib import asynccontextmanager

from mcp import Client, StdioServerParameters


class Agent:
    def __init__(self, client):
        self._client, self.read = client, []

    async def call(self, tool, *, fails=False, **arguments):
        result = await self._client.call_tool(tool, arguments)
        [content] = result.content
        assert result.is_error == fails, content.text
        self.read.append(content.text)
        return content.text

    async def play(self, ruleset):
        """Gives the match's id. In eleven-a-side it plays only the key moments."""
        text = await self.call("new_match", ruleset=ruleset)
        match = re.search("[0-9a-f]{32}", text)[0]
        if ruleset == "eleven-a-side":
            text = await self.call("hand_over", match=match, pause="key_moments")
        while "\nFull time" not in text:
            text = await self.call(
                "act", match=match, choice=int(random.choice(re.findall(r"^(\d+)\. ", text, re.M)))
            )
        return match


@asynccontextmanager
async def agent_of(command, **variables):
    program, *arguments = map(str, command)
    async with (
        asyncio.timeout(120),
        Client(StdioServerParameters(command=program, args=arguments, env=variables)) as client,
    ):
        yield Agent(client)
