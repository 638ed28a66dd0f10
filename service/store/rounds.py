"""Background work that many callers can wait for at the price of one."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress

from touchline.service.refusals import Unavailable

logger = logging.getLogger(__name__)


class Rounds:
    """Does `work` every `interval` seconds, and sooner whenever somebody asks."""

    def __init__(self, work: Callable[[], Awaitable[None]], interval: float) -> None:
        self._work, self._interval = work, interval
        self._asked = asyncio.Event()
        self._next: asyncio.Future[Exception | None] = asyncio.Future()

    def nudge(self) -> None:
        self._asked.set()

    async def complete(self) -> None:
        """Waits for a round that starts after this call, and raises whatever it raised."""
        self.nudge()
        if error := await asyncio.shield(self._next):
            raise error.with_traceback(None)

    async def run(self) -> None:
        while True:
            with suppress(TimeoutError):
                async with asyncio.timeout(self._interval):
                    await self._asked.wait()
            self._asked.clear()
            this, self._next = self._next, asyncio.Future()
            try:
                await self._work()
            except Exception as error:
                if not isinstance(error, Unavailable):
                    logger.exception("Background work failed, and will be tried again")
                this.set_result(error)
            else:
                this.set_result(None)
