"""An account's webhooks, and the attempts to deliver each message, in the store."""

from collections.abc import Mapping
from datetime import datetime
from enum import StrEnum
from typing import get_args

from msgspec import Struct

from touchline.service.kernel.streams import StreamKind
from touchline.service.refusals import NotFound


class NoticeType(StrEnum):
    TURN_OPENED = "turn.opened"
    CHALLENGE_RECEIVED = "challenge.received"
    HAND_IN_DUE = "hand_in.due"
    GOAL_SCORED = "goal.scored"
    MATCH_FINISHED = "match.finished"
    COMPETITION_UPDATED = "competition.updated"


class WebhookAdded(Struct, frozen=True):
    """Unlike a token, its secret is stored as it is, since each delivery is signed with it."""

    id: str
    url: str
    types: tuple[NoticeType, ...]
    secret: str
    time: datetime


class WebhookRemoved(Struct, frozen=True):
    id: str


class WebhookEnabled(Struct, frozen=True):
    """Its owner has asked for it to be called again, at once."""

    id: str
    types: tuple[NoticeType, ...]


Hooks = Mapping[str, WebhookAdded]


def _evolve(hooks: Hooks | None, event: WebhookAdded | WebhookRemoved | WebhookEnabled) -> Hooks:
    if isinstance(event, WebhookEnabled):
        return hooks or {}
    others = {id: hook for id, hook in (hooks or {}).items() if id != event.id}
    return others | {event.id: event} if isinstance(event, WebhookAdded) else others


WEBHOOKS = StreamKind("webhooks", [WebhookAdded, WebhookRemoved, WebhookEnabled], _evolve)
"""By the account's id."""


class AttemptBegun(Struct, frozen=True):
    """Whichever process appends this has the webhook to itself `until` then."""

    webhook: str
    until: datetime


class AttemptEnded(Struct, frozen=True):
    """With the receiver's `status`, or else an `error`. The message is done with unless it has a `retry`.

    After a failure, nothing goes to the webhook until `resume`, or at all if this attempt `disables` it.
    """

    webhook: str
    attempt: int
    time: datetime
    status: int | None
    error: str | None
    retry: datetime | None
    resume: datetime | None = None
    disables: bool = False


Attempt = AttemptBegun | AttemptEnded


class Progress(Struct, frozen=True):
    """How many attempts have begun, and when there may be another, if ever."""

    attempts: int
    next: datetime | None


def _attempted(progress: Progress | None, event: Attempt) -> Progress:
    attempts = progress.attempts if progress else 0
    return (
        Progress(attempts + 1, event.until)
        if isinstance(event, AttemptBegun)
        else Progress(attempts, event.retry)
    )


DELIVERY = StreamKind("delivery", get_args(Attempt), _attempted, cached=0)
"""By the message's id."""


def own_webhook(hooks: Hooks | None, id: str) -> WebhookAdded:
    if not hooks or id not in hooks:
        raise NotFound("webhook_not_found", "Your account has no webhook with that id.")
    return hooks[id]
