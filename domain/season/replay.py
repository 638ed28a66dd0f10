"""A season played many times, and what becomes of each club."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import groupby, islice
from statistics import StatisticsError, correlation, fmean, pstdev

from msgspec import Struct

from touchline.domain.eleven_a_side.pack.content import ElevenASidePack
from touchline.domain.season.fixtures import Averages, Fixture, Standing, league_table
from touchline.domain.season.matchday import Player, play_all


class Prospects(Struct, frozen=True):
    """A club's points over the replays, and the share of them in which it won the league or went down."""

    mean_points: float
    spread: float
    title: float
    relegation: float


class Replays:
    def __init__(self) -> None:
        self.count = 0
        self.averages = Averages()
        self._points: defaultdict[str, list[int]] = defaultdict(list)
        self._places: defaultdict[str, Counter[range]] = defaultdict(Counter)

    def add(self, results: Sequence[Fixture]) -> None:
        self.count += 1
        self.averages.add(results)
        above = 0
        for _, group in groupby(league_table(results), key=lambda line: line.merit):
            level = list(group)
            for line in level:
                self._points[line.club].append(line.points)
                self._places[line.club][range(above, above + len(level))] += 1
            above += len(level)

    def prospects(self, club: str, relegated: int) -> Prospects:
        points, clubs = self._points[club], len(self._points)
        title, relegation = self._share(club, range(1)), self._share(club, range(clubs - relegated, clubs))
        return Prospects(fmean(points), pstdev(points), title, relegation)

    def agreement(self, real: Sequence[Standing]) -> tuple[float | None, float]:
        """Mean against real points: their correlation, if both vary, and the root mean square error."""
        points, means = [line.points for line in real], [fmean(self._points[line.club]) for line in real]
        error = fmean((a - b) ** 2 for a, b in zip(points, means, strict=True)) ** 0.5
        try:
            return correlation(points, means), error
        except StatisticsError:
            return None, error

    def _share(self, club: str, wanted: range) -> float:
        """Clubs that finish exactly level share their places."""
        finishes = self._places[club].items()
        return (
            sum(times * fmean(place in wanted for place in places) for places, times in finishes) / self.count
        )


def replay(
    pack: ElevenASidePack, fixtures: Sequence[Fixture], times: int, seed: str, player: Player
) -> Replays:
    """Every fixture is played afresh, whether or not it has a real result."""
    results = play_all(pack, [fixture.clubs for fixture in fixtures] * times, f"{seed}/replay", player)
    replays = Replays()
    while season := list(islice(results, len(fixtures))):
        replays.add(season)
    return replays
