"""The options of the player on the ball, and the chain that his card prints for each."""

from enum import StrEnum

from touchline.domain.eleven_a_side.pack.cards import Footballer
from touchline.domain.eleven_a_side.pack.outcomes import NextPlay, Outcome


class PlayOption(StrEnum):
    KEEP = "keep"
    AGGRESSIVE_KEEP = "aggressive_keep"
    SHORT_PASS = "short_pass"
    LONG_PASS = "long_pass"
    CROSS = "cross"
    SHOOT = "shoot"
    KILL_TIME = "kill_time"


_GAIN_1, _GAIN_2, _GAIN_3 = (Outcome(NextPlay.ADVANCE, zones) for zones in (1, 2, 3))
_BREAKAWAY = Outcome(NextPlay.BREAKAWAY)
_THROUGH_BALL = Outcome(NextPlay.THROUGH_BALL)

Chain = tuple[tuple[int, Outcome], ...]
"""Rising thresholds, each with what a d100 at or under it gains."""


def chain(card: Footballer, option: PlayOption) -> Chain:
    match option:
        case PlayOption.SHORT_PASS:
            return (card.short_2, _GAIN_2), (card.short_1, _GAIN_1)
        case PlayOption.LONG_PASS:
            return (card.long_through_ball, _THROUGH_BALL), (card.long_3, _GAIN_3), (card.long_2, _GAIN_2)
        case PlayOption.AGGRESSIVE_KEEP:
            breakaway = (card.aggressive_breakaway, _BREAKAWAY)
            return breakaway, (card.aggressive_2, _GAIN_2), (card.aggressive_1, _GAIN_1)
        case PlayOption.KEEP:
            return ((card.keep_1, _GAIN_1),)
    raise ValueError(f"{option} has no chain")
