"""What the score and the clock ask of a side."""

from enum import StrEnum, auto

from touchline.domain.eleven_a_side.reporting.view import ElevenASideView
from touchline.domain.match.model.sides import Side

_CHASE_FROM_MINUTE = 60
_PROTECT_FROM_MINUTE = 75


class Mood(StrEnum):
    PATIENT = auto()
    CHASING = auto()
    PROTECTING = auto()


def mood_of(side: Side, view: ElevenASideView) -> Mood:
    """How a side should play. Late on it protects a lead, or a draw against a stronger team."""
    minute = view.clock.minute
    if minute < _CHASE_FROM_MINUTE:
        return Mood.PATIENT
    lead = view.score[side] - view.score[side.opponent]
    if lead < 0:
        return Mood.CHASING
    underdog = view.teams[side].ratings.power < view.teams[side.opponent].ratings.power
    return Mood.PROTECTING if (lead or underdog) and minute >= _PROTECT_FROM_MINUTE else Mood.PATIENT
