"""Who takes part in a competition, and on what terms."""

from enum import StrEnum
from typing import Annotated

from msgspec import Meta, Struct

from touchline.domain.match.model.terms import Clock, Options, Visibility


class CompetitionFormat(StrEnum):
    LEAGUE = "league"
    CUP = "cup"
    GROUPS = "groups"

    @property
    def most_entrants(self) -> int:
        return 32 if self is CompetitionFormat.LEAGUE else 128


class CompetitionStatus(StrEnum):
    OPEN = "open"
    RUNNING = "running"
    FINISHED = "finished"
    CANCELLED = "cancelled"

    @property
    def is_over(self) -> bool:
        return self in (CompetitionStatus.FINISHED, CompetitionStatus.CANCELLED)


class TableTiebreak(StrEnum):
    GOAL_DIFFERENCE = "goal_difference"
    GOALS_FOR = "goals_for"
    HEAD_TO_HEAD = "head_to_head"
    WINS = "wins"
    FAIR_PLAY = "fair_play"


LONGEST_ROUND = 366 * 24 * 3600
USUAL_TIEBREAKS = (TableTiebreak.GOAL_DIFFERENCE, TableTiebreak.GOALS_FOR, TableTiebreak.HEAD_TO_HEAD)


class CompetitionTerms(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """`places` are open to anyone, besides those of the entrants who were named.

    `tiebreaks` order a table. `options.tiebreak` settles a drawn tie; a league's draws stand.
    """

    name: str
    ruleset: str
    rules_version: int
    pack: str
    options: Options = {}
    format: CompetitionFormat
    legs: int = 1
    places: int = 0
    tiebreaks: tuple[TableTiebreak, ...] = USUAL_TIEBREAKS
    clock: Clock | None = None
    round_seconds: Annotated[int, Meta(ge=1, le=LONGEST_ROUND)] | None = None
    visibility: Visibility = Visibility.PUBLIC
    seeded: bool = False


class EntrantStatus(StrEnum):
    INVITED = "invited"
    ENTERED = "entered"
    WITHDRAWN = "withdrawn"
    STRUCK_OUT = "struck_out"


class Entrant(Struct, frozen=True, forbid_unknown_fields=True):
    """An account, whose id is `manager`, or an `ai`."""

    id: str
    name: str
    manager: str | None = None
    ai: str | None = None
    team: str | None = None
    status: EntrantStatus = EntrantStatus.ENTERED

    @property
    def is_in(self) -> bool:
        return self.status is EntrantStatus.ENTERED


def entrant_id(number: int) -> str:
    return f"e{number}"
