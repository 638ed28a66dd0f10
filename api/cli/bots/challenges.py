"""Accepts or declines a bot's challenges, and leaves waiting those for which it has no room."""

from collections.abc import Callable, Sequence
from threading import Event
from typing import Any

import click

from touchline.api.cli.terminal import note, printable
from touchline.api.python.client import Client
from touchline.api.python.transport import Refused
from touchline.domain.match.model.sides import SIDES
from touchline.domain.refusals import Refusal

FAST_CLOCK = 600
FAST_MATCHES = 2
"""With no --concurrency, a bot plays this many matches at once whose clocks are shorter than FAST_CLOCK."""

_WAIT = 30

Summary = dict[str, Any]


def has_room(playing: Sequence[Summary], seconds: int | None, concurrency: int | None) -> bool:
    """Whether to take on another match, which has that many seconds on its clock."""
    if concurrency:
        return len(playing) < concurrency
    fast = [match for match in playing if (clock_of(match) or FAST_CLOCK) < FAST_CLOCK]
    return (seconds or FAST_CLOCK) >= FAST_CLOCK or len(fast) < FAST_MATCHES


def clock_of(match: Summary) -> int | None:
    return match["clock"]["seconds"] if match["clock"] else None


class Challenges:
    """It has a thread and a client of its own, so that nobody waits while the bot thinks."""

    def __init__(
        self,
        client: Client,
        account: str,
        accepted: Sequence[str],
        concurrency: int | None,
        joined: Callable[[str], None],
    ) -> None:
        self._client, self._account, self._accepted = client, account, accepted
        self._concurrency, self._joined = concurrency, joined
        self.stopping = Event()

    def answer_all(self) -> None:
        with self._client:
            while not self.stopping.is_set():
                try:
                    for match in self._client.request("GET", "/v1/managers/me/challenges", wait=_WAIT)[
                        "items"
                    ]:
                        if not self.stopping.is_set():
                            self._answer(match)
                except Refusal as refusal:
                    note(f"Cannot read the challenges: {refusal}")
                    self.stopping.wait(_WAIT)
                self.stopping.wait(1)  # one that is left waiting comes back at once

    def _answer(self, match: Summary) -> None:
        id, seats = match["id"], match["seats"]
        try:
            if match["ruleset"] not in self._accepted:
                self._client.request("POST", f"/v1/matches/{id}/cancellation")
                click.echo(printable(f"{id} {match['ruleset']}: declined"))
            elif has_room(self._playing(), clock_of(match), self._concurrency):
                for side in SIDES:
                    if seats[side]["kind"] == "invite" and seats[side]["manager"] == self._account:
                        self._client.join(id, side)
                self._joined(id)
        except Refused as refusal:
            note(f"Cannot answer the challenge {id}: {refusal}")

    def _playing(self) -> list[Summary]:
        page = self._client.request("GET", "/v1/matches", manager="me", status="playing", limit=1000)
        return list(page["items"])
