"""The statistics that both games keep."""

from collections.abc import Iterator

from touchline.domain.football.events import (
    Card,
    CardShown,
    FoulCommitted,
    GoalScored,
    KickResult,
    ShootOutKickTaken,
)
from touchline.domain.match.interface.statistics import EXPECTED_GOALS, GOALS, StatCount
from touchline.domain.match.model.events import Event

SHOTS = "shots"
FOULS = "fouls"
YELLOW_CARDS = "yellow_cards"
RED_CARDS = "red_cards"
SHOOT_OUT_KICKS = "shoot_out_kicks"
SHOOT_OUT_GOALS = "shoot_out_goals"
SHOOT_OUT_SAVES = "shoot_out_saves"

MEASURES = (GOALS, EXPECTED_GOALS, SHOTS, FOULS, YELLOW_CARDS, RED_CARDS)
SHOOT_OUT_MEASURES = (SHOOT_OUT_KICKS, SHOOT_OUT_GOALS, SHOOT_OUT_SAVES)
TALLIED = (GoalScored, FoulCommitted, CardShown, ShootOutKickTaken)


def football_marks(event: Event) -> Iterator[StatCount]:
    """What an event adds to the statistics. As in results files, a second yellow counts only as a red."""
    match event:
        case GoalScored():
            yield StatCount(GOALS, event.side, None if event.own_goal else event.player)
        case FoulCommitted():
            yield StatCount(FOULS, event.side, event.player)
        case CardShown():
            yield StatCount(
                YELLOW_CARDS if event.card is Card.YELLOW else RED_CARDS, event.side, event.player
            )
        case ShootOutKickTaken():
            yield StatCount(SHOOT_OUT_KICKS, event.side, event.player)
            if event.result is KickResult.SCORED:
                yield StatCount(SHOOT_OUT_GOALS, event.side, event.player)
            elif event.result is KickResult.SAVED:
                yield StatCount(SHOOT_OUT_SAVES, event.side.opponent, event.keeper)
