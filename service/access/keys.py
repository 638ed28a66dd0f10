"""The digests of a match's seat tokens and invitations."""

from collections.abc import Iterable

from msgspec import Struct

from touchline.domain.match.sides import SIDES, Pair, Side
from touchline.service.access.tokens import matches_digest
from touchline.service.store.entries import InviteIssued, SeatTokenIssued

KeyEvent = SeatTokenIssued | InviteIssued


class Keys(Struct, frozen=True):
    version: int = 0
    tokens: Pair[str | None] = Pair(None, None)
    invites: Pair[str | None] = Pair(None, None)

    def follow(self, events: Iterable[KeyEvent]) -> "Keys":
        keys = self
        for event in events:
            if isinstance(event, SeatTokenIssued):
                keys = Keys(keys.version + 1, keys.tokens.put(event.side, event.digest), keys.invites)
            else:
                keys = Keys(keys.version + 1, keys.tokens, keys.invites.put(event.side, event.digest))
        return keys

    def side_of(self, token: str) -> Side | None:
        return next((side for side in SIDES if matches_digest(token, self.tokens[side])), None)
