"""The statistics of a match, counted from its events."""

from collections.abc import Iterable, Iterator

from touchline.domain.eleven_a_side.model import events
from touchline.domain.eleven_a_side.pack.charts import Finish, Tackle
from touchline.domain.football import tally as football
from touchline.domain.football.scoring import CERTAIN
from touchline.domain.match.interface.statistics import EXPECTED_GOALS, StatCount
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


def tally(log: Iterable[Event]) -> Iterator[StatCount]:
    for event in log:
        if type(event) in _TALLIED:
            yield from _marks(event)


def _marks(event: Event) -> Iterator[StatCount]:
    match event:
        case events.ChartRead():
            if event.chance:
                yield StatCount(EXPECTED_GOALS, event.side, None, event.chance / CERTAIN)
        case events.ShotTaken():
            yield from _shot_marks(event)
        case events.CornerAwarded():
            yield StatCount(CORNERS, event.side)
        case events.OffsideCalled():
            yield StatCount(OFFSIDES, event.side, event.player)
        case events.ChallengeMade(result=Tackle.TAKES_BALL):
            yield StatCount(CHALLENGES_WON, event.side, event.player)
        case events.SubstitutionMade():
            yield StatCount(SUBSTITUTIONS, event.side)
        case _:
            yield from football.football_marks(event)


def _shot_marks(shot: events.ShotTaken) -> Iterator[StatCount]:
    side, player = shot.side, shot.player
    yield StatCount(football.SHOTS, side, player)
    yield StatCount(EXPECTED_GOALS, side, player, shot.chance / CERTAIN)
    if shot.result in (Finish.GOAL, Finish.SAVED):
        yield StatCount(SHOTS_ON_TARGET, side, player)
    if shot.result is Finish.SAVED:
        yield StatCount(SAVES, side.opponent, shot.keeper)
    if shot.kind is events.ShotKind.PENALTY:
        yield StatCount(PENALTIES, side, player)
        if shot.result is Finish.GOAL:
            yield StatCount(PENALTIES_SCORED, side, player)
