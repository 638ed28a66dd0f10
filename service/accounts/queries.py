"""Finding accounts by a part of their name or handle."""

import re

from touchline.domain.account.handles import plain_letters
from touchline.service.accounts.projections import ACCOUNT_ROWS, ACCOUNT_SEARCH
from touchline.service.accounts.views import Manager
from touchline.service.kernel.core import Kernel
from touchline.service.pages import Page


class AccountQueries:
    def __init__(self, kernel: Kernel) -> None:
        self._search = kernel.projectors[ACCOUNT_SEARCH.name]

    async def page(self, text: str, cursor: int, limit: int) -> Page[Manager]:
        """By handle, with an exact one first. Banned accounts are left out."""
        text = plain_letters(text.strip().removeprefix("@"))
        pattern = "%" + re.sub("([%_!])", r"!\1", text) + "%"
        others = "handle <> ? AND words LIKE ? ESCAPE '!' ORDER BY handle LIMIT ?"
        exact = await self._search.select(ACCOUNT_ROWS, "handle = ?", text)
        skipped = max(0, cursor - len(exact))
        found = exact[cursor:] + await self._search.select(
            ACCOUNT_ROWS, f"{others} OFFSET ?", text, pattern, limit + 1, skipped
        )
        managers = [Manager(id, account.name, account.handle) for id, account in found[:limit]]
        return Page(managers, str(cursor + limit) if len(found) > limit else None)
