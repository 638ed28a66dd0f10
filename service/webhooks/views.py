"""Webhooks and their deliveries, as the API shows them."""

from datetime import datetime

from msgspec import Struct

from touchline.service.webhooks.streams import NoticeType


class IssuedWebhook(Struct, frozen=True):
    """A new webhook. The `secret` that signs its deliveries is shown only this once."""

    id: str
    url: str
    types: tuple[NoticeType, ...]
    secret: str


class WebhookInfo(Struct, frozen=True):
    """A webhook. It is no longer `active` after a 410, or once it has been `failing_since` three days ago.

    So many messages are `waiting`, and so many were `dropped` because its backlog was full.
    """

    id: str
    url: str
    types: tuple[NoticeType, ...]
    created: datetime
    active: bool
    waiting: int
    dropped: int
    failing_since: datetime | None


class DeliveryAttempt(Struct, frozen=True):
    """One attempt to deliver the message `id`. It has the receiver's `status`, or else an `error`."""

    id: str
    type: NoticeType
    attempt: int
    time: datetime
    status: int | None
    error: str | None
    next_attempt: datetime | None
