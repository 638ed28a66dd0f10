"""Follows the log, and tells this process of every entry, once and in order, whichever process wrote it."""

from collections.abc import Callable
from typing import Any

from touchline.service.store.entries import Logged
from touchline.service.store.log import Log
from touchline.service.store.poller import Poller

_POLL_SHARED = 0.02
POLL_ALONE = 0.5  # only a command such as `touchline import` writes beside a SQLite server


class Follower:
    def __init__(self, log: Log) -> None:
        self._log = log
        self.position = self._last_own = log.store.head()
        self.listeners: list[Callable[[list[Logged[Any]]], None]] = []
        self.poller = Poller("follower", self._read, _POLL_SHARED if log.store.shared else POLL_ALONE)

    def committed(self, logged: list[Logged[Any]]) -> None:
        """This process's own commit need not be read back, unless another's may have come before it."""
        if logged and logged[-1].position == self.position + len(logged):
            self._pass(logged)
        else:
            self._last_own = logged[-1].position if logged else self._last_own
            self.poller.nudge()

    async def catch_up(self) -> None:
        """Returns once listeners know of every commit that any server had acknowledged at the call."""
        if self._log.store.shared:
            await self.poller.complete()
        else:
            await self.pass_own_commits()

    async def pass_own_commits(self) -> None:
        if self.position < self._last_own:
            await self.poller.complete()

    async def _read(self) -> None:
        store = self._log.store
        head = await self._log.readers.run(store.head)
        while self.position < head:
            batch = await self._log.readers.run(lambda: store.scan(self.position, head))
            if unseen := [item for item in batch.items if item.position > self.position]:
                self._pass(unseen)
            self.position = max(self.position, batch.until)

    def _pass(self, logged: list[Logged[Any]]) -> None:
        self.position = logged[-1].position
        for listener in self.listeners:
            listener(logged)
