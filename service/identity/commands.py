"""Issuing, replacing and revoking tokens and invitations."""

import secrets
from functools import partial

from touchline.domain.account import tokens
from touchline.domain.account.events import (
    Scope,
    TokenAdded,
)
from touchline.domain.account.state import Account
from touchline.domain.match.model.sides import Side
from touchline.domain.match.model.terms import CallOff
from touchline.service.accounts.commands import with_handle
from touchline.service.accounts.streams import ACCOUNT
from touchline.service.accounts.views import ManagerToken
from touchline.service.identity.authentication import check_account_token, check_may_write
from touchline.service.identity.streams import (
    CREDENTIALS,
    CalledOff,
    CreatorNoted,
    InviteIssued,
    SeatTokenIssued,
)
from touchline.service.identity.views import IssuedToken
from touchline.service.ids import CREATOR, MANAGER, SEAT, digest_of, new_invite, new_token
from touchline.service.kernel.core import Kernel
from touchline.service.kernel.transactions import Transaction
from touchline.service.refusals import NotFound


async def _changing(token: str, transaction: Transaction) -> tuple[str, Account, TokenAdded]:
    id, account, held = await check_account_token(token, partial(transaction.load, lock=True))
    check_may_write(held.scope)
    return id, account, held


class TokenCommands:
    """Each checks the caller's own token inside its transaction, so that a revoked one changes nothing."""

    def __init__(self, kernel: Kernel) -> None:
        self._repository, self._commands, self._now = kernel.repository, kernel.commands, kernel.now

    async def replace_token(self, old: str) -> ManagerToken:
        async def decide(transaction: Transaction) -> ManagerToken:
            id, account, held = await _changing(old, transaction)
            token = new_token(MANAGER, id)
            transaction.append(ACCOUNT, id, tokens.renew(held, digest_of(token)))
            return ManagerToken(id, account.name, token, account.handle)

        return await with_handle(await self._commands.run(decide), self._repository.get)

    async def add_token(self, token: str, label: str, scope: Scope) -> IssuedToken:
        async def decide(transaction: Transaction) -> IssuedToken:
            id, account, _ = await _changing(token, transaction)
            issued = IssuedToken(secrets.token_hex(8), new_token(MANAGER, id), label, scope)
            added = TokenAdded(issued.id, digest_of(issued.token), label, scope, self._now())
            transaction.append(ACCOUNT, id, tokens.add(account, added))
            return issued

        return await self._commands.run(decide)

    async def revoke_token(self, token: str, token_id: str) -> None:
        async def decide(transaction: Transaction) -> None:
            id, account, _ = await _changing(token, transaction)
            if all(each.id != token_id for each in account.tokens):
                raise NotFound("token_not_found", "The account has no token with that id.")
            transaction.append(ACCOUNT, id, tokens.revoke(account, token_id))

        await self._commands.run(decide)


def note_creator(transaction: Transaction, match_id: str, manager: str | None) -> str | None:
    """Gives a token to one who has no account."""
    token = None if manager else new_token(CREATOR, match_id)
    transaction.append(CREDENTIALS, match_id, CreatorNoted(manager, token and digest_of(token)))
    return token


def issue_token(transaction: Transaction, match_id: str, side: Side, parents: tuple[str, ...]) -> str:
    token = new_token(SEAT, match_id)
    transaction.append(CREDENTIALS, match_id, SeatTokenIssued(side, digest_of(token), parents))
    return token


def issue_invite(transaction: Transaction, match_id: str, side: Side) -> str:
    code = new_invite()
    transaction.append(CREDENTIALS, match_id, InviteIssued(side, digest_of(code)))
    return code


async def note_call_off(transaction: Transaction, match_id: str, because: CallOff) -> None:
    await transaction.load(CREDENTIALS, match_id)
    transaction.append(CREDENTIALS, match_id, CalledOff(because))
