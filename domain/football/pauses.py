"""Why play pauses, in both games."""

from typing import Protocol

from touchline.domain.football.discipline import Conduct
from touchline.domain.football.shoot_out import ShootOut
from touchline.domain.match.model.sides import Pair

GOAL = "goal"
CARD = "card"
INJURY = "injury"
HALF_TIME = "half_time"
STOPPAGE = "stoppage"
QUIET_SPELL = "quiet_spell"
SHOOT_OUT = "shoot_out"
KICK = "kick"


class Standing(Protocol):
    @property
    def score(self) -> Pair[int]: ...

    @property
    def conduct(self) -> Conduct: ...


def goal_or_card(now: Standing, before: Standing) -> str | None:
    if now.score != before.score:
        return GOAL
    return CARD if now.conduct != before.conduct else None


def in_shoot_out(now: ShootOut, before: ShootOut | None) -> str | None:
    """Its start and each of its kicks are key moments."""
    if before is None:
        return SHOOT_OUT
    return KICK if len(now.kicks) > len(before.kicks) else None
