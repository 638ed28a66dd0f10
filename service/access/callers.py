"""Who is calling, and for which seat."""

import hmac
from datetime import datetime, timedelta

from msgspec import Struct

from touchline.domain.match.canonical import canonical
from touchline.domain.match.refusals import Malformed
from touchline.domain.match.secrecy import known
from touchline.domain.match.sides import SIDES, Side
from touchline.service.access.accounts import Account, Accounts, bad_token
from touchline.service.access.tokens import SEAT, claim_of
from touchline.service.refusals import Forbidden, NotFound, Unauthenticated
from touchline.service.repository import Repository, Stored
from touchline.service.store.log import Now

TICKET_LIFE = timedelta(seconds=60)


class Caller(Struct, frozen=True):
    """A manager with his `account`, the holder of one `side` of a `match`, or nobody."""

    account: Account | None = None
    match: str | None = None
    side: Side | None = None

    @property
    def manager(self) -> str | None:
        return self.account.id if self.account else None

    def sides_in(self, stored: Stored) -> list[Side]:
        if self.side:
            if self.match != stored.record.id:
                raise Forbidden("not_your_seat", "That token is for a seat in another match.")
            return [self.side]
        return [
            side for side in SIDES if self.manager and stored.record.match.seats[side].manager == self.manager
        ]

    def viewing(self, stored: Stored, chosen: Side | None = None) -> Side | None:
        """The chosen side, which must be his; or his only one; or None, for a spectator."""
        sides = self.sides_in(stored)
        if chosen and chosen not in sides:
            raise self._refusal(f"The {chosen} seat is not yours.")
        return chosen or (sides[0] if len(sides) == 1 else None)

    def acting(self, stored: Stored, chosen: Side | None = None) -> Side:
        if side := self.viewing(stored, chosen):
            return side
        if self.sides_in(stored):
            raise Malformed(
                "side_needed", "You manage both seats. Say which with `?side=home` or `?side=away`."
            )
        raise self._refusal("You have no seat in this match.")

    def own_account(self) -> Account:
        if self.account is None:
            raise self._refusal("This needs a manager's token, not a seat's.")
        return self.account

    def _refusal(self, detail: str) -> Forbidden | Unauthenticated:
        return Forbidden("not_your_seat", detail) if self.account or self.side else missing_token()


NOBODY = Caller()


def missing_token() -> Unauthenticated:
    return Unauthenticated("missing_token", "Send your token in the header `Authorization: Bearer <token>`.")


class Ticket(Struct, frozen=True):
    """Opens one seat's stream until `expires`, for a browser's EventSource, which cannot send a header."""

    ticket: str
    expires: datetime


class Callers:
    def __init__(self, repository: Repository, accounts: Accounts, now: Now) -> None:
        self._repository, self._accounts, self._now = repository, accounts, now

    async def identify(self, token: str | None) -> Caller:
        if token is None:
            return NOBODY
        kind, owner = claim_of(token) or (None, "")
        if kind != SEAT:
            return Caller(account=await self._accounts.authenticate(token))
        try:
            side = (await self._repository.get(owner)).keys.side_of(token)
        except NotFound:
            side = None
        if side is None:
            raise bad_token()
        return Caller(match=owner, side=side)

    async def issue_ticket(self, stored: Stored, side: Side) -> Ticket:
        expires = (self._now() + TICKET_LIFE).replace(microsecond=0)
        claim = f"{side}.{int(expires.timestamp())}"
        return Ticket(f"{claim}.{await self._signature(stored, side, claim)}", expires)

    async def redeem_ticket(self, stored: Stored, ticket: str, at: datetime) -> Side:
        """The seat that the ticket was good for at that time, and has not been withdrawn from since."""
        claim, _, signature = ticket.rpartition(".")
        name, _, expires = claim.partition(".")
        if name in SIDES:
            expected = await self._signature(stored, Side(name), claim)
            if hmac.compare_digest(signature.encode(), expected.encode()) and at.timestamp() <= int(expires):
                return Side(name)
        raise Unauthenticated("bad_ticket", "That ticket is not valid, or has expired. Ask for a new one.")

    async def _signature(self, stored: Stored, side: Side, claim: str) -> str:
        """Any process can check it, and replacing a token that opens the seat withdraws it."""
        match = stored.record.match
        manager = match.seats[side].manager
        account_digest = (await self._accounts.cache.get(manager)).digest if manager else None
        key = canonical([known(match.opening.seed), stored.keys.tokens[side], account_digest])
        return hmac.new(key, claim.encode(), "sha256").hexdigest()
