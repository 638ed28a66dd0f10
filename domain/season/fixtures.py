"""A season's fixtures, and the league table that their results make."""

from collections import Counter
from collections.abc import Iterable, Mapping

from msgspec import Struct

from touchline.domain.eleven_a_side.reporting.tally import CORNERS, SHOTS_ON_TARGET
from touchline.domain.football.tally import FOULS, RED_CARDS, SHOTS, YELLOW_CARDS
from touchline.domain.match.interface.statistics import GOALS
from touchline.domain.match.model.sides import SIDES, Pair

MEASURES = (GOALS, SHOTS, SHOTS_ON_TARGET, CORNERS, FOULS, YELLOW_CARDS, RED_CARDS)
WIN, DRAW = 3, 1


class Fixture(Struct, frozen=True):
    """Two clubs, and whichever measures of their match are known. Without goals it is unplayed."""

    clubs: Pair[str]
    counts: Mapping[str, Pair[float]] = {}

    @property
    def played(self) -> bool:
        return GOALS in self.counts


class Standing(Struct):
    """A club's line in a league table."""

    club: str
    played: int = 0
    points: int = 0
    scored: int = 0
    conceded: int = 0

    @property
    def merit(self) -> tuple[int, int, int]:
        return self.points, self.scored - self.conceded, self.scored

    def add(self, scored: int, conceded: int) -> None:
        self.played += 1
        self.points += WIN if scored > conceded else DRAW if scored == conceded else 0
        self.scored += scored
        self.conceded += conceded


def clubs_in(fixtures: Iterable[Fixture]) -> list[str]:
    return sorted({fixture.clubs[side] for fixture in fixtures for side in SIDES})


def league_table(fixtures: Iterable[Fixture]) -> list[Standing]:
    """By points, goal difference and goals scored. Clubs level on all three are in alphabetical order."""
    fixtures = list(fixtures)
    table = {club: Standing(club) for club in clubs_in(fixtures)}
    for fixture in fixtures:
        for side in SIDES if fixture.played else ():
            goals = fixture.counts[GOALS]
            table[fixture.clubs[side]].add(int(goals[side]), int(goals[side.opponent]))
    return sorted(table.values(), key=lambda standing: standing.merit, reverse=True)


class Averages:
    """Each measure per match, both sides together, over the matches in which it is known."""

    def __init__(self, fixtures: Iterable[Fixture] = ()) -> None:
        self._sums: dict[str, float] = {}
        self._matches: Counter[str] = Counter()
        self.add(fixtures)

    def add(self, fixtures: Iterable[Fixture]) -> None:
        for fixture in fixtures:
            for measure, count in fixture.counts.items():
                self._sums[measure] = self._sums.get(measure, 0) + count.home + count.away
                self._matches[measure] += 1

    def get(self, measure: str) -> float | None:
        return self._sums[measure] / self._matches[measure] if measure in self._sums else None
