"""What a season's results say of each club: how much of each measure it makes, and how much it allows."""

from collections.abc import Mapping, Sequence
from statistics import StatisticsError, fmean, linear_regression

from msgspec import Struct
from msgspec.structs import replace

from touchline.domain.match.interface.statistics import GOALS
from touchline.domain.match.model.sides import SIDES, Pair, Side, each_side
from touchline.domain.season.fixtures import MEASURES, Fixture, clubs_in, league_table

AVERAGE_MATCHES = 2
"""Every club is credited with this many average matches, so that a few results are not taken too far."""
CREDIT_FOR_POINTS = 0.5
"""The share of the points that a club's goal difference does not explain which counts as ability."""
_SWEEPS = 30


class Rates(Struct, frozen=True):
    """A Poisson model of one measure: a side's mean, times what it makes, times what its opponent allows."""

    mean: Pair[float]
    makes: dict[str, float]
    allows: dict[str, float]

    def expected(self, clubs: Pair[str], side: Side) -> float:
        return self.mean[side] * self.makes[clubs[side]] * self.allows[clubs[side.opponent]]


class Form(Struct, frozen=True):
    """The rates of each measure that the season records."""

    clubs: Sequence[str]
    rates: Mapping[str, Rates]

    def expected(self, clubs: Pair[str]) -> Fixture:
        """The average match between these clubs."""
        counts = {
            measure: Pair(*(rates.expected(clubs, side) for side in SIDES))
            for measure, rates in self.rates.items()
        }
        return Fixture(clubs, counts)


def form_of(fixtures: Sequence[Fixture]) -> Form:
    clubs, rates = clubs_in(fixtures), {}
    played = [fixture for fixture in fixtures if fixture.played]
    for measure in MEASURES:
        if known := [(f.clubs, f.counts[measure]) for f in played if measure in f.counts]:
            rates[measure] = _fitted(clubs, known, _goals_for_points(played) if measure == GOALS else {})
    return Form(clubs, rates)


def _fitted(
    clubs: Sequence[str], known: Sequence[tuple[Pair[str], Pair[float]]], credit: Mapping[str, float]
) -> Rates:
    """Each sweep scales the clubs' factors towards their own totals, and then the means to the league's."""
    real = each_side(lambda side: fmean(count[side] for _, count in known))
    rates = Rates(real, dict.fromkeys(clubs, 1.0), dict.fromkeys(clubs, 1.0))
    prior = AVERAGE_MATCHES * (real.home + real.away) / 2
    for _ in range(_SWEEPS if prior else 0):
        for factors, sign in ((rates.makes, 1), (rates.allows, -1)):
            seen = {club: sign * credit.get(club, 0) / 2 for club in clubs}
            due = dict.fromkeys(clubs, 0.0)
            for pair, count in known:
                for side in SIDES:
                    club = pair[side if sign > 0 else side.opponent]
                    seen[club] += count[side]
                    due[club] += rates.expected(pair, side) / factors[club]
            factors |= {club: (max(seen[club], 0) + prior) / (due[club] + prior) for club in clubs}
        unit = replace(rates, mean=Pair(1.0, 1.0))
        means = (real[side] / fmean(unit.expected(pair, side) for pair, _ in known) for side in SIDES)
        rates = replace(rates, mean=Pair(*means))
    return rates


def _goals_for_points(played: Sequence[Fixture]) -> dict[str, float]:
    """The goal difference to credit to clubs that won more, or less, than their goals were worth."""
    table = league_table(played)
    differences = [(line.scored - line.conceded) / line.played for line in table]
    try:
        slope, intercept = linear_regression(differences, [line.points / line.played for line in table])
    except StatisticsError:
        return {}
    return {
        line.club: CREDIT_FOR_POINTS * (line.points - line.played * (intercept + slope * difference)) / slope
        for line, difference in zip(table, differences, strict=True)
        if slope > 0
    }
