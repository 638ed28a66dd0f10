"""Adding, replacing and revoking an account's tokens."""

from msgspec.structs import replace

from touchline.domain.account.events import AccountEvent, ManagerTokenIssued, Scope, TokenAdded, TokenRevoked
from touchline.domain.account.state import MAIN, Account
from touchline.domain.refusals import AgainstTheRules, NotNow

TOKEN_LIMIT = 1_000
"""More than a lifetime of devices. None is ever dropped to make room: the idlest is the recovery key."""


def add(account: Account, token: TokenAdded) -> AccountEvent:
    if len(account.tokens) >= TOKEN_LIMIT:
        raise AgainstTheRules(
            "too_many_tokens", f"An account may have {TOKEN_LIMIT:,} tokens. Revoke one first."
        )
    return token


def renew(token: TokenAdded, digest: str) -> AccountEvent:
    return ManagerTokenIssued(digest) if token.id == MAIN else replace(token, digest=digest)


def revoke(account: Account, token_id: str) -> AccountEvent:
    if not any(token.scope is Scope.PLAY and token.id != token_id for token in account.tokens):
        raise NotNow("last_token", "Without this token nobody could play the account. Add another first.")
    return TokenRevoked(token_id)


def reset(account: Account, digest: str) -> list[AccountEvent]:
    """Leaves the account with one new token."""
    return [*(TokenRevoked(token.id) for token in account.tokens), ManagerTokenIssued(digest)]
