"""The one way to change anything: load, decide, commit, and decide again after a conflict."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from typing import TypeVar

from touchline.domain.refusals import Refusal
from touchline.service.kernel.idempotency import REQUEST_KEY, once
from touchline.service.kernel.repository import Repository
from touchline.service.kernel.transactions import Decide, Transaction
from touchline.service.store.committer import Committer

T = TypeVar("T")


class CommandHandler:
    def __init__(self, repository: Repository, committer: Committer) -> None:
        self._repository, self._committer = repository, committer

    def run(self, decide: Decide[T]) -> Awaitable[T]:
        """Gives what `decide` gave, once its events are durable."""
        return once(decide, self._until_committed, self._repository)

    async def each(self, commands: Sequence[Callable[[], Awaitable[T]]]) -> list[T | Refusal]:
        """Runs use cases side by side, so that they share a commit. Each succeeds or is refused alone."""

        async def claim_the_key(_: Transaction) -> None:
            """Refuses the whole batch if its key was used for another."""

        async def alone(number: int, command: Callable[[], Awaitable[T]]) -> T | Refusal:
            REQUEST_KEY.set(key and key.part(number))
            try:
                return await command()
            except Refusal as refusal:
                return refusal

        key = REQUEST_KEY.get()
        await self.run(claim_the_key)
        return await asyncio.gather(*(alone(*each) for each in enumerate(commands)))

    async def _until_committed(self, decide: Decide[T]) -> T:
        transaction = Transaction(self._repository)
        try:
            while True:
                answer = await decide(transaction)
                if await transaction.commit(self._committer):
                    return answer
        finally:
            transaction.close()
