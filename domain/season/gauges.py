"""Each trait has a gauge: a figure that rises with it, and that real and trial matches both give."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from itertools import product
from math import log

from touchline.domain.eleven_a_side.reporting.tally import CORNERS, SHOTS_ON_TARGET
from touchline.domain.football.tally import FOULS, SHOTS, YELLOW_CARDS
from touchline.domain.match.interface.statistics import EXPECTED_GOALS, GOALS
from touchline.domain.match.model.sides import SIDES
from touchline.domain.season.fixtures import Fixture
from touchline.domain.season.squads import Trait

Gauges = dict[Trait, float]

_FOULS_IN_A_YELLOW = 2
_SHOTS_IN_GOALS = 0.5
"""Where only goals are known, the share of a club's lead in them that is put down to having more shots."""
_NEARLY_NONE = 0.05
"""Added to each count of a match, because nothing has no logarithm."""


def read_gauges(
    fixtures: Iterable[Fixture], clubs: Collection[str], known: Collection[str], *, opponents: bool = False
) -> Gauges:
    """Logarithms, for these clubs together or else for their `opponents`.

    A trait of which the `known` measures say nothing has no gauge.
    """
    matches = 0
    made: defaultdict[str, float] = defaultdict(float)
    allowed: defaultdict[str, float] = defaultdict(float)
    for fixture, side in product(fixtures, SIDES):
        if fixture.clubs[side.opponent if opponents else side] in clubs:
            matches += 1
            for measure, count in fixture.counts.items():
                made[measure] += count[side]
                allowed[measure] += count[side.opponent]

    def level(count: float) -> float:
        return log(count / matches + _NEARLY_NONE)

    # A trial's expected goals have the mean of its goals, and much less of their luck.
    goals = EXPECTED_GOALS if EXPECTED_GOALS in made else GOALS
    gauges = {Trait.FINISHING: level(made[goals]), Trait.DEFENDING: -level(allowed[goals])}
    if pressure := [measure for measure in (SHOTS, CORNERS) if measure in known]:
        ours, theirs = (sum(counts[measure] for measure in pressure) for counts in (made, allowed))
        gauges[Trait.CONTROL] = level(ours) - level(theirs)
    elif EXPECTED_GOALS in made:
        gauges[Trait.CONTROL] = level(made[SHOTS]) - level(allowed[SHOTS])
    else:
        gauges[Trait.CONTROL] = _SHOTS_IN_GOALS * (level(made[GOALS]) - level(allowed[GOALS]))
    if SHOTS in known and SHOTS_ON_TARGET in known:
        gauges[Trait.AIM] = level(made[SHOTS_ON_TARGET]) - level(made[SHOTS])
    if FOULS in known:
        cards = made[YELLOW_CARDS] if YELLOW_CARDS in known else 0
        gauges[Trait.AGGRESSION] = level(made[FOULS] + _FOULS_IN_A_YELLOW * cards)
    return gauges
