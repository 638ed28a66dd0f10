"""Background work that many callers can wait for at the price of one."""

import asyncio
import logging
from collections.abc import Awaitable, Callable

from touchline.service.refusals import Unavailable

logger = logging.getLogger(__name__)


class Rounds:
    """Does `work` every `interval` seconds, and sooner whenever somebody asks."""

    def __init__(self, work: Callable[[], Awaitable[None]], interval: float) -> None:
        self._work, self._interval = work, interval
        self._asked = asyncio.Event()
        self._waiting: list[asyncio.Future[Exception | None]] = []

    def nudge(self) -> None:
        self._asked.set()

    async def complete(self) -> None:
        """Waits for a round that starts after this call, and raises whatever it raised."""
        self.nudge()
        self._waiting.append(outcome := asyncio.get_running_loop().create_future())
        if error := await outcome:
            raise error.with_traceback(None)

    async def run(self) -> None:
        while True:
            timer = asyncio.get_running_loop().call_later(self._interval, self.nudge)
            await self._asked.wait()
            timer.cancel()
            self._asked.clear()
            waiting, self._waiting = self._waiting, []
            error = await self._attempt()
            for outcome in waiting:
                if not outcome.cancelled():
                    outcome.set_result(error)

    async def _attempt(self) -> Exception | None:
        try:
            await self._work()
        except Exception as error:
            if not isinstance(error, Unavailable):
                logger.exception("Background work failed, and will be tried again")
            return error
        return None
