"""The state of an account, and how events fold into it."""

from msgspec import Struct
from msgspec.structs import replace

from touchline.domain.account.events import AccountEvent, ManagerRegistered, ManagerTokenIssued


class Account(Struct, frozen=True):
    name: str
    digest: str | None = None


def register(name: str, digest: str) -> list[AccountEvent]:
    return [ManagerRegistered(name), ManagerTokenIssued(digest)]


def evolve(account: Account | None, event: AccountEvent) -> Account:
    match account, event:
        case None, ManagerRegistered(name):
            return Account(name)
        case Account() as known, ManagerTokenIssued(digest):
            return replace(known, digest=digest)
    raise ValueError(f"{type(event).__name__} cannot happen here")
