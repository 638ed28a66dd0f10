"""Goals, and the result that they make."""

from touchline.domain.football.events import GoalScored
from touchline.domain.match.model.sides import AWAY, HOME, Pair
from touchline.domain.match.model.terms import Reason, Result

NIL_NIL = Pair(0, 0)

CERTAIN = 10_000
"""Events hold no floats, so they give a chance in ten-thousandths."""


def after_goal(score: Pair[int], goal: GoalScored) -> Pair[int]:
    return score.put(goal.side, score[goal.side] + 1)


def full_time_result(score: Pair[int]) -> Result:
    """More goals wins, and draws stand."""
    if score.home == score.away:
        return Result(None, Reason.FULL_TIME)
    return Result(HOME if score.home > score.away else AWAY, Reason.FULL_TIME)
