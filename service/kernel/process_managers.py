"""Process managers: subscriptions that issue commands, because of an event or because the time has come."""

import asyncio
import logging
import secrets
import time
from collections.abc import Sequence
from functools import partial
from hashlib import sha256
from typing import Any, Generic, TypeVar

from msgspec import Struct

from touchline.domain.refusals import Refusal
from touchline.service.kernel.command_handler import CommandHandler
from touchline.service.kernel.damage import set_aside
from touchline.service.kernel.streams import StreamKind
from touchline.service.kernel.subscriptions import REGISTER, SPAN, Subscription, enrol
from touchline.service.kernel.transactions import Transaction
from touchline.service.refusals import Unavailable
from touchline.service.store.entries import Logged, Unreadable
from touchline.service.store.follower import Follower
from touchline.service.store.log import Log
from touchline.service.store.poller import Poller
from touchline.service.store.sql import Sql

E = TypeVar("E")

LEASE = 10
"""Seconds after which another process takes over from one that has gone quiet in the middle of a batch."""
_TICK = 0.2
_SNOOZE = 60
"""Seconds before something that failed to wake is tried again."""

logger = logging.getLogger(__name__)


class Reacted(Struct, frozen=True):
    """Committed with a reaction, under an id derived from its cause. So there can be no second one."""


REACTION = StreamKind[Reacted, Reacted]("reaction", [Reacted], lambda _, reacted: reacted, cached=0)


def derived_id(cause: Logged[Any], purpose: str) -> str:
    """The same in every process, and on every attempt."""
    return sha256(f"{purpose}/{cause.stream}/{cause.version}".encode()).hexdigest()[:32]


class ProcessManager(Generic[E]):
    """Give it `topics` and `react`, or `due` and `wake`, or both."""

    name: str
    version = 1
    """Raising it goes through the log again. Appends are not repeated, but work outside the store is."""
    topics: Sequence[str] = ()
    at_once = 100
    """How many things it wakes at a time."""
    waits_for_wakes = True
    """If not, it looks for more that is due while slow wakes are still going on."""

    async def react(self, cause: Logged[E], transaction: Transaction) -> None:
        """Its appends happen exactly once. Work outside the store is done under a lease, at least once."""

    async def due(self) -> Sequence[str]:
        """The ids of all that should be woken now, the most urgent first."""
        return ()

    async def wake(self, id: str, transaction: Transaction) -> None:
        """Any process may call it, so it must check that the thing is still due."""


class ProcessRunner:
    def __init__(
        self, manager: ProcessManager[Any], log: Log, follower: Follower, commands: CommandHandler
    ) -> None:
        self._manager, self._log, self._follower, self._commands = manager, log, follower, commands
        self._subscription = Subscription(manager.topics, log, follower)
        self._name, self._holder = f"{manager.name}/{manager.version}", secrets.token_hex(8)
        with log.store.setting_up() as sql:
            enrol(sql, self._name, manager.version)
            self._position = self._saved = sql.checkpoint(self._name)
        self._snoozed: dict[str, float] = {}
        self._waking: dict[str, asyncio.Task[None]] = {}
        self.timers = Poller(manager.name, self._wake_all, _TICK)
        self.pollers = [
            self.timers,
            *([Poller(manager.name, self._react_all, _TICK)] if manager.topics else []),
        ]

    async def close(self) -> None:
        waking = list(self._waking.values())
        for task in waking:
            task.cancel()
        await asyncio.gather(*waking, return_exceptions=True)

    async def _react_all(self) -> None:
        while self._position < self._follower.position:
            batch = await self._subscription.after(self._position)
            if batch.items or batch.until - self._saved >= SPAN:
                if not await self._react_to(batch.items):
                    return
                await self._log.update(self._name, partial(self._release, batch.until))
                self._saved = batch.until
            self._position = batch.until

    async def _react_to(self, causes: list[Logged[Any]]) -> bool:
        """False if another process has the lease."""
        renew_at, checkpoint = 0.0, 0
        for cause in causes:
            if time.monotonic() >= renew_at:
                renew_at = time.monotonic() + LEASE / 2
                leased, checkpoint = await self._log.update(self._name, self._lease)
                if not leased:
                    return False
            if isinstance(cause.event, Unreadable):
                set_aside(cause.stream, cause.event.reason)
            elif cause.position > checkpoint:
                try:
                    await self._commands.run(partial(self._react_once, cause))
                except Unavailable:
                    raise
                except Refusal as refusal:
                    logger.warning("`%s` passed over %s: %s", self._manager.name, cause.stream, refusal)
        return True

    async def _react_once(self, cause: Logged[Any], transaction: Transaction) -> None:
        reaction = derived_id(cause, self._manager.name)
        if not await transaction.load(REACTION, reaction):
            await self._manager.react(cause, transaction)
            if transaction.appends:
                transaction.append(REACTION, reaction, Reacted())

    def _lease(self, sql: Sql) -> tuple[bool, int]:
        now = int(time.time())
        take = f"UPDATE {REGISTER} SET holder = ?, lease = ? WHERE name = ? AND (holder = ? OR lease < ?)"
        sql.run(take, (self._holder, now + LEASE, self._name, self._holder, now))
        [(holder,)] = sql.rows(f"SELECT holder FROM {REGISTER} WHERE name = ?", (self._name,))
        return holder == self._holder, sql.checkpoint(self._name)

    def _release(self, position: int, sql: Sql) -> None:
        sql.run(f"UPDATE {REGISTER} SET lease = 0 WHERE name = ? AND holder = ?", (self._name, self._holder))
        sql.track(self._name, max(position, sql.checkpoint(self._name)))

    async def _wake_all(self) -> None:
        self._snoozed = {id: until for id, until in self._snoozed.items() if until > time.monotonic()}
        for id in await self._manager.due():
            if not (id in self._snoozed or id in self._waking or len(self._waking) >= self._manager.at_once):
                self._waking[id] = asyncio.create_task(self._wake(id))
        if self._manager.waits_for_wakes:
            await asyncio.gather(*self._waking.values())

    async def _wake(self, id: str) -> None:
        """One that fails must not keep its place at the front of the queue."""
        try:
            await self._commands.run(partial(self._manager.wake, id))
        except Unavailable:
            pass
        except Exception as error:
            self._snoozed[id] = time.monotonic() + _SNOOZE
            if not isinstance(error, Refusal):
                logger.exception("`%s` failed for %s, and will try again in a minute", self._manager.name, id)
        finally:
            del self._waking[id]
