"""What the score and the clock ask of a side."""

from enum import Enum, auto

from touchline.domain.eleven_a_side.view import ElevenASideView
from touchline.domain.match.sides import Side

_CHASE_FROM_MINUTE = 60
_PROTECT_FROM_MINUTE = 70


class Mood(Enum):
    PATIENT = auto()
    CHASING = auto()
    PROTECTING = auto()


def mood_of(side: Side, view: ElevenASideView) -> Mood:
    lead = view.score[side] - view.score[side.opponent]
    if lead < 0 and view.clock.minute >= _CHASE_FROM_MINUTE:
        return Mood.CHASING
    if lead > 0 and view.clock.minute >= _PROTECT_FROM_MINUTE:
        return Mood.PROTECTING
    return Mood.PATIENT
