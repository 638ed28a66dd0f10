"""What can happen to an account. It knows a token only by its digest."""

from msgspec import Struct


class ManagerRegistered(Struct, frozen=True):
    name: str


class ManagerTokenIssued(Struct, frozen=True):
    """Replaces any earlier token of the account."""

    digest: str


AccountEvent = ManagerRegistered | ManagerTokenIssued
