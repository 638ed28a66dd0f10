"""Registering an account, its name, and its tokens."""

import secrets
from datetime import datetime
from functools import partial
from hmac import compare_digest

from msgspec import Struct
from msgspec.structs import replace

from touchline.domain.account import tokens
from touchline.domain.account.events import (
    ManagerRegistered,
    ManagerTokenIssued,
    NameChanged,
    Scope,
    TokenAdded,
)
from touchline.domain.account.state import Account
from touchline.service.accounts.stream import ACCOUNT, Load, check_not_banned, give_handle
from touchline.service.kernel.core import Kernel
from touchline.service.kernel.idempotency import Retries
from touchline.service.kernel.transactions import Transaction
from touchline.service.pages import Page
from touchline.service.refusals import Forbidden, NotFound
from touchline.service.tokens import (
    MANAGER,
    bad_token,
    claim_of,
    digest_of,
    new_id,
    new_token,
)


class Manager(Struct, frozen=True):
    """An account. Names may repeat, and handles never do."""

    id: str
    name: str
    handle: str


class ManagerToken(Struct, frozen=True):
    """An account and its token, which is shown only this once."""

    id: str
    name: str
    token: str
    handle: str = ""


class IssuedToken(Struct, frozen=True):
    """A further token of an account. It is shown only this once, and is revoked by its `id`."""

    id: str
    token: str
    label: str
    scope: Scope


class TokenInfo(Struct, frozen=True):
    """One of an account's tokens. It is `current` if it came with this request."""

    id: str
    label: str
    scope: Scope
    created: datetime | None
    current: bool


class Accounts:
    """Each change checks the caller's token inside its transaction, so a revoked one changes nothing."""

    def __init__(self, kernel: Kernel) -> None:
        self._repository, self._transactions, self._now = kernel.repository, kernel.transactions, kernel.now

    async def get(self, id: str) -> Account | None:
        return await self._repository.get(ACCOUNT, id)

    async def authenticate(self, token: str) -> tuple[Manager, Scope]:
        id, account, held = await _opened_by(token, self._repository.get)
        return Manager(id, account.name, account.handle), held.scope

    async def register(self, name: str, handle: str | None = None, retries: Retries = ()) -> ManagerToken:
        async def decide(transaction: Transaction) -> ManagerToken:
            id = new_id()
            token = new_token(MANAGER, id)
            transaction.append(ACCOUNT, id, ManagerRegistered(name), ManagerTokenIssued(digest_of(token)))
            return ManagerToken(id, name, token, await give_handle(transaction, id, name, handle))

        return await self._with_handle(await self._transactions.run(decide, retries, ManagerToken))

    async def change_name(self, token: str, name: str, retries: Retries = ()) -> Manager:
        async def decide(transaction: Transaction) -> Manager:
            id, account, _ = await _changing(token, transaction)
            if account.renamed:
                raise Forbidden(
                    "name_imposed", "The host chose this account's name, and only he can change it."
                )
            transaction.append(ACCOUNT, id, NameChanged(name, imposed=False))
            return Manager(id, name, account.handle)

        return await self._transactions.run(decide, retries, Manager)

    async def replace_token(self, old: str, retries: Retries = ()) -> ManagerToken:
        async def decide(transaction: Transaction) -> ManagerToken:
            id, account, held = await _changing(old, transaction)
            token = new_token(MANAGER, id)
            transaction.append(ACCOUNT, id, tokens.renew(held, digest_of(token)))
            return ManagerToken(id, account.name, token, account.handle)

        return await self._with_handle(await self._transactions.run(decide, retries, ManagerToken))

    async def add_token(self, token: str, label: str, scope: Scope, retries: Retries = ()) -> IssuedToken:
        async def decide(transaction: Transaction) -> IssuedToken:
            id, account, _ = await _changing(token, transaction)
            issued = IssuedToken(secrets.token_hex(8), new_token(MANAGER, id), label, scope)
            added = TokenAdded(issued.id, digest_of(issued.token), label, scope, self._now())
            transaction.append(ACCOUNT, id, tokens.add(account, added))
            return issued

        return await self._transactions.run(decide, retries, IssuedToken)

    async def revoke_token(self, token: str, token_id: str) -> None:
        async def decide(transaction: Transaction) -> None:
            id, account, _ = await _changing(token, transaction)
            if all(each.id != token_id for each in account.tokens):
                raise NotFound("token_not_found", "The account has no token with that id.")
            transaction.append(ACCOUNT, id, tokens.revoke(account, token_id))

        await self._transactions.run(decide)

    async def list_tokens(self, token: str) -> Page[TokenInfo]:
        _, account, held = await _opened_by(token, self._repository.get)
        return Page([TokenInfo(t.id, t.label, t.scope, t.created, t is held) for t in account.tokens], None)

    async def _with_handle(self, issued: ManagerToken) -> ManagerToken:
        """An answer that was sealed for a retry may be older than handles, and no upgrade can open it."""
        account = None if issued.handle else await self.get(issued.id)
        return replace(issued, handle=account.handle) if account else issued


def check_may_write(scope: Scope) -> None:
    if scope is Scope.READ:
        raise Forbidden("read_only", "This token can only read. Use one whose scope is `play`.")


async def _opened_by(token: str, load: Load) -> tuple[str, Account, TokenAdded]:
    kind, id = claim_of(token) or (None, "")
    account: Account | None = await load(ACCOUNT, id) if kind == MANAGER else None
    digest = digest_of(token)
    for held in account.tokens if account else ():
        if account and compare_digest(digest, held.digest):
            check_not_banned(account)
            return id, account, held
    raise bad_token()


async def _changing(token: str, transaction: Transaction) -> tuple[str, Account, TokenAdded]:
    id, account, held = await _opened_by(token, partial(transaction.load, lock=True))
    check_may_write(held.scope)
    return id, account, held
