"""What an entrant or the organiser can send."""

from typing import Annotated

from msgspec import Meta, Struct

from touchline.domain.competition.model.terms import Schedule
from touchline.domain.match.model.sides import Pair
from touchline.domain.match.model.terms import Time, check_year
from touchline.domain.match.model.text import Name, Phrase, check_name, check_printable


class _Command(Struct, frozen=True, forbid_unknown_fields=True):
    pass


class EnterCompetition(_Command, tag="enter", frozen=True):
    """Takes the place that is kept for your account, or an open one. `team` is for a place that has none.

    In a competition with entropy, `entropy` does what the command `add_entropy` does.
    """

    name: Name | None = None
    team: str | None = None
    entropy: Phrase | None = None

    def __post_init__(self) -> None:
        check_name(self.name)
        check_printable("entropy", self.entropy)


class AddCompetitionEntropy(_Command, tag="add_entropy", frozen=True):
    """Mixes random text of your own into the draw and the dice of the matches. Send it before the start."""

    entropy: Phrase

    def __post_init__(self) -> None:
        check_printable("entropy", self.entropy)


class AddEntrant(_Command, tag="add_entrant", frozen=True):
    """Before the start, the organiser invites a `manager`, by account id or handle, or enters an `ai`."""

    manager: Annotated[str, Meta(min_length=1, max_length=64)] | None = None
    ai: str | None = None
    name: Name | None = None
    team: str | None = None

    def __post_init__(self) -> None:
        check_name(self.name)
        if (self.manager is None) == (self.ai is None):
            raise ValueError("An entrant needs exactly one of `manager` and `ai`")


class WithdrawEntrant(_Command, tag="withdraw", frozen=True):
    """Takes you out, or declines your invitation. The organiser may name any `entrant`."""

    entrant: str | None = None


class StartCompetition(_Command, tag="start", frozen=True):
    """The organiser makes the draw. Whoever was invited and has not entered is left out."""


class CancelCompetition(_Command, tag="cancel", frozen=True):
    """The organiser ends it, with no winner."""


class _Correction(_Command, frozen=True):
    fixture: str
    reason: Phrase

    def __post_init__(self) -> None:
        check_printable("reason", self.reason)
        if not self.reason.strip():
            raise ValueError("`reason` must not be blank: it is shown to everybody")


class AwardFixture(_Correction, tag="award", frozen=True):
    """The organiser sets a fixture's score, whether or not it was played. Its match is not altered."""

    score: Pair[Annotated[int, Meta(ge=0, le=99)]]


class ReplayFixture(_Correction, tag="replay", frozen=True):
    """The organiser has a fixture played again, in a new match with fresh dice."""


class RescheduleRound(_Command, tag="reschedule", frozen=True):
    """The organiser moves a round that has not kicked off, to a future time between its neighbours'."""

    round: Annotated[int, Meta(ge=1, le=1000)]
    kick_off: Time

    def __post_init__(self) -> None:
        check_year("kick_off", self.kick_off)


class StartNextSeason(_Command, tag="next_season", frozen=True):
    """The organiser opens the next season of a finished competition. The answer's `next_season` is its id.

    Without a `name` it has the same one. Without a `schedule` it keeps to the same days and times.
    """

    name: Name | None = None
    schedule: Schedule | None = None

    def __post_init__(self) -> None:
        check_name(self.name)


CompetitionCommand = (
    EnterCompetition
    | AddCompetitionEntropy
    | AddEntrant
    | WithdrawEntrant
    | StartCompetition
    | CancelCompetition
    | AwardFixture
    | ReplayFixture
    | RescheduleRound
    | StartNextSeason
)
