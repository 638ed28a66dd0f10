"""Adding, listing and removing an account's webhooks."""

import secrets
from base64 import b64encode
from collections.abc import Sequence
from datetime import datetime

from msgspec import Struct

from touchline.domain.match.model.refusals import AgainstTheRules
from touchline.service.kernel.core import Kernel
from touchline.service.kernel.idempotency import Retries
from touchline.service.kernel.transactions import Transaction
from touchline.service.matches.callers import Caller
from touchline.service.pages import Page
from touchline.service.refusals import NotFound
from touchline.service.tokens import new_id
from touchline.service.webhooks.courier import Courier
from touchline.service.webhooks.outbox import MAILBOX, OUTBOX, DeliveryAttempt, Mailbox
from touchline.service.webhooks.stream import WEBHOOKS, Hooks, NoticeType, WebhookAdded, WebhookRemoved

MOST_WEBHOOKS = 10


class IssuedWebhook(Struct, frozen=True):
    """A new webhook. The `secret` that signs its deliveries is shown only this once."""

    id: str
    url: str
    types: tuple[NoticeType, ...]
    secret: str


class WebhookInfo(Struct, frozen=True):
    """It is no longer `active` once its receiver has answered 410.

    So many messages are `waiting`, and so many were `dropped` because its backlog was full.
    """

    id: str
    url: str
    types: tuple[NoticeType, ...]
    created: datetime
    active: bool
    waiting: int
    dropped: int


class Webhooks:
    def __init__(self, kernel: Kernel, courier: Courier) -> None:
        self._repository, self._transactions, self._now = kernel.repository, kernel.transactions, kernel.now
        self._outbox, self._courier = kernel.projectors[OUTBOX.name], courier

    async def add(
        self, caller: Caller, url: str, types: Sequence[NoticeType], retries: Retries = ()
    ) -> IssuedWebhook:
        account = caller.own_account().id

        async def decide(transaction: Transaction) -> IssuedWebhook:
            if len(await transaction.load(WEBHOOKS, account, lock=True) or ()) >= MOST_WEBHOOKS:
                detail = f"An account may have {MOST_WEBHOOKS} webhooks, and yours has. Delete one."
                raise AgainstTheRules("too_many_webhooks", detail)
            await self._courier.check(url)
            secret = f"whsec_{b64encode(secrets.token_bytes(32)).decode()}"
            added = WebhookAdded(new_id(), url, tuple(dict.fromkeys(types)), secret, self._now())
            transaction.append(WEBHOOKS, account, added)
            return IssuedWebhook(added.id, url, added.types, secret)

        issued = await self._transactions.run(decide, retries, IssuedWebhook)
        self._outbox.advancing.nudge()
        return issued

    async def remove(self, caller: Caller, id: str) -> None:
        account = caller.own_account().id

        async def decide(transaction: Transaction) -> None:
            _check_own(await transaction.load(WEBHOOKS, account), id)
            transaction.append(WEBHOOKS, account, WebhookRemoved(id))

        await self._transactions.run(decide)

    async def all_of(self, caller: Caller) -> Page[WebhookInfo]:
        hooks = await self._repository.get(WEBHOOKS, caller.own_account().id) or {}
        mailboxes, items = await self._outbox.find(MAILBOX, hooks), []
        for id, hook in hooks.items():
            box = mailboxes.get(id) or Mailbox("")
            items.append(
                WebhookInfo(id, hook.url, hook.types, hook.time, not box.gone, box.waiting, box.dropped)
            )
        return Page(items, None)

    async def deliveries(self, caller: Caller, id: str) -> Page[DeliveryAttempt]:
        _check_own(await self._repository.get(WEBHOOKS, caller.own_account().id), id)
        mailbox = (await self._outbox.find(MAILBOX, [id])).get(id)
        return Page(mailbox.recent if mailbox else [], None)


def _check_own(hooks: Hooks | None, id: str) -> None:
    if id not in (hooks or ()):
        raise NotFound("webhook_not_found", "Your account has no webhook with that id.")
