"""Ratings, as the API shows them."""

from datetime import datetime

from msgspec import Struct

from touchline.domain.rating.elo import Standing


class RatingChange(Struct, frozen=True):
    """An account's rating after a match that finished at `time`, or after the host `annulled` that match.

    The `match` is null if it is unlisted or hidden, unless the account itself asks.
    """

    match: str | None
    ruleset: str
    time: datetime
    elo: float
    change: float
    annulled: bool


class Profile(Struct, frozen=True):
    """An account, with its standing and `rank` in each game that it is rated in."""

    id: str
    name: str
    handle: str
    banned: bool
    standings: list[Standing]
