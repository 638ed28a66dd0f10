"""Threads for work that would hold up every other match if it ran on the event loop."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from touchline.service.refusals import Unavailable

T = TypeVar("T")


class Lane:
    """One thread, with room for `limit` jobs. Quick jobs and slow ones belong in different lanes."""

    def __init__(self, name: str, limit: int) -> None:
        self._thread = ThreadPoolExecutor(1, name)
        self._room = limit

    async def run(self, work: Callable[[], T]) -> T:
        if not self._room:
            raise Unavailable("overloaded", "Too much work of this kind is waiting. Try again shortly.")
        self._room -= 1
        try:
            return await asyncio.get_running_loop().run_in_executor(self._thread, work)
        finally:
            self._room += 1

    def close(self) -> None:
        self._thread.shutdown(cancel_futures=True)
