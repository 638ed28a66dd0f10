"""Who is calling, and which seats are theirs."""

from msgspec import Struct

from touchline.domain.account.events import Scope
from touchline.domain.match.model.sides import SIDES, Side
from touchline.domain.match.rules.record import MatchRecord
from touchline.domain.refusals import Malformed
from touchline.service.accounts.streams import id_of
from touchline.service.accounts.views import Manager
from touchline.service.identity.streams import SeatTokenIssued
from touchline.service.ids import digest_of
from touchline.service.kernel.transactions import Load
from touchline.service.refusals import Forbidden, NotFound, Unauthenticated


class Caller(Struct, frozen=True):
    """Who is calling: an `account`, the holder of one `side` of a `match`, that match's creator, or nobody.

    They are also the `host` if they have sent the host key.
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
    def account_id(self) -> str | None:
        return self.account.id if self.account else None

    @property
    def parents(self) -> tuple[str, ...]:
        """The digests of the account's tokens with which any seat's token that he is given must end."""
        if self.seat_token:
            return self.seat_token.parents
        return (digest_of(self.token),) if self.token and self.account else ()

    def sides_in(self, record: MatchRecord) -> list[Side]:
        if self.side:
            if self.match != record.id:
                raise Forbidden("not_your_seat", "That token is for a seat in another match.")
            return [self.side]
        if record.imported:  # whoever made the file could put any account's id in its seats
            return []
        return [
            side for side in SIDES if self.account_id and record.match.seats[side].holder == self.account_id
        ]

    def viewing(self, record: MatchRecord, chosen: Side | None = None) -> Side | None:
        """The chosen side, which must be his; or his only one; or None, for a spectator."""
        sides = self.sides_in(record)
        if chosen and chosen not in sides:
            raise self.refusal(f"The {chosen} seat is not yours.")
        return chosen or (sides[0] if len(sides) == 1 else None)

    def acting(self, record: MatchRecord, chosen: Side | None = None) -> Side:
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


async def account_meant(who: str | None, caller: Caller, load: Load) -> str | None:
    """The account that a filter means by an id, a handle or `me`. An unknown one matches nothing."""
    if who == "me":
        return caller.own_account().id
    return who and (await id_of(who, load) or who)


def missing_token() -> Unauthenticated:
    return Unauthenticated("missing_token", "Send your token in the header `Authorization: Bearer <token>`.")
