"""What a position is worth. It is never stored, so it can improve without a new rules version.

A side's score counts 1 for a win, a half for a draw and 0 for a defeat.
"""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from statistics import fmean
from typing import Generic, TypeVar

from msgspec import Struct

from touchline.domain.match.model.commands import Command
from touchline.domain.match.model.events import Event
from touchline.domain.match.model.secrecy import Viewer
from touchline.domain.match.model.sides import AWAY, HOME, Side

S = TypeVar("S")

HINDSIGHT = Viewer(hindsight=True)

PACKS_REMEMBERED = 32
"""How many packs of a game keep their evaluation, and all that it has worked out so far."""


class Chances(Struct, frozen=True):
    """The chances of a home win, a draw and an away win. They add up to 1."""

    home: float
    draw: float
    away: float

    @staticmethod
    def certain(winner: Side | None) -> "Chances":
        return Chances(float(winner is HOME), float(winner is None), float(winner is AWAY))

    @staticmethod
    def mean(equally_likely: Sequence["Chances"]) -> "Chances":
        return Chances(*map(fmean, zip(*((c.home, c.draw, c.away) for c in equally_likely), strict=True)))

    def score(self, side: Side) -> float:
        """The score that the side can expect."""
        return (self.home if side is HOME else self.away) + self.draw / 2


class Evaluation(ABC, Generic[S]):
    """A game's judgement of its states `S`. One instance serves every match on its pack."""

    @abstractmethod
    def chances(self, state: S, viewer: Viewer) -> Chances:
        """The chances from here, going only by what the viewer may see."""

    @abstractmethod
    def luck(self, state: S, event: Event) -> float:
        """What the dice of the next event added to the home side's score.

        It is the worth of how they fell, less the mean worth of all the ways in which they could have. So
        it averages zero, however rough those worths are.
        """

    @abstractmethod
    def values(self, state: S, side: Side, commands: Sequence[Command]) -> list[float]:
        """The score that the side can expect after each legal command, going only by what it may see."""

    @abstractmethod
    def alternatives(self, state: S, side: Side, played: Command) -> Sequence[Command]:
        """The commands against which a review measures the one that was played."""

    def doubt(self, played: Command) -> float:
        """A choice of this kind that costs less is no real mistake, since its values are not that exact."""
        return 0.02

    @abstractmethod
    def in_words(self, state: S, side: Side, command: Command) -> str:
        """A choice as a review names it, such as `a long pass`."""
