"""The one way to change anything: load, decide, commit, and decide again after a conflict."""

from collections.abc import Awaitable
from typing import TypeVar

from touchline.service.kernel.idempotency import once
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

    async def _until_committed(self, decide: Decide[T]) -> T:
        transaction = Transaction(self._repository)
        try:
            while True:
                answer = await decide(transaction)
                if await transaction.commit(self._committer):
                    return answer
        finally:
            transaction.close()
