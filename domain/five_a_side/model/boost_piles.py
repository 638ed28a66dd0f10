"""The two ways to hold boost cards: a person's secret hand, and a scripted manager's face-up deck."""

from msgspec import Struct
from msgspec.structs import replace

from touchline.domain.five_a_side.model.events import Fate
from touchline.domain.five_a_side.pack.scripts import BoostScript


def without(cards: tuple[str, ...], card: str) -> tuple[str, ...]:
    """Takes away one copy."""
    index = cards.index(card)
    return cards[:index] + cards[index + 1 :]


class Hand(Struct, frozen=True):
    cards: tuple[str, ...] = ()

    def showing(self) -> tuple[str, ...]:
        """The cards that its holder can see, and so could play."""
        return self.cards

    def to_turn(self) -> tuple[str, ...]:
        return ()

    def dealt(self, card: str, half: int) -> "Hand":
        return Hand((*self.cards, card))

    def played(self, card: str) -> "Hand":
        return Hand(without(self.cards, card))


class FaceUpDeck(Struct, frozen=True):
    """The face-down cards have no order, except that the first half's lie above the second's."""

    script: BoostScript
    upper: tuple[str, ...] = ()
    lower: tuple[str, ...] = ()
    active: str | None = None
    set_aside: str | None = None

    def showing(self) -> tuple[str, ...]:
        active = (self.active,) if self.active else ()
        return (*active, self.set_aside) if self.set_aside else active

    @property
    def cards(self) -> tuple[str, ...]:
        return self.showing() + self.upper + self.lower

    def to_turn(self) -> tuple[str, ...]:
        """The cards of which one must be turned up now, if any."""
        return () if self.active else self.upper or self.lower

    def dealt(self, card: str, half: int) -> "FaceUpDeck":
        if half == 1:
            return replace(self, upper=(*self.upper, card))
        return replace(self, lower=(*self.lower, card))

    def turned(self, card: str, fate: Fate) -> "FaceUpDeck":
        upper, lower = (
            (without(self.upper, card), self.lower) if self.upper else ((), without(self.lower, card))
        )
        active = card if fate is Fate.ACTIVE else None
        return FaceUpDeck(
            self.script, upper, lower, active, card if fate is Fate.SET_ASIDE else self.set_aside
        )

    def played(self, card: str) -> "FaceUpDeck":
        return replace(self, active=None) if card == self.active else replace(self, set_aside=None)


Holding = Hand | FaceUpDeck
