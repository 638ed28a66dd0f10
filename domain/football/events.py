"""What happens in both games."""

from enum import StrEnum

from msgspec import Struct

from touchline.domain.match.model.events import Event
from touchline.domain.match.model.sides import Pair, Side

LineUp = dict[str, str | None]
"""The player in each position, or None where it is empty."""


class TacticChosen(Event, frozen=True):
    """A side's tactic, or its formation in eleven-a-side. Others learn it from a later event."""

    secrets = ("tactic",)

    side: Side
    tactic: str | None


class LineUpSelected(Event, frozen=True):
    """A side's player for each position, null where it is empty. Others learn it from LineUpsRevealed."""

    secrets = ("lineup",)

    side: Side
    lineup: LineUp | None


class TacticsRevealed(Event, frozen=True):
    """Both sides' tactics become public."""

    tactics: Pair[str]


class LineUpsRevealed(Event, frozen=True):
    """Both sides' line-ups become public."""

    lineups: Pair[LineUp]


class HalfStarted(Event, frozen=True):
    """Play begins in a half. Those of extra time are 3 and 4."""

    half: int


class HalfEnded(Event, frozen=True):
    """The whistle for the end of a half."""

    half: int
    score: Pair[int]


class GoalScored(Event, frozen=True):
    """The score of `side` rises. After an own goal, `player` is one of the other side's."""

    side: Side
    player: str
    own_goal: bool = False


class FoulCommitted(Event, frozen=True):
    """`player`, of `side`, fouled `victim`. `card_roll` is the card check's d100, if there was one."""

    side: Side
    player: str
    victim: str
    card_roll: int | None


class Card(StrEnum):
    YELLOW = "yellow"
    SECOND_YELLOW = "second_yellow"
    RED = "red"

    @property
    def sends_off(self) -> bool:
        return self is not Card.YELLOW


class CardShown(Event, frozen=True):
    """The card for the foul just before. A second yellow or a red sends the player off."""

    side: Side
    player: str
    card: Card


class Kicker(Struct, frozen=True, forbid_unknown_fields=True):
    """A player who may kick in a shoot-out, and his `chance` of scoring, in ten-thousandths."""

    player: str
    chance: int


class ShootOutStarted(Event, frozen=True):
    """A d6 said who kicks `first`: home on 1-3. `kickers` are those who may take part, the surest first."""

    roll: int
    first: Side
    kickers: Pair[tuple[Kicker, ...]]


class KickingOrderNamed(Event, frozen=True):
    """The order in which a side's players kick. Others learn it one kick at a time."""

    secrets = ("players",)

    side: Side
    players: tuple[str, ...] | None


class KickResult(StrEnum):
    SCORED = "scored"
    SAVED = "saved"
    MISSED = "missed"


class ShootOutKickTaken(Event, frozen=True):
    """A kick that counts for neither the score nor the scorers. `rolls` are its d100s, or its two d12s."""

    side: Side
    player: str
    keeper: str
    rolls: tuple[int, ...]
    result: KickResult


class LotsDrawn(Event, frozen=True):
    """A shoot-out was still level after 30 kicks each, and a d6 decided it: home on 1-3."""

    roll: int
    winner: Side


SHOOT_OUT_EVENTS = (ShootOutStarted, KickingOrderNamed, ShootOutKickTaken, LotsDrawn)
EVENTS = (
    TacticChosen,
    LineUpSelected,
    TacticsRevealed,
    LineUpsRevealed,
    HalfStarted,
    HalfEnded,
    GoalScored,
    FoulCommitted,
    CardShown,
    *SHOOT_OUT_EVENTS,
)
