"""Who has a say in a match, and by which secrets. They stay outside its `seq`, feeds and exports."""

from typing import get_args

from msgspec import Struct
from msgspec.structs import replace

from touchline.domain.match.model.sides import Pair, Side
from touchline.domain.match.model.terms import CallOff
from touchline.service.ids import matches_digest
from touchline.service.kernel.streams import StreamKind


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


class CalledOff(Struct, frozen=True):
    because: CallOff


CredentialsEvent = SeatTokenIssued | InviteIssued | CreatorNoted | RematchOffered | CalledOff


class Credentials(Struct, frozen=True):
    tokens: Pair[SeatTokenIssued | None] = Pair(None, None)
    invites: Pair[str | None] = Pair(None, None)
    creator: str | None = None
    creator_digest: str | None = None
    rematches: tuple[str, ...] = ()
    called_off: CallOff | None = None

    @property
    def rematch(self) -> str | None:
        """Any earlier one was called off."""
        return self.rematches[-1] if self.rematches else None

    def find(self, token: str) -> SeatTokenIssued | None:
        issued = (self.tokens.home, self.tokens.away)
        return next((each for each in issued if each and matches_digest(token, each.digest)), None)


NO_CREDENTIALS = Credentials()


def evolve(keys: Credentials | None, event: CredentialsEvent) -> Credentials:
    keys = keys or NO_CREDENTIALS
    match event:
        case SeatTokenIssued(side):
            return replace(keys, tokens=keys.tokens.put(side, event))
        case InviteIssued(side, digest):
            return replace(keys, invites=keys.invites.put(side, digest))
        case CreatorNoted():
            return replace(keys, creator=event.manager, creator_digest=event.digest)
        case RematchOffered(match):
            return replace(keys, rematches=(*keys.rematches, match))
        case CalledOff(because):
            return replace(keys, called_off=because)


CREDENTIALS = StreamKind("keys", get_args(CredentialsEvent), evolve)
