"""Registering an account, and changing its name."""

from functools import partial

from msgspec.structs import replace

from touchline.domain.account.events import (
    HandleGiven,
    ManagerRegistered,
    ManagerTokenIssued,
    NameChanged,
)
from touchline.domain.account.handles import handles_for, is_reserved
from touchline.domain.refusals import NotNow
from touchline.service.accounts.streams import ACCOUNT, HANDLE, HandleClaimed, find_account
from touchline.service.accounts.views import Manager, ManagerToken
from touchline.service.ids import MANAGER, digest_of, new_id, new_token
from touchline.service.kernel.core import Kernel
from touchline.service.kernel.transactions import Load, Transaction
from touchline.service.refusals import Forbidden


class AccountCommands:
    def __init__(self, kernel: Kernel) -> None:
        self._repository, self._commands = kernel.repository, kernel.commands

    async def register(self, name: str, handle: str | None = None) -> ManagerToken:
        async def decide(transaction: Transaction) -> ManagerToken:
            id = new_id()
            token = new_token(MANAGER, id)
            transaction.append(ACCOUNT, id, ManagerRegistered(name), ManagerTokenIssued(digest_of(token)))
            return ManagerToken(id, name, token, await give_handle(transaction, id, name, handle))

        return await with_handle(await self._commands.run(decide), self._repository.get)

    async def change_name(self, id: str, name: str) -> Manager:
        async def decide(transaction: Transaction) -> Manager:
            _, account = await find_account(id, partial(transaction.load, lock=True))
            if account.renamed:
                raise Forbidden(
                    "name_imposed", "The host chose this account's name, and only they can change it."
                )
            transaction.append(ACCOUNT, id, NameChanged(name, imposed=False))
            return Manager(id, name, account.handle)

        return await self._commands.run(decide)


async def with_handle(issued: ManagerToken, load: Load) -> ManagerToken:
    """Completes an answer that was sealed before accounts had handles, and that no upgrade can open."""
    return issued if issued.handle else replace(issued, handle=(await load(ACCOUNT, issued.id)).handle)


async def give_handle(transaction: Transaction, id: str, name: str, wanted: str | None = None) -> str:
    """The one that is `wanted`, or else the best that is free. The account must be loaded, or new."""
    for handle in [wanted] if wanted else handles_for(name, id):
        owner = await transaction.load(HANDLE, handle)
        if owner == id or not (owner or is_reserved(handle)):
            if not owner:
                transaction.append(HANDLE, handle, HandleClaimed(id))
            transaction.append(ACCOUNT, id, HandleGiven(handle))
            return handle
    raise NotNow("handle_taken", f"The handle {handle!r} is taken. Choose another, or leave it out.")
