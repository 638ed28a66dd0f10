"""What an entrant or the organiser can send."""

from typing import Annotated

from msgspec import Meta, Struct

from touchline.domain.match.model.sides import Pair
from touchline.domain.match.model.text import Name, Phrase, check_name, check_printable


class _Command(Struct, frozen=True, forbid_unknown_fields=True):
    pass


class EnterCompetition(_Command, tag="enter", frozen=True):
    """Takes the place that is kept for your account, or an open one. `team` is for a place that has none."""

    name: Name | None = None
    team: str | None = None

    def __post_init__(self) -> None:
        check_name(self.name)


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


CompetitionCommand = (
    EnterCompetition | WithdrawEntrant | StartCompetition | CancelCompetition | AwardFixture | ReplayFixture
)
