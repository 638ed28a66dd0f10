"""A match's marks, added up by side and by player."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from msgspec import Struct

from touchline.domain.match.interface.commentary import Commentator
from touchline.domain.match.interface.statistics import EXPECTED_GOALS, GOALS, OWN_GOAL
from touchline.domain.match.model.events import Event, MatchCreated
from touchline.domain.match.model.sides import AWAY, HOME, Side
from touchline.domain.match.rules.state import Match

_DECIMALS = 4


class PlayerStatistics(Struct, frozen=True):
    """A player's share of his side's totals."""

    id: str
    name: str
    totals: dict[str, float]
    luck: float


class SideStatistics(Struct, frozen=True):
    """`luck` is goals less expected goals. `players` are those with something to their name.

    `own_goals` are those of its goals that opponents scored.
    """

    name: str
    totals: dict[str, float]
    luck: float
    players: list[PlayerStatistics]
    own_goals: int = 0


class Incident(Struct, frozen=True):
    """A goal or a card. `kind` is `goal`, `own_goal`, `yellow`, `second_yellow` or `red`.

    An own goal's `side` is the one that it counts for, and its `player` is one of the other side's.
    """

    seq: int
    moment: str | None
    kind: str
    side: Side
    player: str
    name: str


class Statistics(Struct, frozen=True):
    """A match in numbers, up to event `version`. Every `totals` has each of the game's `measures`."""

    version: int
    measures: tuple[str, ...]
    home: SideStatistics
    away: SideStatistics
    incidents: tuple[Incident, ...] = ()


def statistics_of(match: Match, events: Sequence[Event]) -> Statistics:
    """Counts a match's statistics. `events` run from the match's first, and may be redacted."""
    rules, created = match.rules, events[0]
    seats = created.seats if isinstance(created, MatchCreated) else match.created.seats
    names = rules.commentator(match.pack.content, seats)
    incidents = tuple(_incidents(names, events))
    measures = rules.measures
    sums: dict[tuple[Side, str | None], dict[str, float]] = defaultdict(lambda: dict.fromkeys(measures, 0))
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
        own_goals = sum(incident.kind == OWN_GOAL and incident.side is side for incident in incidents)
        return SideStatistics(names.sides()[side], *_with_luck(sums[side, None]), players, own_goals)

    return Statistics(len(events), measures, of_side(HOME), of_side(AWAY), incidents)


def minute_of(moment: str | None) -> int | None:
    """The minute of a moment on the clock. Added time counts as its half's last, so `45+2'` is 45."""
    found = re.fullmatch(r"(\d+)(\+\d+)?'", moment or "")
    return int(found[1]) if found else None


def _incidents(commentator: Commentator, events: Sequence[Event]) -> Iterator[Incident]:
    for seq, event in enumerate(events, 1):
        commentator.hear(event)
        if found := commentator.incident(event):
            kind, side, player = found
            yield Incident(seq, commentator.moment(), kind, side, player, commentator.players[player])


def _with_luck(sums: dict[str, float]) -> tuple[dict[str, float], float]:
    totals = {measure: round(amount, _DECIMALS) for measure, amount in sums.items()}
    return totals, round(totals[GOALS] - totals[EXPECTED_GOALS], _DECIMALS)
