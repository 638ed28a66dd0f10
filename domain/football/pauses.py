"""Why play pauses, in both games."""

from typing import Protocol

from touchline.domain.football.discipline import Conduct
from touchline.domain.match.sides import Pair

GOAL = "goal"
CARD = "card"
INJURY = "injury"
HALF_TIME = "half_time"
STOPPAGE = "stoppage"
QUIET_SPELL = "quiet_spell"


class Standing(Protocol):
    @property
    def score(self) -> Pair[int]: ...

    @property
    def conduct(self) -> Conduct: ...


def goal_or_card(now: Standing, before: Standing) -> str | None:
    if now.score != before.score:
        return GOAL
    return CARD if now.conduct != before.conduct else None
