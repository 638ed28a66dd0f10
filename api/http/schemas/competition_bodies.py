"""What the body of a new competition can hold."""

from typing import Annotated, Any

from msgspec import Meta, field

from touchline.api.http.schemas.bodies import Body, Who
from touchline.domain.competition.model.terms import (
    LONGEST_ROUND,
    USUAL_TIEBREAKS,
    CompetitionFormat,
    CompetitionTerms,
    Entrant,
    Schedule,
    TableTiebreak,
)
from touchline.domain.match.model.dice import seed_from
from touchline.domain.match.model.terms import Clock, Options, PlayMode, Visibility
from touchline.domain.match.model.text import Name, check_name
from touchline.service.ids import new_seed


class EntrantRequest(Body, frozen=True):
    """Either a `manager`, by id or handle, or an `ai`. Without a `team`, the draw deals one."""

    manager: Who | None = None
    ai: str | None = None
    name: Name | None = None
    team: str | None = None

    def __post_init__(self) -> None:
        check_name(self.name)
        if (self.manager is None) == (self.ai is None):
            raise ValueError("An entrant needs exactly one of `manager` and `ai`")


class NewCompetition(Body, frozen=True):
    """`entrants` and `places` come to 2 to 32 in a league, and 2 to 128 in a cup or in groups.

    `pack`, `options` and `clock` are those of each match. `options.tiebreak` is for knock-out ties alone.
    """

    name: Name
    ruleset: str
    format: CompetitionFormat
    entrants: tuple[EntrantRequest, ...] = ()
    places: Annotated[int, Meta(ge=0, description="How many more may enter, whoever they are.")] = 0
    legs: Annotated[int, Meta(ge=1, le=2, description="How often each pair of a league or group meets.")] = 1
    tiebreaks: Annotated[
        tuple[TableTiebreak, ...], Meta(description="What separates those who are level on points, in order.")
    ] = USUAL_TIEBREAKS
    clock: Clock | None = None
    round_seconds: Annotated[
        Annotated[int, Meta(ge=1, le=LONGEST_ROUND)] | None,
        Meta(
            description="After this long, the stand-in plays out what is left. It counts from any kick-off."
        ),
    ] = None
    pack: str | None = None
    options: Options = field(default_factory=dict)
    seed: Annotated[
        str | None,
        Meta(description="Any text. The same seed and choices give the same results, never rated."),
    ] = None
    visibility: Visibility = Visibility.PUBLIC
    schedule: Schedule | None = None
    play: PlayMode = PlayMode.LIVE
    entropy: Annotated[
        bool, Meta(description="Entrants add entropy of their own to the draw and to the matches.")
    ] = False

    def __post_init__(self) -> None:
        check_name(self.name)

    def terms(self) -> dict[str, Any]:
        """Those that need no looking up."""
        shared = set(CompetitionTerms.__struct_fields__).intersection(self.__struct_fields__) - {
            "ruleset",
            "pack",
            "schedule",
        }
        return {name: getattr(self, name) for name in shared} | {"seeded": self.seed is not None}

    def named(self) -> list[Entrant]:
        return [Entrant("", each.name or "", each.manager, each.ai, each.team) for each in self.entrants]

    def secret(self) -> str:
        return new_seed() if self.seed is None else seed_from(self.seed)
