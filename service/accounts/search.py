"""Finding accounts by a part of their name or handle."""

import re

from touchline.domain.account.events import AccountEvent, BanSet, HandleGiven, ManagerRegistered, NameChanged
from touchline.domain.account.state import Account, evolve
from touchline.service.accounts.stream import ACCOUNT
from touchline.service.accounts.use_cases import Manager
from touchline.service.kernel.core import Kernel
from touchline.service.kernel.projections import Projection
from touchline.service.kernel.tables import Rows, Table
from touchline.service.pages import Page
from touchline.service.store.entries import Logged

PERSON = Table(
    "people",
    tuple[str, Account],
    {
        "handle TEXT": lambda row: None if row[1].banned else row[1].handle,
        "words TEXT NOT NULL": lambda row: f"{row[1].handle}\n{row[1].name.casefold()}",
    },
    ["(handle)"],
)


def _apply(logged: Logged[AccountEvent], rows: Rows) -> None:
    _, account = rows.get(PERSON, logged.id) or (None, None)
    if account or isinstance(logged.event, ManagerRegistered):
        rows.put(PERSON, logged.id, (logged.id, evolve(account, logged.event)))


_TOPICS = ACCOUNT.topics(ManagerRegistered, HandleGiven, NameChanged, BanSet)
PEOPLE = Projection(name="people", version=1, topics=_TOPICS, tables=[PERSON], apply=_apply)


class Search:
    def __init__(self, kernel: Kernel) -> None:
        self._people = kernel.projectors[PEOPLE.name]

    async def page(self, text: str, cursor: int, limit: int) -> Page[Manager]:
        """By handle, with an exact one first. Banned accounts are left out."""
        text = text.strip().removeprefix("@").casefold()
        pattern = "%" + re.sub("([%_!])", r"!\1", text) + "%"
        others = "handle <> ? AND words LIKE ? ESCAPE '!' ORDER BY handle LIMIT ?"
        exact = await self._people.select(PERSON, "handle = ?", text)
        skipped = max(0, cursor - len(exact))
        found = exact[cursor:] + await self._people.select(
            PERSON, f"{others} OFFSET ?", text, pattern, limit + 1, skipped
        )
        managers = [Manager(id, account.name, account.handle) for id, account in found[:limit]]
        return Page(managers, str(cursor + limit) if len(found) > limit else None)
