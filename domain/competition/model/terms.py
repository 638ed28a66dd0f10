"""Who takes part in a competition, and on what terms."""

from datetime import datetime, timedelta
from enum import StrEnum
from typing import Annotated

from msgspec import UNSET, Meta, Struct, UnsetType

from touchline.domain.match.model.terms import Clock, Options, PlayMode, Time, Visibility, check_year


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


EDITION = 2
"""Of the rules of competitions. docs/export-format.md says how the first differs."""


class Schedule(Struct, frozen=True, forbid_unknown_fields=True):
    """Round 1 kicks off at `first`, and each later round `every_seconds` after the one before.

    With a `zone`, such as `Europe/London`, an interval of whole days keeps its local time when the clocks
    change.
    """

    first: Time
    every_seconds: Annotated[int, Meta(ge=1, le=LONGEST_ROUND)]
    zone: Annotated[str, Meta(max_length=64)] | None = None

    def __post_init__(self) -> None:
        check_year("first", self.first)

    @property
    def time_to_hand_in(self) -> timedelta:
        """What managers get when a round is late."""
        return timedelta(seconds=self.every_seconds) / 4


class CompetitionTerms(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """`places` are open to anyone, besides those of the entrants who were named.

    `tiebreaks` order a table. `options.tiebreak` settles a drawn tie; a league's draws stand.
    `edition` is that of the rules of competitions. The first has no `edition`, `play` or `entropy`.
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
    edition: int | UnsetType = UNSET
    schedule: Schedule | UnsetType = UNSET
    play: PlayMode | UnsetType = UNSET
    entropy: bool | UnsetType = UNSET

    @property
    def is_first_edition(self) -> bool:
        return self.edition is UNSET

    def deadline_from(self, start: datetime) -> datetime | None:
        """When the stand-in takes over a live match that starts then."""
        timed = self.round_seconds if self.play is not PlayMode.BY_MAIL else None
        return start + timedelta(seconds=timed) if timed else None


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
