"""Tokens and tickets, as the API shows them."""

from datetime import datetime

from msgspec import Struct

from touchline.domain.account.events import (
    Scope,
)


class IssuedToken(Struct, frozen=True):
    """A further token of an account. It is shown only this once, and is revoked by its `id`."""

    id: str
    token: str
    label: str
    scope: Scope


class TokenInfo(Struct, frozen=True):
    """One of an account's tokens. It is `current` if it came with this request."""

    id: str
    label: str
    scope: Scope
    created: datetime | None
    current: bool


class Ticket(Struct, frozen=True):
    """Opens one seat's stream until `expires`, for a browser's EventSource, which cannot send a header."""

    ticket: str
    expires: datetime
