"""The state of an account, and how events fold into it."""

from msgspec import Struct
from msgspec.structs import replace

from touchline.domain.account.events import (
    AccountEvent,
    BanSet,
    HandleGiven,
    ManagerRegistered,
    ManagerTokenIssued,
    NameChanged,
    Scope,
    TokenAdded,
    TokenRevoked,
)

MAIN = "main"
"""The id of the token that an account is made with."""


class Account(Struct, frozen=True):
    """An account's state.

    Withdrawing a credential changes its `seal`, which ends all that was signed with it.
    """

    name: str
    handle: str = ""
    tokens: tuple[TokenAdded, ...] = ()
    seal: str = ""
    renamed: bool = False
    banned: bool = False

    def has_token(self, digest: str) -> bool:
        return any(token.digest == digest for token in self.tokens)


def evolve(account: Account | None, event: AccountEvent) -> Account:
    if account is None or isinstance(event, ManagerRegistered):
        if account or not isinstance(event, ManagerRegistered):
            raise ValueError("an account begins with its registration, and only there")
        return Account(event.name)
    match event:
        case HandleGiven(handle):
            return replace(account, handle=handle)
        case NameChanged(name, imposed):
            return replace(account, name=name, renamed=account.renamed or imposed)
        case ManagerTokenIssued(digest):
            token = TokenAdded(MAIN, digest, "Main token", Scope.PLAY, None)
            return replace(account, tokens=(token, *_without(account, MAIN)), seal=digest)
        case TokenAdded():
            kept = _without(account, event.id)
            seal = account.seal if kept == account.tokens else event.digest
            return replace(account, tokens=(*kept, event), seal=seal)
        case TokenRevoked(id):
            return replace(account, tokens=_without(account, id), seal=f"{account.seal[:64]} {id}")
        case BanSet(banned):
            return replace(account, banned=banned)


def _without(account: Account, token_id: str) -> tuple[TokenAdded, ...]:
    return tuple(token for token in account.tokens if token.id != token_id)
