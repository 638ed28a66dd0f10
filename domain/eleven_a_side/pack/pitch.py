"""Twelve zones in three lanes, the slots of a line-up, and the ball."""

from enum import StrEnum
from typing import Annotated

from msgspec import Meta, Struct

from touchline.domain.match.model.sides import Side

OWN_BOX = 0
OWN_5 = 5
OPPOSING_4 = 7
OPPOSING_BOX = 11
ZONES = range(OWN_BOX, OPPOSING_BOX + 1)

Zone = Annotated[int, Meta(ge=OWN_BOX, le=OPPOSING_BOX)]
"""Counted from a side's own goal: 0 is its P, 1-5 its own 1-5, 6-10 the opposing 5-1, 11 the opposing P."""

IN_GOAL = 0
UP_FRONT = 10
SLOT_KEYS = ("GK", *map(str, range(1, UP_FRONT + 1)))
"""What a line-up calls each slot."""

Slot = Annotated[int, Meta(ge=IN_GOAL, le=UP_FRONT)]
"""0 is the keeper's. The outfield slots are 1-10 from the back."""


class Lane(StrEnum):
    LEFT = "left"
    CENTRE = "centre"
    RIGHT = "right"


_FROM_THE_OTHER_END = {Lane.LEFT: Lane.RIGHT, Lane.CENTRE: Lane.CENTRE, Lane.RIGHT: Lane.LEFT}


class Ball(Struct, frozen=True):
    """`side` has the ball, in a zone (0-11) and lane seen from its own goal. `player` is on it, if anyone."""

    side: Side
    zone: Zone
    lane: Lane
    player: str | None = None

    @property
    def on_wing(self) -> bool:
        return self.lane is not Lane.CENTRE

    def sent_to(self, zone: int, player: str | None = None) -> "Ball":
        """The ball in another zone. The penalty areas have no wings."""
        lane = self.lane if OWN_BOX < zone < OPPOSING_BOX else Lane.CENTRE
        return Ball(self.side, zone, lane, player)

    def turned_over(self, player: str | None = None) -> "Ball":
        """The same spot, now seen by the other side."""
        return Ball(self.side.opponent, OPPOSING_BOX - self.zone, _FROM_THE_OTHER_END[self.lane], player)


def moved(zone: int, zones: int) -> int:
    """The zone that a move reaches. Moves stop at P."""
    reached = zone + zones
    return OWN_BOX if reached < OWN_BOX else OPPOSING_BOX if reached > OPPOSING_BOX else reached


def distance(zone: int) -> int:
    """The number of an opposing zone, with 0 for P."""
    return OPPOSING_BOX - zone


def zone_name(zone: int) -> str:
    half, number = ("own", zone) if zone <= OWN_5 else ("opposing", distance(zone))
    return f"{half} {number or 'P'}"
