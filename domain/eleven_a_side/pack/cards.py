"""The cards of teams and players. Each is flat, so that it fits a row of a spreadsheet."""

from enum import StrEnum
from typing import Annotated

from msgspec import Meta

from touchline.domain.eleven_a_side.pack.pitch import Lane
from touchline.domain.football.discipline import Percent
from touchline.domain.match.model.packs import PackData
from touchline.domain.match.model.text import Name, Phrase

Modifier = Annotated[int, Meta(ge=-100, le=100)]
Rating = Annotated[int, Meta(ge=0, le=200)]


class Role(StrEnum):
    KEEPER = "keeper"
    DEFENDER = "defender"
    MIDFIELDER = "midfielder"
    FORWARD = "forward"


class Footballer(PackData, frozen=True, omit_defaults=True, cache_hash=True):
    """A player's card. `keep_1` to `long_2` are his four chains: the highest d100 that gives each gain.

    `on_target` and `in_goal` are his GS pair, `super_sub` is its (s) mark, and `defence` his d rating.
    `lane` is where he likes to play. `gk` is a keeper's GK number, and more negative is better.
    """

    id: str
    team: str
    name: Name
    position: Role
    lane: Lane
    keep_1: Percent
    aggressive_breakaway: Percent
    aggressive_2: Percent
    aggressive_1: Percent
    short_2: Percent
    short_1: Percent
    long_through_ball: Percent
    long_3: Percent
    long_2: Percent
    on_target: Rating
    in_goal: Rating
    defence: Annotated[int, Meta(ge=0, le=5)]
    work_rate: Annotated[int, Meta(ge=0, le=20)]
    super_sub: bool = False
    gk: Modifier = 0


class Club(PackData, frozen=True):
    """A team's card. A defence number is added to a shooter's On Target, so more negative is better.

    `aggression` widens the range of every opposing play that ends in a foul.
    """

    id: str
    name: Name
    style: Phrase
    formation: str
    x_chart: str
    power: Modifier
    defence_p: Modifier
    defence_1: Modifier
    defence_2: Modifier
    defence_3: Modifier
    defence_4: Modifier
    box_on_target: Rating
    box_in_goal: Rating
    aggression: Modifier
