"""Background work that many callers can wait for at the price of one."""

import asyncio
import logging
from collections.abc import Awaitable, Callable

from touchline.service.refusals import Unavailable

logger = logging.getLogger(__name__)


class Poller:
    """Does `work` every `interval` seconds, and sooner whenever somebody asks."""

    def __init__(self, name: str, work: Callable[[], Awaitable[None]], interval: float) -> None:
        self._name, self._work, self._interval = name, work, interval
        self._asked = asyncio.Event()
        self._waiting: list[asyncio.Future[Unavailable | None]] = []
        self._failing = False

    def nudge(self) -> None:
        self._asked.set()

    async def complete(self) -> None:
        """Waits for a poll that starts after this call. Raises Unavailable if that fails."""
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

    async def _attempt(self) -> Unavailable | None:
        try:
            await self._work()
        except Unavailable as refusal:
            return refusal
        except Exception:
            if not self._failing:
                logger.exception("`%s` has failed, and will be tried until it works", self._name)
            self._failing = True
            return Unavailable("catching_up", f"The server's `{self._name}` is held up. The log says why.")
        self._failing = False
        return None
