"""The referee of both games: the card check, the kind of free kick, and who has been carded."""

from functools import lru_cache
from typing import Annotated

from msgspec import Meta, Struct

from touchline.domain.football.events import Card, CardShown, FoulCommitted
from touchline.domain.match.model.dice import Dice
from touchline.domain.match.model.packs import PackData
from touchline.domain.match.model.sides import HOME, Pair, Side

Percent = Annotated[int, Meta(ge=0, le=100)]


class RefereeNumbers(PackData, frozen=True):
    """d100 numbers. A yellow is at or under its number, and a red at or over `red_from` (101 is never)."""

    yellow: Pair[Percent]
    second_yellow: Percent
    red_from: Pair[Annotated[int, Meta(ge=1, le=101)]]
    direct_free_kick: Percent


class Conduct(Struct, frozen=True):
    """The players who have been booked, and those who have been sent off."""

    booked: tuple[str, ...] = ()
    sent_off: tuple[str, ...] = ()

    def after(self, shown: CardShown) -> "Conduct":
        if shown.card.sends_off:
            return Conduct(self.booked, (*self.sent_off, shown.player))
        return Conduct((*self.booked, shown.player), self.sent_off)


class Offence(Struct, frozen=True):
    """`player`, of `side`, has fouled `victim`."""

    side: Side
    player: str
    victim: str


def card_for(numbers: RefereeNumbers, side: Side, roll: int, *, booked: bool) -> Card | None:
    if roll >= numbers.red_from[side]:
        return Card.RED
    if booked:
        return Card.SECOND_YELLOW if roll <= numbers.second_yellow else None
    return Card.YELLOW if roll <= numbers.yellow[side] else None


@lru_cache(64)
def chance_of_sending_off(numbers: RefereeNumbers, side: Side, *, booked: bool) -> float:
    cards = (card_for(numbers, side, roll, booked=booked) for roll in range(1, 101))
    return sum(card is not None and card.sends_off for card in cards) / 100


def punish(
    offence: Offence, numbers: RefereeNumbers, conduct: Conduct, dice: Dice, *, neutral: bool = False
) -> list[FoulCommitted | CardShown]:
    """The foul and its card check. At a neutral venue both sides have the home numbers."""
    side, player = offence.side, offence.player
    roll = dice.roll(100)
    card = card_for(numbers, HOME if neutral else side, roll, booked=player in conduct.booked)
    foul = FoulCommitted(side, player, offence.victim, roll)
    return [foul, CardShown(side, player, card)] if card else [foul]


def is_direct(numbers: RefereeNumbers, roll: int) -> bool:
    return roll <= numbers.direct_free_kick
