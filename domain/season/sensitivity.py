"""How the engine answers to each trait, as a probe measures it, and so which traits a club needs."""

from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from itertools import product
from statistics import StatisticsError, fmean, linear_regression

from msgspec import Struct

from touchline.domain.season.fixtures import Fixture
from touchline.domain.season.gauges import Gauges, read_gauges
from touchline.domain.season.squads import Trait, Traits

_STEP = {Trait.CONTROL: 12, Trait.AIM: 8, Trait.FINISHING: 8, Trait.DEFENDING: 6, Trait.AGGRESSION: 5}
_REACH = 5
"""A trait goes at most this many steps from the model's, which keeps every number on its card's scale."""
_STYLES = (Trait.CONTROL, Trait.AIM)
"""Set once and then left. A coach shoots more when shots pay better, so chasing a club's shots as well as
its goals would pull the traits against each other."""
_STYLE_SHARE = 0.5
"""How much of a club's lead over the league, in a style's gauge, is put down to that trait."""
_FITTED = (Trait.FINISHING, Trait.DEFENDING, Trait.AGGRESSION)
_OWN_SHARE = 0.3
"""How much is believed of a shortfall that other clubs with like traits do not share."""
_SWEEPS = 20

PROBES: Mapping[str, Traits] = {
    f"Probe {number}": {trait: sign * _STEP[trait] for trait, sign in zip(Trait, signs, strict=True)}
    for number, signs in enumerate(product((-1, 1), repeat=len(Trait)))
}
"""A club for every way of being a step up or down in each trait, so that their effects come apart."""


class Sensitivity(Struct, frozen=True):
    """For one face of each trait, how far the club's `own` gauges move, and its `opposing` clubs'."""

    own: Mapping[Trait, Gauges]
    opposing: Mapping[Trait, Gauges]

    @classmethod
    def measured(cls, probe: Sequence[Fixture], known: Collection[str]) -> "Sensitivity":
        def slopes(trait: Trait, opponents: bool) -> Gauges:
            up = {club for club, traits in PROBES.items() if traits[trait] > 0}
            high, low = (read_gauges(probe, c, known, opponents=opponents) for c in (up, PROBES.keys() - up))
            return {gauge: (high[gauge] - low[gauge]) / (2 * _STEP[trait]) for gauge in high}

        return cls({t: slopes(t, False) for t in Trait}, {t: slopes(t, True) for t in Trait})

    def first_guess(self, shortfalls: Mapping[str, Gauges]) -> dict[str, Traits]:
        """Traits for clubs whose gauges should be this far above the model's."""
        moves = {club: dict.fromkeys(Trait, 0.0) for club in shortfalls}
        for trait in filter(self._works, _STYLES):
            league = fmean(gauges[trait] for gauges in shortfalls.values())
            for club, gauges in shortfalls.items():
                wanted = _STYLE_SHARE * (gauges[trait] - league) / self.own[trait][trait]
                moves[club][trait] = _within(wanted, 2 * _STEP[trait])
        return self._settled({club: dict.fromkeys(Trait, 0.0) for club in moves}, moves, shortfalls)

    def corrected(self, clubs: Mapping[str, Traits], shortfalls: Mapping[str, Gauges]) -> dict[str, Traits]:
        """The traits at which each club's gauges should have risen by its shortfalls in a trial."""
        believed = {club: dict(gauges) for club, gauges in shortfalls.items()}
        for trait in filter(self._works, _FITTED):
            for club, luck in _unexplained(clubs, {c: shortfalls[c][trait] for c in clubs}).items():
                believed[club][trait] -= (1 - _OWN_SHARE) * luck
        return self._settled(clubs, {club: dict.fromkeys(Trait, 0.0) for club in clubs}, believed)

    def _settled(
        self, clubs: Mapping[str, Traits], moves: Mapping[str, Gauges], shortfalls: Mapping[str, Gauges]
    ) -> dict[str, Traits]:
        """A trait moves other gauges beside its own, so they are settled in turn, again and again."""
        for _, trait in product(range(_SWEEPS), filter(self._works, _FITTED)):
            league = sum(self.opposing[t][trait] * fmean(m[t] for m in moves.values()) for t in Trait)
            left = {
                club: shortfalls[club][trait] - league - self._risen(trait, moves[club]) for club in clubs
            }
            # Finishing alone sets how many goals the league has: defences are good or bad only by comparison.
            centre = fmean(left.values()) if trait is Trait.DEFENDING else 0
            for club, traits in clubs.items():
                wanted = traits[trait] + moves[club][trait] + (left[club] - centre) / self.own[trait][trait]
                moves[club][trait] = _within(wanted, _REACH * _STEP[trait]) - traits[trait]
        return {club: {trait: clubs[club][trait] + moves[club][trait] for trait in Trait} for club in clubs}

    def _works(self, trait: Trait) -> bool:
        return self.own[trait].get(trait, 0) > 0

    def _risen(self, gauge: Trait, moves: Traits) -> float:
        return sum(self.own[trait][gauge] * move for trait, move in moves.items())


def _unexplained(clubs: Mapping[str, Traits], figures: Mapping[str, float]) -> dict[str, float]:
    """What a regression on the traits leaves. Clubs differ in nothing else, so it is mostly luck."""
    left = dict(figures)
    for _, trait in product(range(_SWEEPS), Trait):
        with suppress(StatisticsError):  # All the clubs are alike in this trait.
            slope, intercept = linear_regression([clubs[club][trait] for club in left], list(left.values()))
            left = {club: figure - intercept - slope * clubs[club][trait] for club, figure in left.items()}
    return left


def _within(value: float, reach: float) -> float:
    return max(-reach, min(reach, value))
