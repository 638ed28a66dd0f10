"""Statistics are counted from events, one mark at a time."""

from typing import NamedTuple

from touchline.domain.match.model.sides import Side

GOALS = "goals"
EXPECTED_GOALS = "expected_goals"
"""The sum of each attempt's chance of a goal, as it stood before the dice were rolled."""

OWN_GOAL = "own_goal"
"""The kind of incident that counts for a side, but for none of its players."""


class StatCount(NamedTuple):
    """Adds `amount` to a measure of the side, and of one of its players if he is named."""

    measure: str
    side: Side
    player: str | None = None
    amount: float = 1
