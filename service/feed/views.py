"""The global feed, as the API shows it."""

from datetime import datetime
from typing import Generic, TypeVar

from msgspec import Struct

from touchline.domain.match.model.events import Event

E = TypeVar("E", bound=Event)


class FeedItem(Struct, Generic[E], frozen=True):
    """An event of a public match, as a spectator saw it during play, and its place in the global feed."""

    cursor: str
    match: str
    seq: int
    time: datetime
    event: E
    receipt: str


class Feed(Struct, Generic[E], frozen=True):
    """Part of the global feed. Go on from `cursor`, now if `next` is set and later if it is null."""

    items: list[FeedItem[E]]
    next: str | None
    cursor: str
