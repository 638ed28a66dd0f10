"""The statistics of a match, counted from its events."""

from collections.abc import Iterable, Iterator

from touchline.domain.eleven_a_side.model import events
from touchline.domain.eleven_a_side.pack.charts import Finish, Tackle
from touchline.domain.football import tally as football
from touchline.domain.football.scoring import CERTAIN
from touchline.domain.match.interface.statistics import EXPECTED_GOALS, Mark
from touchline.domain.match.model.events import Event

SHOTS_ON_TARGET = "shots_on_target"
SAVES = "saves"
CORNERS = "corners"
OFFSIDES = "offsides"
PENALTIES = "penalties"
PENALTIES_SCORED = "penalties_scored"
CHALLENGES_WON = "challenges_won"
SUBSTITUTIONS = "substitutions"

MEASURES = (
    *football.MEASURES,
    SHOTS_ON_TARGET,
    SAVES,
    CORNERS,
    OFFSIDES,
    PENALTIES,
    PENALTIES_SCORED,
    CHALLENGES_WON,
    SUBSTITUTIONS,
)

_TALLIED = frozenset(
    {
        *football.TALLIED,
        events.ShotTaken,
        events.ChartRead,
        events.CornerAwarded,
        events.OffsideCalled,
        events.ChallengeMade,
        events.SubstitutionMade,
    }
)


def tally(log: Iterable[Event]) -> Iterator[Mark]:
    for event in log:
        if type(event) in _TALLIED:
            yield from _marks(event)


def _marks(event: Event) -> Iterator[Mark]:
    match event:
        case events.ChartRead():
            if event.chance:
                yield Mark(EXPECTED_GOALS, event.side, None, event.chance / CERTAIN)
        case events.ShotTaken():
            yield from _shot_marks(event)
        case events.CornerAwarded():
            yield Mark(CORNERS, event.side)
        case events.OffsideCalled():
            yield Mark(OFFSIDES, event.side, event.player)
        case events.ChallengeMade(result=Tackle.TAKES_BALL):
            yield Mark(CHALLENGES_WON, event.side, event.player)
        case events.SubstitutionMade():
            yield Mark(SUBSTITUTIONS, event.side)
        case _:
            yield from football.football_marks(event)


def _shot_marks(shot: events.ShotTaken) -> Iterator[Mark]:
    side, player = shot.side, shot.player
    yield Mark(football.SHOTS, side, player)
    yield Mark(EXPECTED_GOALS, side, player, shot.chance / CERTAIN)
    if shot.result in (Finish.GOAL, Finish.SAVED):
        yield Mark(SHOTS_ON_TARGET, side, player)
    if shot.result is Finish.SAVED:
        yield Mark(SAVES, side.opponent, shot.keeper)
    if shot.kind is events.ShotKind.PENALTY:
        yield Mark(PENALTIES, side, player)
        if shot.result is Finish.GOAL:
            yield Mark(PENALTIES_SCORED, side, player)
