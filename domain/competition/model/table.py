"""A league's table, or a group's."""

from collections.abc import Callable, Iterable, Sequence
from itertools import groupby
from typing import Any

from msgspec import Struct

from touchline.domain.competition.model.fixtures import Fixture
from touchline.domain.competition.model.terms import CompetitionTerms, Entrant, EntrantStatus, TableTiebreak
from touchline.domain.match.model.sides import SIDES, Side

POINTS = {"W": 3, "D": 1, "L": 0}
YELLOW_CARD, SENDING_OFF = 1, 3
"""What each costs in `fair_play`."""
FORM = 5

_POINTS, _LOTS, _WITHDRAWAL = "points", "lots", "withdrawal"


class TableRow(Struct, kw_only=True):
    """An entrant's line. `form` is his last five results, the latest last, as in `WWDLW`.

    `fair_play` counts 1 for a yellow card and 3 for a sending-off. `separated_by` is what puts him above
    the next row of his group: `points`, a tie-break, `lots` or the other's `withdrawal`.
    """

    entrant: str
    name: str
    group: str | None
    position: int = 0
    played: int = 0
    won: int = 0
    drawn: int = 0
    lost: int = 0
    goals_for: int = 0
    goals_against: int = 0
    goal_difference: int = 0
    points: int = 0
    fair_play: int = 0
    form: str = ""
    separated_by: str | None = None
    withdrawn: bool = False

    def add(self, fixture: Fixture, side: Side) -> None:
        if not (fixture.settlement and fixture.settlement.counts):
            return
        scored, conceded = fixture.settlement.goals(side)
        letter = "W" if scored > conceded else "D" if scored == conceded else "L"
        self.played += 1
        self.won += letter == "W"
        self.drawn += letter == "D"
        self.lost += letter == "L"
        self.goals_for += scored
        self.goals_against += conceded
        self.goal_difference += scored - conceded
        self.points += POINTS[letter]
        self.form = (self.form + letter)[-FORM:]
        for player in fixture.report.players if fixture.report else ():
            if player.side is side:
                self.fair_play += YELLOW_CARD * player.yellow_cards + SENDING_OFF * player.sent_off


def table_of(
    entrants: Iterable[Entrant],
    fixtures: Sequence[Fixture],
    terms: CompetitionTerms,
    lots: Sequence[str],
) -> list[TableRow]:
    """A league's table, best first. The fixtures must be in the order of their rounds."""
    group, first_edition = fixtures[0].group, terms.is_first_edition
    listed = (e for e in entrants if not (first_edition and e.status is EntrantStatus.STRUCK_OUT))
    rows = [TableRow(entrant=e.id, name=e.name, group=group, withdrawn=not e.is_in) for e in listed]
    _add_up(rows, fixtures)

    def rank(level: list[TableRow], criteria: Sequence[str]) -> list[TableRow]:
        if len(level) < 2:
            return level
        merit, ranked = _merit(criteria[0], level, fixtures, lots), list[TableRow]()
        repeats = criteria[0] == TableTiebreak.HEAD_TO_HEAD and not first_edition
        for _, equals in groupby(sorted(level, key=merit, reverse=True), merit):
            still_level = list(equals)
            if ranked:
                ranked[-1].separated_by = criteria[0]
            ranked += rank(
                still_level, criteria if repeats and len(still_level) < len(level) else criteria[1:]
            )
        return ranked

    criteria = [_POINTS, *terms.tiebreaks, _LOTS]
    table = rank([row for row in rows if first_edition or not row.withdrawn], criteria)
    if table and len(table) < len(rows):
        table[-1].separated_by = _WITHDRAWAL
    table += rank([row for row in rows if row.withdrawn and not first_edition], criteria)
    for position, row in enumerate(table, 1):
        row.position = position
    return table


def _add_up(rows: Iterable[TableRow], fixtures: Iterable[Fixture]) -> None:
    by_entrant: dict[str | None, TableRow] = {row.entrant: row for row in rows}
    for fixture in fixtures:
        for side in SIDES:
            if row := by_entrant.get(fixture.entrants[side]):
                row.add(fixture, side)


def _merit(
    criterion: str, level: list[TableRow], fixtures: Sequence[Fixture], lots: Sequence[str]
) -> Callable[[TableRow], Any]:
    """More is better."""
    if criterion == TableTiebreak.HEAD_TO_HEAD:
        return _head_to_head(level, fixtures)
    merits: dict[str, Callable[[TableRow], int]] = {
        _POINTS: lambda row: row.points,
        TableTiebreak.GOAL_DIFFERENCE: lambda row: row.goal_difference,
        TableTiebreak.GOALS_FOR: lambda row: row.goals_for,
        TableTiebreak.WINS: lambda row: row.won,
        TableTiebreak.FAIR_PLAY: lambda row: -row.fair_play,
        _LOTS: lambda row: -lots.index(row.entrant),
    }
    return merits[criterion]


def _head_to_head(level: list[TableRow], fixtures: Sequence[Fixture]) -> Callable[[TableRow], Any]:
    """A small league of all who are level. It separates nobody until it is complete."""
    small = {row.entrant: TableRow(entrant=row.entrant, name=row.name, group=None) for row in level}
    among = [f for f in fixtures if f.entrants.home in small and f.entrants.away in small]
    if all(fixture.settlement for fixture in among):
        _add_up(small.values(), among)
    return lambda row: (small[row.entrant].points, small[row.entrant].goal_difference)
