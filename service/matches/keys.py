"""The digests of a match's seat tokens and invitations. They stay outside its `seq`, feeds and exports."""

from msgspec import Struct

from touchline.domain.match.sides import SIDES, Pair, Side
from touchline.service.kernel.streams import StreamKind
from touchline.service.kernel.transactions import Transaction
from touchline.service.tokens import SEAT, digest_of, matches_digest, new_invite, new_token


class SeatTokenIssued(Struct, frozen=True):
    """Replaces any earlier token of the seat."""

    side: Side
    digest: str


class InviteIssued(Struct, frozen=True):
    side: Side
    digest: str


class Keys(Struct, frozen=True):
    tokens: Pair[str | None] = Pair(None, None)
    invites: Pair[str | None] = Pair(None, None)

    def side_of(self, token: str) -> Side | None:
        return next((side for side in SIDES if matches_digest(token, self.tokens[side])), None)


NO_KEYS = Keys()


def evolve(keys: Keys | None, event: SeatTokenIssued | InviteIssued) -> Keys:
    keys = keys or NO_KEYS
    if isinstance(event, SeatTokenIssued):
        return Keys(keys.tokens.put(event.side, event.digest), keys.invites)
    return Keys(keys.tokens, keys.invites.put(event.side, event.digest))


_EVENTS = (SeatTokenIssued, InviteIssued)
KEYS = StreamKind("keys", _EVENTS, evolve, bare=_EVENTS)


def issue_token(transaction: Transaction, match_id: str, side: Side) -> str:
    token = new_token(SEAT, match_id)
    transaction.append(KEYS, match_id, SeatTokenIssued(side, digest_of(token)))
    return token


def issue_invite(transaction: Transaction, match_id: str, side: Side) -> str:
    code = new_invite()
    transaction.append(KEYS, match_id, InviteIssued(side, digest_of(code)))
    return code
