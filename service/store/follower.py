"""Follows the log, and tells this process of every entry, whichever process wrote it."""

from collections import deque
from collections.abc import Callable

from msgspec import Struct

from touchline.service.store.entries import Entry, Logged
from touchline.service.store.log import Log
from touchline.service.store.rounds import Rounds

_PAGE = 2_000
_REMEMBERED = 10_000
_POLL_SHARED = 0.02
_POLL_ALONE = 0.5  # only `touchline import` writes beside a SQLite server


class Stretch(Struct, frozen=True):
    """Every entry of the log beyond the position `after`, up to some later position."""

    after: int
    logged: list[Logged]


class Follower:
    def __init__(self, log: Log) -> None:
        self._log = log
        self.position = log.head()
        self._last_own = self.position
        self._trail: deque[Logged] = deque(maxlen=_REMEMBERED)
        self.listeners: list[Callable[[list[Entry]], None]] = []
        self.rounds = Rounds(self._read, _POLL_SHARED if log.database.shared else _POLL_ALONE)

    @property
    def at_head(self) -> bool:
        """Whether `position` covers every commit that this process has made."""
        return self.position >= self._last_own

    def take_trail(self) -> Stretch:
        """The latest entries that it has passed since the last call. They need not be read again."""
        trail = list(self._trail)
        self._trail.clear()
        return Stretch(trail[0].position - 1 if trail else self.position, trail)

    def committed(self, logged: list[Logged]) -> None:
        """This process's own commit need not be read back, unless another's may have come before it."""
        self._tell(logged)
        for item in logged:
            if item.position == self.position + 1:
                self._pass(item)
        self._last_own = logged[-1].position if logged else self._last_own
        if not (logged and self.at_head):
            self.rounds.nudge()

    async def catch_up(self) -> None:
        """Returns once listeners know of all that other servers had committed at the call."""
        if self._log.database.shared:
            await self.rounds.complete()

    async def _read(self) -> None:
        while True:
            logged = await self._log.run(lambda: self._log.scan(self.position, _PAGE))
            if unseen := [item for item in logged if item.position > self.position]:
                self._tell(unseen)
                for item in unseen:
                    self._pass(item)
            if len(logged) < _PAGE:
                return

    def _pass(self, item: Logged) -> None:
        self.position = item.position
        self._trail.append(item)

    def _tell(self, logged: list[Logged]) -> None:
        entries = [item.entry for item in logged]
        for listener in self.listeners:
            listener(entries)
