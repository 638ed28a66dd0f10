"""Adding and removing an account's webhooks."""

import secrets
from base64 import b64encode
from collections.abc import Sequence

from touchline.domain.refusals import AgainstTheRules
from touchline.service.identity.caller import Caller
from touchline.service.ids import new_id
from touchline.service.kernel.core import Kernel
from touchline.service.kernel.transactions import Transaction
from touchline.service.webhooks.projections import OUTBOX
from touchline.service.webhooks.sender import Sender
from touchline.service.webhooks.streams import (
    WEBHOOKS,
    NoticeType,
    WebhookAdded,
    WebhookEnabled,
    WebhookRemoved,
    own_webhook,
)
from touchline.service.webhooks.views import IssuedWebhook

MOST_WEBHOOKS = 10


class WebhookCommands:
    def __init__(self, kernel: Kernel, sender: Sender) -> None:
        self._commands, self._now = kernel.commands, kernel.now
        self._outbox, self._sender = kernel.projectors[OUTBOX.name], sender

    async def add(self, caller: Caller, url: str, types: Sequence[NoticeType]) -> IssuedWebhook:
        account = caller.own_account().id

        async def decide(transaction: Transaction) -> IssuedWebhook:
            if len(await transaction.load(WEBHOOKS, account, lock=True) or ()) >= MOST_WEBHOOKS:
                detail = f"An account may have {MOST_WEBHOOKS} webhooks, and yours has. Delete one."
                raise AgainstTheRules("too_many_webhooks", detail)
            await self._sender.check(url)
            secret = f"whsec_{b64encode(secrets.token_bytes(32)).decode()}"
            added = WebhookAdded(new_id(), url, tuple(dict.fromkeys(types)), secret, self._now())
            transaction.append(WEBHOOKS, account, added)
            return IssuedWebhook(added.id, url, added.types, secret)

        issued = await self._commands.run(decide)
        self._outbox.advancing.nudge()
        return issued

    async def enable(self, caller: Caller, id: str) -> None:
        """Calls a webhook again, at once, whether it was disabled or only paused."""
        account = caller.own_account().id

        async def decide(transaction: Transaction) -> None:
            hook = own_webhook(await transaction.load(WEBHOOKS, account), id)
            transaction.append(WEBHOOKS, account, WebhookEnabled(id, hook.types))

        await self._commands.run(decide)
        self._outbox.advancing.nudge()

    async def remove(self, caller: Caller, id: str) -> None:
        account = caller.own_account().id

        async def decide(transaction: Transaction) -> None:
            own_webhook(await transaction.load(WEBHOOKS, account), id)
            transaction.append(WEBHOOKS, account, WebhookRemoved(id))

        await self._commands.run(decide)
