"""An account, as the API shows it."""

from msgspec import Struct


class Manager(Struct, frozen=True):
    """An account. Names may repeat, and handles never do."""

    id: str
    name: str
    handle: str


class ManagerToken(Struct, frozen=True):
    """An account and its token, which is shown only this once."""

    id: str
    name: str
    token: str
    handle: str = ""
