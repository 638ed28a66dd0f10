"""Tickets: short-lived credentials for a seat's stream, which can go in a URL."""

import hmac
from datetime import datetime, timedelta

from touchline.domain.match.model.canonical import canonical
from touchline.domain.match.model.secrecy import known
from touchline.domain.match.model.sides import SIDES, Side
from touchline.domain.match.rules.record import MatchRecord
from touchline.service.accounts.streams import ACCOUNT, check_not_banned
from touchline.service.identity.caller import Caller
from touchline.service.identity.streams import CREDENTIALS, NO_CREDENTIALS
from touchline.service.identity.views import Ticket
from touchline.service.kernel.core import Kernel
from touchline.service.kernel.transactions import Transaction
from touchline.service.refusals import Unauthenticated

TICKET_LIFE = timedelta(seconds=60)


class Tickets:
    def __init__(self, kernel: Kernel) -> None:
        self._kernel, self._repository = kernel, kernel.repository

    async def issue(self, record: MatchRecord, seat: Side, caller: Caller) -> Ticket:
        async def decide(_: Transaction) -> Ticket:
            expires = (self._kernel.now() + TICKET_LIFE).replace(microsecond=0)
            side = caller.acting(record, seat)
            claim = f"{side}.{int(expires.timestamp())}"
            return Ticket(f"{claim}.{await self._signature(record, side, claim)}", expires)

        return await self._kernel.commands.run(decide)

    async def redeem(self, record: MatchRecord, ticket: str, at: datetime) -> Side:
        """The seat that the ticket was good for at that time, and has not been withdrawn from since."""
        claim, _, signature = ticket.rpartition(".")
        name, _, expires = claim.partition(".")
        if name in SIDES:
            expected = await self._signature(record, Side(name), claim)
            if hmac.compare_digest(signature.encode(), expected.encode()) and at.timestamp() <= int(expires):
                return Side(name)
        raise Unauthenticated("bad_ticket", "That ticket is not valid, or has expired. Ask for a new one.")

    async def _signature(self, record: MatchRecord, side: Side, claim: str) -> str:
        """Any process can check it, and replacing a token that opens the seat withdraws it."""
        keys, manager = (
            await self._repository.get(CREDENTIALS, record.id) or NO_CREDENTIALS,
            record.match.seats[side].manager,
        )
        account = await self._repository.get(ACCOUNT, manager) if manager else None
        check_not_banned(account)
        issued = keys.tokens[side]
        key = canonical(
            [known(record.match.opening.seed), issued and issued.digest, account and account.seal]
        )
        return hmac.new(key, claim.encode(), "sha256").hexdigest()
