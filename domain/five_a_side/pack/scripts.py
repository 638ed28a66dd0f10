"""The script of a solo manager such as Galeano, as data in the deck."""

from enum import StrEnum
from typing import Annotated

from msgspec import Meta, Struct

from touchline.domain.five_a_side.pack.cards import BoostKind, Position, TacticIds
from touchline.domain.match.model.packs import PackData
from touchline.domain.match.model.text import Phrase

STAND_IN = "galeano"
UNSCRIPTED = EXPERT, RANDOM = "expert", "random"
"""The ids of the AIs that every deck has, which no script may take."""


class Criterion(StrEnum):
    """A way to rank players. Criteria apply in turn, and any tie left goes to the highest salary."""

    SPECIALIST = "specialist"
    HIGHEST_SALARY = "highest salary"
    HIGHEST_SKILL = "highest skill"
    HIGHEST_TACKLING = "highest tackling"
    HIGHEST_SHOOTING = "highest shooting"
    HIGHEST_SAVING = "highest saving"
    HIGHEST_ATTACK = "highest skill plus shooting"
    HIGHEST_DEFENCE = "highest tackling or saving"
    LOWEST_SALARY = "lowest salary"
    LOWEST_SKILL = "lowest skill"
    LOWEST_TACKLING = "lowest tackling"
    LOWEST_SHOOTING = "lowest shooting"


Criteria = Annotated[tuple[Criterion, ...], Meta(max_length=len(Criterion))]


class DraftScript(PackData, frozen=True):
    """He ranks the pool by `order` and rolls a d12. `table` gives, for each face, the rank that he takes."""

    picks_first: bool
    order: Criteria
    table: Annotated[tuple[Annotated[int, Meta(ge=1, le=10)], ...], Meta(min_length=12, max_length=12)]


class TacticScript(PackData, frozen=True):
    """He draws from the `best` tactics by number of specialists, and any that tie with the last of them.

    If `among` names any tactics, he considers no others.
    """

    best: Annotated[int, Meta(ge=1)]
    among: TacticIds = ()


class Placing(PackData, frozen=True):
    """The starter who ranks first by these criteria takes this position."""

    position: Position
    by: Criteria


class LineUpScript(PackData, frozen=True):
    """How he ranks his players and places the starters. Short of men, he skips the last places."""

    keeper: Criteria
    outfield: Criteria
    places: tuple[Placing, ...]


class LuckPolicy(StrEnum):
    """When he rerolls a d12 that went against him."""

    LAST_ATTACK = "first head to head of the last attack"
    FIRST_CHANCE = "first chance"
    FIRST_SHOT = "first shot"


class Moment(Struct, frozen=True):
    """All that a script asks about a roll."""

    last_attack: bool
    first_head_to_head: bool
    shot: bool


class BoostScript(PackData, frozen=True):
    """He plays a boost at the first roll that it fits, except for luck and for kinds that he `discards`."""

    luck: LuckPolicy
    discards: Annotated[tuple[BoostKind, ...], Meta(max_length=len(BoostKind))]

    def plays(self, kind: BoostKind, moment: Moment) -> bool:
        if kind in self.discards:
            return False
        if kind is not BoostKind.LUCK:
            return True
        if self.luck is LuckPolicy.LAST_ATTACK:
            return moment.last_attack and moment.first_head_to_head
        return moment.shot if self.luck is LuckPolicy.FIRST_SHOT else True


class Script(PackData, frozen=True):
    """A scripted manager. His `id` is what a seat names as its `ai`."""

    id: str
    name: str
    description: Phrase
    draft: DraftScript
    tactic: TacticScript
    lineup: LineUpScript
    boosts: BoostScript
