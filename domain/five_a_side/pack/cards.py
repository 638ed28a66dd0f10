"""The cards in the box."""

from enum import StrEnum
from typing import Annotated

from msgspec import Meta

from touchline.domain.match.model.packs import PackData
from touchline.domain.match.model.text import Phrase

Rating = Annotated[int, Meta(ge=0, le=12)]
Count = Annotated[int, Meta(ge=0, le=24)]
TacticIds = Annotated[tuple[str, ...], Meta(max_length=24)]


class Position(StrEnum):
    GK = "GK"
    D = "D"
    ML = "ML"
    MR = "MR"
    S = "S"


POSITIONS = tuple(Position)
OUTFIELD = POSITIONS[1:]


class Player(PackData, frozen=True):
    """A player card. A keeper uses only `saving`. He is a specialist in each of his `tactics`."""

    id: str
    name: str
    keeper: bool
    salary: Annotated[int, Meta(ge=0, le=10**12)]
    skill: Rating
    tackling: Rating
    shooting: Rating
    saving: Rating
    tactics: TacticIds


class Tactic(PackData, frozen=True):
    """A tactic card. `attacks` and `boosts` are its player bonus, for 0 to 5 specialists in the line-up.

    Its versus bonus is an attack against the tactic `attack_against`, and a boost against `boost_against`.
    """

    id: str
    name: str
    description: Phrase
    attacks: Annotated[tuple[Count, ...], Meta(min_length=6, max_length=6)]
    boosts: Annotated[tuple[Count, ...], Meta(min_length=6, max_length=6)]
    attack_against: str
    boost_against: str


class BoostKind(StrEnum):
    SKILL = "skill"
    TACKLING = "tackling"
    SHOOTING = "shooting"
    SAVING = "saving"
    LUCK = "luck"
    TEAM_SHAPE = "team_shape"


class Boost(PackData, frozen=True):
    """A boost card, of which the deck has `copies`. It adds `bonus` to a rating, or it is a reroll."""

    id: str
    name: str
    kind: BoostKind
    bonus: Rating
    copies: Count
