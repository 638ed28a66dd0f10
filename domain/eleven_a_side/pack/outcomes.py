"""The small vocabulary in which every chart and every play says what came of it."""

from enum import StrEnum
from typing import Annotated

from msgspec import Meta

from touchline.domain.eleven_a_side.pack.pitch import Slot, Zone
from touchline.domain.match.model.packs import PackData


class NextPlay(StrEnum):
    """What comes next, for the side that had the ball."""

    ADVANCE = "advance"
    CONTROL = "control"
    LOSE = "lose"
    FOUL = "foul"
    CONCEDE_FOUL = "concede_foul"
    OFFSIDE = "offside"
    SHOT = "shot"
    HEADER = "header"
    SCRAMBLE = "scramble"
    SOLO_RUN = "solo_run"
    OWN_GOAL = "own_goal"
    CROSS = "cross"
    THROUGH_BALL = "through_ball"
    BREAKAWAY = "breakaway"
    OPPOSING_BREAKAWAY = "opposing_breakaway"
    CORNER = "corner"
    GOAL_KICK = "goal_kick"
    THROW_IN = "throw_in"
    OPPOSING_THROW_IN = "opposing_throw_in"


class Outcome(PackData, frozen=True, omit_defaults=True):
    """The ball goes `move` zones on, or `to` a zone. Then `result` follows, for the player in `slot`.

    `bonus` is added to both numbers of a shot.
    """

    result: NextPlay
    move: Annotated[int, Meta(ge=-11, le=11)] = 0
    to: Zone | None = None
    slot: Slot | None = None
    bonus: Annotated[int, Meta(ge=-100, le=100)] = 0
