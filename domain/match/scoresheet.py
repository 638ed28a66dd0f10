"""A match's marks, added up by side and by player."""

from collections import defaultdict
from collections.abc import Sequence

from msgspec import Struct

from touchline.domain.match.events import Event, MatchCreated, MatchForked, SeatTaken
from touchline.domain.match.sides import AWAY, HOME, Side
from touchline.domain.match.state import Match
from touchline.domain.match.statistics import EXPECTED_GOALS, GOALS

_DECIMALS = 4


class PlayerStatistics(Struct, frozen=True):
    """A player's share of his side's totals."""

    id: str
    name: str
    totals: dict[str, float]
    luck: float


class SideStatistics(Struct, frozen=True):
    """`luck` is goals less expected goals. `players` are those with something to their name."""

    name: str
    totals: dict[str, float]
    luck: float
    players: list[PlayerStatistics]


class Statistics(Struct, frozen=True):
    """A match in numbers, up to event `version`. Every `totals` has each of the game's `measures`."""

    version: int
    measures: tuple[str, ...]
    home: SideStatistics
    away: SideStatistics


def statistics_of(match: Match, events: Sequence[Event]) -> Statistics:
    """`events` run from the match's first, and may be redacted."""
    rules, created = match.rules, events[0]
    seats = created.seats if isinstance(created, MatchCreated) else match.created.seats
    names = rules.commentator(match.pack.content, seats)
    for event in events:
        if isinstance(event, (SeatTaken, MatchForked)):
            names.hear(event)
    sums: dict[tuple[Side, str | None], dict[str, float]] = defaultdict(
        lambda: dict.fromkeys(rules.measures, 0)
    )
    for mark in rules.tally(events):
        for player in {None, mark.player}:
            sums[mark.side, player][mark.measure] += mark.amount

    def of_side(side: Side) -> SideStatistics:
        players = [
            PlayerStatistics(player, names.players[player], *_with_luck(totals))
            for (his_side, player), totals in sums.items()
            if player and his_side is side
        ]
        players.sort(key=lambda player: (-player.totals[GOALS], -player.totals[EXPECTED_GOALS], player.id))
        return SideStatistics(names.sides()[side], *_with_luck(sums[side, None]), players)

    return Statistics(len(events), rules.measures, of_side(HOME), of_side(AWAY))


def _with_luck(sums: dict[str, float]) -> tuple[dict[str, float], float]:
    totals = {measure: round(amount, _DECIMALS) for measure, amount in sums.items()}
    return totals, round(totals[GOALS] - totals[EXPECTED_GOALS], _DECIMALS)
