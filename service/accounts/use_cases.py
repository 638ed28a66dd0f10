"""Registering an account, and its token."""

from collections.abc import Awaitable, Callable

from msgspec import Struct

from touchline.domain.account.events import AccountEvent, ManagerRegistered, ManagerTokenIssued
from touchline.domain.account.state import Account, evolve, register
from touchline.service.kernel.core import Kernel
from touchline.service.kernel.idempotency import Retries
from touchline.service.kernel.streams import StreamKind
from touchline.service.kernel.transactions import Transaction
from touchline.service.tokens import (
    MANAGER,
    bad_token,
    claim_of,
    digest_of,
    matches_digest,
    new_id,
    new_token,
)

_EVENTS = (ManagerRegistered, ManagerTokenIssued)
ACCOUNT = StreamKind[Account, AccountEvent]("manager", _EVENTS, evolve, bare=_EVENTS)


class Manager(Struct, frozen=True):
    """An account."""

    id: str
    name: str


class ManagerToken(Struct, frozen=True):
    """An account and its token, which is shown only this once."""

    id: str
    name: str
    token: str


class Accounts:
    def __init__(self, kernel: Kernel) -> None:
        self._repository, self._transactions = kernel.repository, kernel.transactions

    async def register(self, name: str, retries: Retries = ()) -> ManagerToken:
        async def decide(transaction: Transaction) -> ManagerToken:
            id = new_id()
            token = new_token(MANAGER, id)
            transaction.append(ACCOUNT, id, *register(name, digest_of(token)))
            return ManagerToken(id, name, token)

        return await self._transactions.run(decide, retries, ManagerToken)

    async def replace_token(self, old: str, retries: Retries = ()) -> ManagerToken:
        """The old token is checked inside the transaction, so that a retry with it still gets the new one."""

        async def decide(transaction: Transaction) -> ManagerToken:
            manager = await _opened_by(old, transaction.load)
            token = new_token(MANAGER, manager.id)
            transaction.append(ACCOUNT, manager.id, ManagerTokenIssued(digest_of(token)))
            return ManagerToken(manager.id, manager.name, token)

        return await self._transactions.run(decide, retries, ManagerToken)

    async def authenticate(self, token: str) -> Manager:
        return await _opened_by(token, self._repository.get)


async def _opened_by(
    token: str, load: Callable[[StreamKind[Account, AccountEvent], str], Awaitable[Account | None]]
) -> Manager:
    kind, id = claim_of(token) or (None, "")
    if kind == MANAGER and (account := await load(ACCOUNT, id)) and matches_digest(token, account.digest):
        return Manager(id, account.name)
    raise bad_token()
