"""Clients that play on through any fault, and remember all that they were told."""

import asyncio
import json
import random
import uuid
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, field

from tests.support.client import GALEANO, ok
from tests.support.server import eventually
from tests.support.wire import Wire

_PATIENCE = 120


@dataclass
class Story:
    """One match, as its player and its spectator heard it. Each list holds pairs of `seq` and receipt."""

    id: str
    commands: int = 0
    acknowledged: list = field(default_factory=list)
    streamed: list = field(default_factory=list)


class Load:
    """Inside `with`, players start match after match, and send each request to any of the servers.

    Each repeats a request under its idempotency key until it is answered. Leaving finishes the matches.
    """

    def __init__(self, *servers, players=8):
        self._ports, self._players = [server.port for server in servers], players
        self._name, self._stopping = uuid.uuid4().hex[:12], False
        self.stories = []
        self.answers = Counter()
        """By status, and under None those that never came."""

    def __enter__(self):
        self._thread = ThreadPoolExecutor(1)
        self._running = self._thread.submit(asyncio.run, self._run())
        return self

    def __exit__(self, *_):
        self._stopping = True
        self._thread.shutdown()
        self._running.result()

    def wait_for(self, status, more):
        target = self.answers[status] + more
        eventually(lambda: self.answers[status] >= target or self._running.done())

    def check(self, client):
        """Nothing acknowledged was lost, nothing was applied twice or in part, and no stream had a gap."""
        listed = ok(client.get("/v1/matches", params={"limit": 1000}))["items"]
        statuses = {m["id"]: m["status"] for m in listed if m["seats"]["home"]["name"] == self._name}
        assert statuses == {story.id: "finished" for story in self.stories}
        for story in self.stories:
            log = client.events({"id": story.id})
            assert story.streamed == _receipts(log)
            assert story.acknowledged == _receipts(log)[-len(story.acknowledged) :]
            assert story.commands == sum(item["event"].get("by") == "person" for item in log)
            export = client.get(f"/v1/matches/{story.id}/export").content
            assert ok(client.post("/v1/verifications", content=export))["valid"]

    async def _run(self):
        await asyncio.gather(*(self._play() for _ in range(self._players)))

    async def _play(self):
        new_match = {"ruleset": "five-a-side", "seats": {"home": {"name": self._name}, "away": GALEANO}}
        while not self._stopping:
            created = await self._post("/v1/matches", new_match)
            match, token = created["match"], created["tokens"]["home"]
            self.stories.append(story := Story(match["id"]))
            spectator = asyncio.create_task(self._spectate(story))
            while match["decision"]:
                action = random.choice(match["decision"]["actions"])
                played = await self._post(f"/v1/matches/{story.id}/commands", action, token)
                match = played["match"]
                story.commands += 1
                story.acknowledged += _receipts(played["events"])
            await asyncio.wait_for(spectator, _PATIENCE)

    async def _post(self, path, body, token=None):
        request = ("POST", path, json.dumps(body).encode(), token, uuid.uuid4())
        async with asyncio.timeout(_PATIENCE):
            while True:
                with Wire(random.choice(self._ports)) as wire:
                    try:
                        status, reply = await wire.request(*request)
                    except (OSError, EOFError):
                        status = None
                self.answers[status] += 1
                if status not in (None, 503):
                    assert status in (200, 201), reply
                    return json.loads(reply)
                await asyncio.sleep(0.05)

    async def _spectate(self, story):
        while True:
            with Wire(random.choice(self._ports)) as wire, suppress(OSError, EOFError):
                after = story.streamed[-1][0] if story.streamed else 0
                if await wire.open_stream(f"/v1/matches/{story.id}/stream?after={after}") == 200:
                    async for envelopes in wire.envelopes():
                        story.streamed += _receipts(envelopes)
                        if envelopes[-1]["event"]["type"] == "MatchFinished":
                            return
            await asyncio.sleep(0.05)


def _receipts(envelopes):
    return [(envelope["seq"], envelope["receipt"]) for envelope in envelopes]
