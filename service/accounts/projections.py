"""The table in which accounts are searched for."""

from touchline.domain.account.events import AccountEvent, BanSet, HandleGiven, ManagerRegistered, NameChanged
from touchline.domain.account.handles import plain_letters
from touchline.domain.account.state import Account, evolve
from touchline.service.accounts.streams import ACCOUNT
from touchline.service.kernel.projections import Projection
from touchline.service.kernel.tables import Rows, Table
from touchline.service.store.entries import Logged

ACCOUNT_ROWS = Table(
    "people",
    tuple[str, Account],
    {
        "handle TEXT": lambda row: None if row[1].banned else row[1].handle,
        "words TEXT NOT NULL": lambda row: f"{row[1].handle}\n{plain_letters(row[1].name)}",
    },
    ["(handle)"],
)


def _apply(logged: Logged[AccountEvent], rows: Rows) -> None:
    _, account = rows.get(ACCOUNT_ROWS, logged.id) or (None, None)
    if account or isinstance(logged.event, ManagerRegistered):
        rows.put(ACCOUNT_ROWS, logged.id, (logged.id, evolve(account, logged.event)))


_TOPICS = ACCOUNT.topics(ManagerRegistered, HandleGiven, NameChanged, BanSet)
ACCOUNT_SEARCH = Projection(name="people", version=2, topics=_TOPICS, tables=[ACCOUNT_ROWS], apply=_apply)
