"""Who is calling, and for which seat."""

import hmac
from datetime import datetime, timedelta

from msgspec import Struct

from touchline.domain.account.events import Scope
from touchline.domain.account.state import Account
from touchline.domain.match.model.canonical import canonical
from touchline.domain.match.model.refusals import Malformed
from touchline.domain.match.model.secrecy import known
from touchline.domain.match.model.sides import SIDES, Side
from touchline.domain.match.rules.record import Record
from touchline.service.accounts.stream import ACCOUNT, Load, check_not_banned, id_of
from touchline.service.accounts.use_cases import Accounts, Manager
from touchline.service.kernel.core import Kernel
from touchline.service.kernel.idempotency import Retries
from touchline.service.kernel.transactions import Transaction
from touchline.service.matches.keys import KEYS, NO_KEYS, SeatTokenIssued
from touchline.service.matches.stream import get_match
from touchline.service.refusals import Forbidden, NotFound, Unauthenticated
from touchline.service.tokens import (
    CREATOR,
    SEAT,
    bad_token,
    claim_of,
    digest_of,
    matches_digest,
    missing_token,
)

TICKET_LIFE = timedelta(seconds=60)


class Caller(Struct, frozen=True):
    """By his `token`, a manager with his `account` or the holder of one `side` of a `match` or its creator.

    He is the `host` if he has sent the host key.
    """

    token: str | None = None
    account: Manager | None = None
    match: str | None = None
    side: Side | None = None
    scope: Scope = Scope.PLAY
    host: bool = False
    seat_token: SeatTokenIssued | None = None
    """As its match had it, if the token is a seat's."""

    @property
    def manager(self) -> str | None:
        return self.account.id if self.account else None

    @property
    def parents(self) -> tuple[str, ...]:
        """The digests of the account's tokens with which any seat's token that he is given must end."""
        if self.seat_token:
            return self.seat_token.parents
        return (digest_of(self.token),) if self.token and self.account else ()

    def sides_in(self, record: Record) -> list[Side]:
        if self.side:
            if self.match != record.id:
                raise Forbidden("not_your_seat", "That token is for a seat in another match.")
            return [self.side]
        if record.imported:  # whoever made the file could put any account's id in its seats
            return []
        return [side for side in SIDES if self.manager and record.match.seats[side].holder == self.manager]

    def viewing(self, record: Record, chosen: Side | None = None) -> Side | None:
        """The chosen side, which must be his; or his only one; or None, for a spectator."""
        sides = self.sides_in(record)
        if chosen and chosen not in sides:
            raise self.refusal(f"The {chosen} seat is not yours.")
        return chosen or (sides[0] if len(sides) == 1 else None)

    def acting(self, record: Record, chosen: Side | None = None) -> Side:
        if side := self.viewing(record, chosen):
            return side
        if self.sides_in(record):
            detail = "You manage both seats. Say which with `?side=home` or `?side=away`."
            raise Malformed("side_needed", detail)
        raise self.refusal("You have no seat in this match.")

    def known_as(self, name: str | None) -> str:
        if not (name := name or (self.account.name if self.account else None)):
            raise Malformed("invalid_body", "Give a `name`, or send a manager's token.")
        return name

    def own_account(self) -> Manager:
        if self.account is None:
            raise self.refusal("This needs a manager's token, not a seat's.")
        return self.account

    def own_token(self) -> str:
        """The token, which must be an account's."""
        self.own_account()
        return self.token or ""

    def refusal(self, detail: str) -> Forbidden | Unauthenticated:
        return Forbidden("not_your_seat", detail) if self.token else missing_token()


NOBODY = Caller()


def seat_named(name: str) -> Side:
    if name not in SIDES:
        raise NotFound("no_such_seat", "The seats are `home` and `away`.")
    return Side(name)


async def account_behind(issued: SeatTokenIssued, record: Record, load: Load) -> Account | None:
    """The account whose seat the token opens, if any. Raises if the token has ended with its parent."""
    manager = record.match.seats[issued.side].manager
    account: Account | None = await load(ACCOUNT, manager) if manager else None
    if account and not (issued.parents and all(map(account.has_token, issued.parents))):
        detail = (
            "That seat's token ended with the account's token that obtained it. Use one of the account's."
        )
        raise Unauthenticated("bad_token", detail)
    return account


class Ticket(Struct, frozen=True):
    """Opens one seat's stream until `expires`, for a browser's EventSource, which cannot send a header."""

    ticket: str
    expires: datetime


class Callers:
    def __init__(self, kernel: Kernel, accounts: Accounts) -> None:
        self._kernel, self._repository, self._accounts = kernel, kernel.repository, accounts

    async def identify(self, token: str | None) -> Caller:
        if token is None:
            return NOBODY
        kind, owner = claim_of(token) or (None, "")
        if kind not in (SEAT, CREATOR):
            account, scope = await self._accounts.authenticate(token)
            return Caller(token, account, scope=scope)
        keys = await self._repository.get(KEYS, owner) or NO_KEYS
        if issued := keys.find(token):
            await account_behind(issued, await get_match(self._repository, owner), self._repository.get)
            return Caller(token, None, owner, issued.side, seat_token=issued)
        if matches_digest(token, keys.creator_digest):
            return Caller(token, None, owner)
        raise bad_token()

    async def account_meant(self, who: str | None, caller: Caller) -> str | None:
        """For a filter: an id, a handle or `me`. One that names no account is kept, and matches nothing."""
        if who == "me":
            return caller.own_account().id
        return who and (await id_of(who, self._repository.get) or who)

    async def issue_ticket(self, match_id: str, seat: str, caller: Caller, retries: Retries = ()) -> Ticket:
        async def decide(_: Transaction) -> Ticket:
            record = await get_match(self._repository, match_id)
            expires = (self._kernel.now() + TICKET_LIFE).replace(microsecond=0)
            side = caller.acting(record, seat_named(seat))
            claim = f"{side}.{int(expires.timestamp())}"
            return Ticket(f"{claim}.{await self._signature(record, side, claim)}", expires)

        return await self._kernel.transactions.run(decide, retries, Ticket)

    async def redeem_ticket(self, record: Record, ticket: str, at: datetime) -> Side:
        """The seat that the ticket was good for at that time, and has not been withdrawn from since."""
        claim, _, signature = ticket.rpartition(".")
        name, _, expires = claim.partition(".")
        if name in SIDES:
            expected = await self._signature(record, Side(name), claim)
            if hmac.compare_digest(signature.encode(), expected.encode()) and at.timestamp() <= int(expires):
                return Side(name)
        raise Unauthenticated("bad_ticket", "That ticket is not valid, or has expired. Ask for a new one.")

    async def _signature(self, record: Record, side: Side, claim: str) -> str:
        """Any process can check it, and replacing a token that opens the seat withdraws it."""
        keys, manager = (
            await self._repository.get(KEYS, record.id) or NO_KEYS,
            record.match.seats[side].manager,
        )
        account = await self._accounts.get(manager) if manager else None
        check_not_banned(account)
        issued = keys.tokens[side]
        key = canonical(
            [known(record.match.opening.seed), issued and issued.digest, account and account.seal]
        )
        return hmac.new(key, claim.encode(), "sha256").hexdigest()
