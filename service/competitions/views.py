"""What the API shows of competitions, besides the domain's own views."""

from datetime import datetime

from msgspec import Struct

from touchline.domain.competition.model.events import CompetitionEnvelope
from touchline.domain.competition.model.terms import (
    CompetitionFormat,
    CompetitionStatus,
    EntrantStatus,
)
from touchline.domain.competition.view import Organiser
from touchline.domain.match.model.terms import Visibility


class CompetitionSummary(Struct, frozen=True):
    """A competition in a list, with how many have `entered`. `your_status` is the caller's as an entrant.

    If it is `seeded`, the organiser chose the seed, and so can know the draw and the dice.
    """

    id: str
    name: str
    ruleset: str
    format: CompetitionFormat
    visibility: Visibility
    seeded: bool
    status: CompetitionStatus
    organiser: Organiser
    entered: int
    places_left: int
    round: int
    rounds: int
    winner: str | None
    winner_name: str | None
    your_status: EntrantStatus | None
    created: datetime


class CompetitionEvents(Struct, frozen=True):
    """Part of a competition's events. Pass `next` as `after` for the rest; it is null at the end."""

    items: list[CompetitionEnvelope]
    next: int | None
