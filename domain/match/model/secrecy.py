"""Who may know what. Events, views, commentary and statistics all ask `Viewer.sees`."""

from typing import Any, TypeVar

from msgspec import UNSET, Struct
from msgspec.structs import replace

from touchline.domain.match.model.commands import AddEntropy
from touchline.domain.match.model.events import CommandAccepted, EntropyAdded, Event, Opening, SeatTaken
from touchline.domain.match.model.sides import Pair, Side
from touchline.domain.match.model.terms import Seat

E = TypeVar("E", bound=Event)
T = TypeVar("T")

HIDDEN = "Hidden"


class AccountLabel(Struct, frozen=True):
    """An account's handle; and the `name` for all its seats, if the host has renamed it."""

    manager: str
    handle: str | None
    name: str | None = None


class Names(Struct, frozen=True):
    """How the people of a match are shown. In a match that the host has `hidden`, none of their words are."""

    plates: tuple[AccountLabel, ...] = ()
    hidden: bool = False

    @property
    def masked(self) -> bool:
        return self.hidden or any(plate.name for plate in self.plates)

    def of(self, name: str, manager: str | None) -> str:
        plate = self._plate(manager)
        return HIDDEN if self.hidden else (plate and plate.name) or name

    def handle(self, manager: str | None) -> str | None:
        plate = None if self.hidden else self._plate(manager)
        return plate.handle if plate else None

    def mask(self, seat: Seat) -> Seat:
        """The seat with its name masked. An AI's is too, as a competition's organiser may have named it."""
        if seat.ai:
            return replace(seat, name=seat.ai.capitalize()) if self.hidden else seat
        return replace(seat, name=self.of(seat.name, seat.manager)) if seat.name else seat

    def show(self, seats: Pair[Seat]) -> Pair[Seat]:
        """The seats as a view or a list shows them, with their handles."""

        def shown(seat: Seat) -> Seat:
            return replace(self.mask(seat), handle=self.handle(seat.manager) or UNSET)

        return seats.map(shown) if self.plates or self.hidden else seats

    def _plate(self, manager: str | None) -> AccountLabel | None:
        return next((plate for plate in self.plates if plate.manager == manager), None)


AS_WRITTEN = Names()


class Viewer(Struct, frozen=True):
    """A seat, or a spectator if `side` is None. After full time every viewer has `hindsight`."""

    side: Side | None = None
    hindsight: bool = False
    names: Names = AS_WRITTEN

    def sees(self, owner: Side | None) -> bool:
        """Whether a secret of `owner` is shown. A secret that no side owns waits for full time."""
        return self.hindsight or (owner is not None and owner is self.side)


SPECTATOR = Viewer()


def redact(event: E, viewer: Viewer) -> E:
    if viewer.names is not AS_WRITTEN and viewer.names.masked:
        event = _masked(event, viewer.names)
    if not event.secrets or viewer.sees(getattr(event, "side", None)):
        return event
    return replace(event, **dict.fromkeys(event.secrets))


def _masked(event: Any, names: Names) -> Any:
    match event:
        case Opening():
            return replace(event, seats=event.seats.map(names.mask))
        case SeatTaken():
            return replace(event, name=names.of(event.name, event.manager))
        case EntropyAdded() if names.hidden:
            return replace(event, entropy=HIDDEN)
        case CommandAccepted(command=AddEntropy()) if names.hidden:
            return replace(event, command=AddEntropy(HIDDEN))
    return event


def known(secret: T | None) -> T:
    """A secret field of an event from the log, where nothing is redacted."""
    if secret is None:
        raise ValueError("a redacted event cannot be folded")
    return secret
