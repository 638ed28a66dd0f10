"""Listing an account's tokens."""

from touchline.service.identity.authentication import check_account_token
from touchline.service.identity.views import TokenInfo
from touchline.service.kernel.core import Kernel
from touchline.service.pages import Page


class TokenQueries:
    def __init__(self, kernel: Kernel) -> None:
        self._repository = kernel.repository

    async def list_tokens(self, token: str) -> Page[TokenInfo]:
        _, account, held = await check_account_token(token, self._repository.get)
        return Page([TokenInfo(t.id, t.label, t.scope, t.created, t is held) for t in account.tokens], None)
