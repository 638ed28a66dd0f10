"""What can happen to an account. It knows a token only by its digest."""

from datetime import datetime
from enum import StrEnum

from msgspec import Struct


class Scope(StrEnum):
    PLAY = "play"
    READ = "read"


class ManagerRegistered(Struct, frozen=True):
    name: str


class HandleGiven(Struct, frozen=True):
    handle: str


class NameChanged(Struct, frozen=True):
    """A name that is `imposed` by the host replaces that of every seat of the account."""

    name: str
    imposed: bool


class ManagerTokenIssued(Struct, frozen=True):
    """Gives the account its main token, in place of any earlier one."""

    digest: str


class TokenAdded(Struct, frozen=True):
    """Replaces any token with the same id."""

    id: str
    digest: str
    label: str
    scope: Scope
    created: datetime | None


class TokenRevoked(Struct, frozen=True):
    id: str


class BanSet(Struct, frozen=True):
    banned: bool


AccountEvent = (
    ManagerRegistered | HandleGiven | NameChanged | ManagerTokenIssued | TokenAdded | TokenRevoked | BanSet
)
