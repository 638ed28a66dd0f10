"""Follows the log, and tells this process of every entry, whichever process wrote it."""

from collections.abc import Callable

from touchline.service.store.entries import Entry, Logged
from touchline.service.store.log import Log
from touchline.service.store.rounds import Rounds

_PAGE = 2_000
_POLL_SHARED = 0.02
_POLL_ALONE = 0.5  # only `touchline import` writes beside a SQLite server


class Follower:
    def __init__(self, log: Log) -> None:
        self._log = log
        self.position = log.head()
        self._last_own = self.position
        self.listeners: list[Callable[[list[Entry]], None]] = []
        self.rounds = Rounds(self._read, _POLL_SHARED if log.database.shared else _POLL_ALONE)

    @property
    def at_head(self) -> bool:
        """Whether `position` covers every commit that this process has made."""
        return self.position >= self._last_own

    def committed(self, logged: list[Logged]) -> None:
        """This process's own commit need not be read back, unless another's may have come before it."""
        self._tell(logged)
        self._last_own = logged[-1].position if logged else self._last_own
        if logged and self._last_own - len(logged) == self.position:
            self.position = self._last_own
        else:
            self.rounds.nudge()

    async def catch_up(self) -> None:
        """Returns once listeners know of all that other servers had committed at the call."""
        if self._log.database.shared:
            await self.rounds.complete()

    async def _read(self) -> None:
        while True:
            logged = await self._log.run(lambda: self._log.scan(self.position, _PAGE))
            if logged:
                self._tell(logged)
                self.position = max(self.position, logged[-1].position)
            if len(logged) < _PAGE:
                return

    def _tell(self, logged: list[Logged]) -> None:
        entries = [item.entry for item in logged]
        for listener in self.listeners:
            listener(entries)
