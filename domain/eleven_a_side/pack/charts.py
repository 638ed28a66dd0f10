"""The shapes that a chart can have, and how one is read."""

from collections.abc import Iterable
from enum import StrEnum
from typing import Annotated, Protocol, TypeVar

from msgspec import Meta

from touchline.domain.eleven_a_side.pack.outcomes import Outcome
from touchline.domain.eleven_a_side.pack.pitch import Lane, Slot, Zone
from touchline.domain.match.model.packs import PackData
from touchline.domain.match.model.text import Phrase

Face = Annotated[int, Meta(ge=1, le=100)]
Pips = Annotated[int, Meta(ge=1, le=6)]
Seconds = Annotated[int, Meta(ge=0, le=300)]

D100 = range(1, 101)
D6 = range(1, 7)
ANY_D6 = (1, 6)


class ChartName(StrEnum):
    """The charts that give an outcome. `formation` and `team_x` are those of the side with the ball."""

    FORMATION = "formation"
    WORK_RATE = "work_rate"
    TEAM_X = "team_x"
    GENERAL_X_1 = "general_x_1"
    GENERAL_X_2 = "general_x_2"
    MARKER = "marker"
    THROUGH_BALL = "through_ball"
    BREAKAWAY = "breakaway"
    CROSS = "cross"
    BLOCK = "block"
    OFF_TARGET = "off_target"
    SAVE = "save"
    THROW_IN = "throw_in"
    GOAL_KICK = "goal_kick"
    CORNER = "corner"
    INDIRECT_FREE_KICK = "indirect_free_kick"
    INDIRECT_CHANCE = "indirect_chance"
    DRIVEN_FREE_KICK = "driven_free_kick"
    CURLED_FREE_KICK = "curled_free_kick"


X_CHARTS = frozenset({ChartName.TEAM_X, ChartName.GENERAL_X_1, ChartName.GENERAL_X_2})


class ChartRow(Outcome, frozen=True, kw_only=True):
    """An outcome, the first and last faces that give it, and its words. Only an X-chart reads the d6."""

    d100: tuple[Face, Face]
    d6: tuple[Pips, Pips] = ANY_D6
    text: Phrase

    @property
    def outcome(self) -> Outcome:
        return Outcome(self.result, self.move, self.to, self.slot, self.bonus)


class Chart(PackData, frozen=True, cache_hash=True):
    """A table of outcomes, and the seconds that reading it uses."""

    seconds: Seconds
    rows: tuple[ChartRow, ...]

    def column(self, d6: int | None) -> Iterable[ChartRow]:
        return self.rows if d6 is None else [row for row in self.rows if row.d6[0] <= d6 <= row.d6[1]]


class Finish(StrEnum):
    """How a shot ends. Only a chart says `usual`, which leaves it to the shooter's numbers."""

    USUAL = "usual"
    GOAL = "goal"
    SAVED = "saved"
    OFF_TARGET = "off_target"
    BLOCKED = "blocked"
    CORNER = "corner"


class ShotRow(PackData, frozen=True):
    """How a shot ends on these faces."""

    d100: tuple[Face, Face]
    result: Finish
    text: Phrase = ""


class ShotChart(PackData, frozen=True, cache_hash=True):
    """The first roll of a shot, and the seconds that the shot uses."""

    seconds: Seconds
    rows: tuple[ShotRow, ...]


class Tackle(StrEnum):
    TAKES_BALL = "takes_ball"
    NO_EFFECT = "no_effect"
    YELLOW = "yellow"
    RED = "red"


class ChallengeRow(PackData, frozen=True):
    """How a challenge ends on these faces."""

    d100: tuple[Face, Face]
    result: Tackle


class ChallengeChart(PackData, frozen=True):
    """A table for each defence rating that may challenge, and the seconds that a challenge uses."""

    seconds: Seconds
    d1: tuple[ChallengeRow, ...]
    d2: tuple[ChallengeRow, ...]
    d3: tuple[ChallengeRow, ...]
    d4: tuple[ChallengeRow, ...]
    d5: tuple[ChallengeRow, ...]

    def for_rating(self, defence: int) -> tuple[ChallengeRow, ...]:
        return (self.d1, self.d2, self.d3, self.d4, self.d5)[defence - 1]


class InjuryRow(PackData, frozen=True):
    """Whether a fouled player must leave on these faces."""

    d100: tuple[Face, Face]
    must_leave: bool = False
    text: Phrase = ""


class InjuryChart(PackData, frozen=True):
    """What a foul does to its victim."""

    rows: tuple[InjuryRow, ...]


class SlotRow(PackData, frozen=True, omit_defaults=True):
    """The slot that these faces name. Only a ball chart reads the lane."""

    d100: tuple[Face, Face]
    slot: Slot
    lane: Lane = Lane.CENTRE


class Area(PackData, frozen=True):
    """The rows that apply from the first of these zones to the last."""

    zones: tuple[Zone, Zone]
    rows: tuple[SlotRow, ...]


class SlotChart(PackData, frozen=True):
    """Names a player, by the zone as his own side sees it."""

    areas: tuple[Area, ...]

    def read(self, zone: int, roll: int) -> SlotRow:
        for area in self.areas:
            if area.zones[0] <= zone <= area.zones[1]:
                return row_for(area.rows, roll)
        raise LookupError(f"no area holds zone {zone}")


class Ranged(Protocol):
    @property
    def d100(self) -> tuple[int, int]: ...


R = TypeVar("R", bound=Ranged)


def row_for(rows: Iterable[R], roll: int) -> R:
    for row in rows:
        first, last = row.d100
        if first <= roll <= last:
            return row
    raise LookupError(f"no row holds {roll}")


def faces(row: Ranged) -> int:
    return row.d100[1] - row.d100[0] + 1
