"""Listing an account's webhooks, and their latest deliveries."""

from touchline.service.identity.caller import Caller
from touchline.service.kernel.core import Kernel
from touchline.service.pages import Page
from touchline.service.webhooks.projections import MAILBOX, OUTBOX, Mailbox
from touchline.service.webhooks.streams import WEBHOOKS, own_webhook
from touchline.service.webhooks.views import DeliveryAttempt, WebhookInfo


class WebhookQueries:
    def __init__(self, kernel: Kernel) -> None:
        self._repository, self._outbox = kernel.repository, kernel.projectors[OUTBOX.name]

    async def all_of(self, caller: Caller) -> Page[WebhookInfo]:
        hooks = await self._repository.get(WEBHOOKS, caller.own_account().id) or {}
        mailboxes, items = await self._outbox.find(MAILBOX, hooks), []
        for id, hook in hooks.items():
            box = mailboxes.get(id) or Mailbox("")
            items.append(
                WebhookInfo(
                    id,
                    hook.url,
                    hook.types,
                    hook.time,
                    not box.disabled,
                    box.waiting,
                    box.dropped,
                    box.failing_since,
                )
            )
        return Page(items, None)

    async def deliveries(self, caller: Caller, id: str) -> Page[DeliveryAttempt]:
        own_webhook(await self._repository.get(WEBHOOKS, caller.own_account().id), id)
        mailbox = (await self._outbox.find(MAILBOX, [id])).get(id)
        return Page(mailbox.recent if mailbox else [], None)
