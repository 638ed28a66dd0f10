"""Delivers each webhook's messages, one at a time and at least once, on any number of processes."""

from datetime import datetime, timedelta
from functools import partial
from http import HTTPStatus

import msgspec
from msgspec.structs import replace
from standardwebhooks import Webhook

from touchline.domain.refusals import Refusal
from touchline.service.accounts.streams import ACCOUNT, check_not_banned
from touchline.service.kernel.core import Kernel
from touchline.service.kernel.process_managers import ProcessManager
from touchline.service.kernel.tables import milliseconds
from touchline.service.kernel.transactions import Transaction
from touchline.service.refusals import Unavailable
from touchline.service.webhooks import backoff
from touchline.service.webhooks.payloads import Payloads
from touchline.service.webhooks.projections import IN_ORDER, MAILBOX, MESSAGE, OUTBOX, Mailbox, Message
from touchline.service.webhooks.sender import TIMEOUT, Reply, Sender, Undelivered
from touchline.service.webhooks.streams import DELIVERY, WEBHOOKS, AttemptBegun, AttemptEnded, WebhookAdded

LEASE = timedelta(seconds=TIMEOUT + 5)
_IN_A_ROW = 200


class Deliveries(ProcessManager[None]):
    name, at_once, waits_for_wakes = "deliveries", 1_000, False

    def __init__(self, kernel: Kernel, payloads: Payloads, sender: Sender) -> None:
        self._outbox, self._follower, self._now = kernel.projectors[OUTBOX.name], kernel.follower, kernel.now
        self._repository, self._commands = kernel.repository, kernel.commands
        self._payloads, self._sender = payloads, sender

    async def due(self) -> list[str]:
        now = milliseconds(self._now())
        if not await self._outbox.any_due(MAILBOX, eager=True, due=now):
            return []
        return await self._outbox.ids(MAILBOX, "due <= ? ORDER BY due", now)

    async def wake(self, id: str, _: Transaction) -> None:
        """Sends a webhook's messages until one fails. Its mailbox is read last, so no pause is missed."""
        messages = await self._outbox.select(MESSAGE, IN_ORDER, id, _IN_A_ROW)
        mailbox = (await self._outbox.find(MAILBOX, [id])).get(id)
        if mailbox and self._has_come(mailbox.due):
            for message in messages:
                if not (self._has_come(message.due) and await self._deliver(mailbox, message)):
                    return
                mailbox = Mailbox(mailbox.account)

    def _has_come(self, time: datetime | None) -> bool:
        return time is not None and time <= self._now()

    async def _deliver(self, mailbox: Mailbox, message: Message) -> bool:
        """Makes one attempt, and says whether to go on to the next message."""
        if not (attempt := await self._commands.run(partial(self._begin, message))):
            return False
        reply, error = await self._attempt(mailbox.account, message, attempt)
        status, retry_after = reply or (None, None)
        ended = AttemptEnded(message.webhook, attempt, now := self._now(), status, error, None)
        if backoff.is_failure(status):
            ended = replace(
                ended,
                retry=backoff.next_attempt(attempt, now),
                resume=backoff.end_of_pause(mailbox.failures, retry_after, now),
                disables=now - (mailbox.failing_since or now) >= backoff.DISABLE_AFTER,
            )
        await self._commands.run(partial(self._end, message.id, ended))
        return not ended.resume and status != HTTPStatus.GONE

    async def _begin(self, message: Message, transaction: Transaction) -> int | None:
        """Gives the attempt's number, unless another process has come first."""
        progress = await transaction.load(DELIVERY, message.id)
        if progress and not self._has_come(progress.next):
            return None
        transaction.append(DELIVERY, message.id, AttemptBegun(message.webhook, self._now() + LEASE))
        return progress.attempts + 1 if progress else 1

    async def _attempt(self, account: str, message: Message, attempt: int) -> tuple[Reply | None, str | None]:
        if attempt > backoff.ATTEMPTS:
            return None, "The server could not finish the last attempt."
        try:
            body = msgspec.json.encode(await self._payloads.write(message, account))
            still_standing = partial(self._webhook, account, message.webhook)
            hook, now = await still_standing(), self._now()
            headers = {
                "content-type": "application/json",
                "user-agent": "Touchline",
                "webhook-id": message.id,
                "webhook-timestamp": str(int(now.timestamp())),
                "webhook-signature": Webhook(hook.secret).sign(message.id, now, body.decode()),
            }
            return await self._sender.post(hook.url, body, headers, still_standing), None
        except Unavailable:
            raise
        except (Undelivered, Refusal) as error:
            return None, str(error)

    async def _webhook(self, account: str, id: str) -> WebhookAdded:
        """Raises if any process has deleted it, or banned its account."""
        await self._follower.catch_up()
        check_not_banned(await self._repository.get(ACCOUNT, account))
        if not (hook := (await self._repository.get(WEBHOOKS, account) or {}).get(id)):
            raise Undelivered("The webhook has been deleted.")
        return hook

    async def _end(self, message: str, ended: AttemptEnded, transaction: Transaction) -> None:
        await transaction.load(DELIVERY, message)
        transaction.append(DELIVERY, message, ended)
