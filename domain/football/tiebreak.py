"""How a match that is level at full time is settled."""

from enum import StrEnum

from touchline.domain.match.model.sides import Pair

KICKING_ORDER = "kicking_order"
"""The kind of decision that a shoot-out adds."""


class Tiebreak(StrEnum):
    NONE = "none"
    PENALTIES = "penalties"
    EXTRA_TIME = "extra_time"

    def kinds_ruled_out(self) -> tuple[str, ...]:
        return (KICKING_ORDER,) if self is Tiebreak.NONE else ()

    def plays_on(self, half: int, score: Pair[int]) -> bool:
        """Whether another half follows this one. Both halves of extra time are played, whoever scores."""
        return half in (1, 3) or (half == 2 and self is Tiebreak.EXTRA_TIME and score.home == score.away)

    def needs_penalties(self, score: Pair[int]) -> bool:
        """Whether a shoot-out follows the last half."""
        return self is not Tiebreak.NONE and score.home == score.away
