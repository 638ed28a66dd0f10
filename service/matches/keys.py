"""Who has a say in a match, and by which secrets. They stay outside its `seq`, feeds and exports."""

from typing import get_args

from msgspec import Struct
from msgspec.structs import replace

from touchline.domain.match.model.sides import Pair, Side
from touchline.service.kernel.streams import StreamKind
from touchline.service.kernel.transactions import Transaction
from touchline.service.tokens import CREATOR, SEAT, digest_of, matches_digest, new_invite, new_token


class SeatTokenIssued(Struct, frozen=True):
    """Replaces any earlier token of the seat.

    For an account's seat, `parents` has the digest of the account's token that obtained it, or of each that
    may have. It ends with any of them.
    """

    side: Side
    digest: str
    parents: tuple[str, ...] = ()


class InviteIssued(Struct, frozen=True):
    side: Side
    digest: str


class CreatorNoted(Struct, frozen=True):
    """For a creator who has no seat: his account, or else the digest of a token of his own."""

    manager: str | None
    digest: str | None


class RematchOffered(Struct, frozen=True):
    match: str


KeysEvent = SeatTokenIssued | InviteIssued | CreatorNoted | RematchOffered


class Keys(Struct, frozen=True):
    tokens: Pair[SeatTokenIssued | None] = Pair(None, None)
    invites: Pair[str | None] = Pair(None, None)
    creator: str | None = None
    creator_digest: str | None = None
    rematches: tuple[str, ...] = ()

    @property
    def rematch(self) -> str | None:
        """Any earlier one was called off."""
        return self.rematches[-1] if self.rematches else None

    def find(self, token: str) -> SeatTokenIssued | None:
        issued = (self.tokens.home, self.tokens.away)
        return next((each for each in issued if each and matches_digest(token, each.digest)), None)


NO_KEYS = Keys()


def evolve(keys: Keys | None, event: KeysEvent) -> Keys:
    keys = keys or NO_KEYS
    match event:
        case SeatTokenIssued(side):
            return replace(keys, tokens=keys.tokens.put(side, event))
        case InviteIssued(side, digest):
            return replace(keys, invites=keys.invites.put(side, digest))
        case CreatorNoted():
            return replace(keys, creator=event.manager, creator_digest=event.digest)
        case RematchOffered(match):
            return replace(keys, rematches=(*keys.rematches, match))


KEYS = StreamKind("keys", get_args(KeysEvent), evolve)


def note_creator(transaction: Transaction, match_id: str, manager: str | None) -> str | None:
    """Gives a token to one who has no account."""
    token = None if manager else new_token(CREATOR, match_id)
    transaction.append(KEYS, match_id, CreatorNoted(manager, token and digest_of(token)))
    return token


def issue_token(transaction: Transaction, match_id: str, side: Side, parents: tuple[str, ...]) -> str:
    token = new_token(SEAT, match_id)
    transaction.append(KEYS, match_id, SeatTokenIssued(side, digest_of(token), parents))
    return token


def issue_invite(transaction: Transaction, match_id: str, side: Side) -> str:
    code = new_invite()
    transaction.append(KEYS, match_id, InviteIssued(side, digest_of(code)))
    return code
