"""Who may know what. Events, views, commentary and statistics all ask `Viewer.sees`."""

from typing import TypeVar

from msgspec import Struct
from msgspec.structs import replace

from touchline.domain.match.events import Event
from touchline.domain.match.sides import Side

E = TypeVar("E", bound=Event)
T = TypeVar("T")


class Viewer(Struct, frozen=True):
    """A seat, or a spectator if `side` is None. After full time every viewer has `hindsight`."""

    side: Side | None = None
    hindsight: bool = False

    def sees(self, owner: Side | None) -> bool:
        """Whether a secret of `owner` is shown. A secret that no side owns waits for full time."""
        return self.hindsight or (owner is not None and owner is self.side)


SPECTATOR = Viewer()


def redact(event: E, viewer: Viewer) -> E:
    if not event.secrets or viewer.sees(getattr(event, "side", None)):
        return event
    return replace(event, **dict.fromkeys(event.secrets))


def known(secret: T | None) -> T:
    """A secret field of an event from the log, where nothing is redacted."""
    if secret is None:
        raise ValueError("a redacted event cannot be folded")
    return secret
