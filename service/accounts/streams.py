"""Accounts in the store. A handle is a stream of its own, so the log gives it to one account only."""

import re
from typing import get_args

from msgspec import Struct

from touchline.domain.account.events import AccountEvent
from touchline.domain.account.handles import HANDLE as HANDLE_PATTERN
from touchline.domain.account.state import Account, evolve
from touchline.domain.refusals import AgainstTheRules
from touchline.service.ids import is_well_formed_id
from touchline.service.kernel.streams import StreamKind
from touchline.service.kernel.transactions import Load
from touchline.service.refusals import Forbidden, NotFound


class HandleClaimed(Struct, frozen=True):
    """For ever: a handle that an account has left still leads to it."""

    manager: str


ACCOUNT = StreamKind[Account, AccountEvent]("manager", get_args(AccountEvent), evolve)
HANDLE = StreamKind[str, HandleClaimed]("handle", [HandleClaimed], lambda _, claimed: claimed.manager)


async def id_of(who: str, load: Load) -> str | None:
    """`who` is an account's id or its handle, as a person might type it."""
    who = who.strip().removeprefix("@").lower()
    if is_well_formed_id(who):
        return who
    return await load(HANDLE, who) if re.fullmatch(HANDLE_PATTERN, who) else None


async def find_account(who: str, load: Load) -> tuple[str, Account]:
    if (id := await id_of(who, load)) and (account := await load(ACCOUNT, id)):
        return id, account
    raise NotFound(
        "manager_not_found", f"No account has the id or handle {who!r}. Search at /v1/managers?q=."
    )


async def find_opponent(who: str, load: Load) -> tuple[str, Account]:
    """An account that a request's body names, to play against."""
    try:
        id, account = await find_account(who, load)
    except NotFound as missing:
        raise AgainstTheRules("unknown_manager", missing.detail) from None
    check_not_banned(account)
    return id, account


async def imposed_name(id: str | None, load: Load) -> str | None:
    """The name that the host has given an account, which is then the only one that it may play under."""
    account: Account | None = await load(ACCOUNT, id) if id else None
    return account.name if account and account.renamed else None


def check_not_banned(account: Account | None) -> None:
    if account and account.banned:
        raise Forbidden("banned", f"The host has banned the account {account.handle}.")
