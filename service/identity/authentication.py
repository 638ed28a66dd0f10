"""Checks tokens: an account's, a seat's and a creator's."""

from hmac import compare_digest

from touchline.domain.account.events import (
    Scope,
    TokenAdded,
)
from touchline.domain.account.state import Account
from touchline.domain.match.rules.record import MatchRecord
from touchline.service.accounts.streams import ACCOUNT, check_not_banned
from touchline.service.accounts.views import Manager
from touchline.service.identity.caller import NOBODY, Caller
from touchline.service.identity.streams import CREDENTIALS, NO_CREDENTIALS, SeatTokenIssued
from touchline.service.ids import CREATOR, MANAGER, SEAT, claim_of, digest_of, matches_digest
from touchline.service.kernel.core import Kernel
from touchline.service.kernel.transactions import Load
from touchline.service.refusals import Forbidden, Unauthenticated


async def account_behind(issued: SeatTokenIssued, record: MatchRecord, load: Load) -> Account | None:
    """The account whose seat the token opens, if any. Raises if the token has ended with its parent."""
    manager = record.match.seats[issued.side].manager
    account: Account | None = await load(ACCOUNT, manager) if manager else None
    if account and not (issued.parents and all(map(account.has_token, issued.parents))):
        detail = (
            "That seat's token ended with the account's token that obtained it. Use one of the account's."
        )
        raise Unauthenticated("bad_token", detail)
    return account


class Authenticator:
    def __init__(self, kernel: Kernel) -> None:
        self._repository = kernel.repository
        self._matches = kernel.repository.kinds["match"]  # by name, because matches depend on identity

    async def identify(self, token: str | None) -> Caller:
        """Checks a token of any kind. Raises if it is not good."""
        if token is None:
            return NOBODY
        kind, owner = claim_of(token) or (None, "")
        if kind not in (SEAT, CREATOR):
            id, account, held = await check_account_token(token, self._repository.get)
            return Caller(token, Manager(id, account.name, account.handle), scope=held.scope)
        keys = await self._repository.get(CREDENTIALS, owner) or NO_CREDENTIALS
        if (issued := keys.find(token)) and (record := await self._repository.get(self._matches, owner)):
            await account_behind(issued, record, self._repository.get)
            return Caller(token, None, owner, issued.side, seat_token=issued)
        if matches_digest(token, keys.creator_digest):
            return Caller(token, None, owner)
        raise bad_token()


def check_may_write(scope: Scope) -> None:
    if scope is Scope.READ:
        raise Forbidden("read_only", "This token can only read. Use one whose scope is `play`.")


async def check_account_token(token: str, load: Load) -> tuple[str, Account, TokenAdded]:
    """Gives the account's id, the account, and its record of the token. Raises if it is not good."""
    kind, id = claim_of(token) or (None, "")
    account: Account | None = await load(ACCOUNT, id) if kind == MANAGER else None
    digest = digest_of(token)
    for held in account.tokens if account else ():
        if account and compare_digest(digest, held.digest):
            check_not_banned(account)
            return id, account, held
    raise bad_token()


def bad_token() -> Unauthenticated:
    return Unauthenticated("bad_token", "That token is not valid: it is mistyped, or it has been replaced.")
