"""What the ball is worth at each spot, and how often it is there, when a typical team plays itself.

The spots and their branches make a Markov chain, in which each manager takes his best option. It is solved
once for a pack, so a custom pack needs no training.
"""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from operator import mul
from typing import NamedTuple, TypeVar

from touchline.domain.eleven_a_side.evaluation.moves import (
    FREE_KICK,
    GOAL,
    IN_FLIGHT,
    Branches,
    Moves,
    Setting,
    Spot,
)
from touchline.domain.eleven_a_side.model import steps
from touchline.domain.eleven_a_side.pack.charts import ChartName
from touchline.domain.eleven_a_side.pack.pitch import ZONES

T = TypeVar("T")

Goals = complex
"""Expected goals for us (`real`) and against us (`imag`). Python sums such pairs as quickly as floats."""

_MOST_SWEEPS = 60
_CLOSE_ENOUGH = 1e-4
_FEWEST_GOALS = 1e-7
"""A second. A pack may have a team that never scores, and other teams are measured against this one."""

_LAST_STEP_FIRST: tuple[type[steps.Step], ...] = (
    steps.BallInNet,
    steps.ShotDue,
    steps.TrapOffer,
    steps.ChartDue,
    steps.DirectFreeKick,
    steps.FreeKick,
    steps.XReading,
    steps.PowerContest,
    steps.OnTheBall,
    steps.BallInFlight,
    steps.KickOff,
)


def for_the_other_side(goals: Goals) -> Goals:
    return complex(goals.imag, goals.real)


def net(goals: Goals) -> float:
    return goals.real - goals.imag


class BallWorth:
    rate: float
    """The goals that each side scores in a second."""

    visits: dict[Spot, float]
    """How many times in a second each side has the ball at each spot."""

    at: Callable[[Spot], Goals]
    """How many more goals follow from a spot than from a moment taken at random."""

    def __init__(self, moves: Moves) -> None:
        self.moves = moves
        options = _explored(moves)
        spots = sorted(options, key=_nearest_to_goal)
        places = {spot: place for place, spot in enumerate(spots)}
        chain = [[_Exits.of(branches, places) for branches in options[spot]] for spot in spots]
        margins, chosen = _best_play(spots, chain)
        visits = _visits(chosen)
        totals = _totals(chosen, visits, places[GOAL])
        self.rate = max(visits[places[GOAL]] / 2, _FEWEST_GOALS)
        self.visits = {spot: often / 2 for spot, often in zip(spots, visits, strict=True) if often}
        self._solved = {
            spot: complex(total + margin, total - margin) / 2
            for spot, total, margin in zip(spots, totals, margins, strict=True)
        }
        self.at = lru_cache(2**15)(self._at)

    def looking_ahead(self, spot: Spot, setting: Setting) -> Goals:
        """A spot's worth if its next step has this setting, and all is as usual after that."""
        return _chosen(spot, map(self.of, self.moves.options(spot, setting)), net)

    def of(self, branches: Branches) -> Goals:
        at, usual = self.at, complex(self.rate, self.rate)
        return sum([chance * (at(spot) - seconds * usual) for chance, seconds, spot in branches], 0j)

    def _at(self, spot: Spot) -> Goals:
        if not spot.ours:
            return for_the_other_side(self.at(spot._replace(ours=True)))
        return self._solved[spot] if spot in self._solved else self.looking_ahead(spot, self.moves.usual)


class _Exits(NamedTuple):
    """Branches, by the places of their spots in a list. A `signed` chance is negative for a lost ball."""

    places: list[int]
    chances: list[float]
    signed: list[float]
    seconds: float

    @staticmethod
    def of(branches: Branches, places: dict[Spot, int]) -> "_Exits":
        return _Exits(
            [places[_ours(spot)] for _, _, spot in branches],
            [chance for chance, _, _ in branches],
            [chance if spot.ours else -chance for chance, _, spot in branches],
            sum([chance * seconds for chance, seconds, _ in branches]),
        )


def _ours(spot: Spot) -> Spot:
    return spot if spot.ours else Spot(spot.step, spot.zone, spot.player, spot.wing)


def _chosen(spot: Spot, options: Iterable[T], margin: Callable[[T], float]) -> T:
    """Only the offside trap is the other side's choice."""
    return min(options, key=margin) if type(spot.step) is steps.TrapOffer else max(options, key=margin)


def _nearest_to_goal(spot: Spot) -> tuple[int, int]:
    """Sweeping in this order, most spots come after those that they lead to, so few sweeps are needed."""
    return -spot.zone, _LAST_STEP_FIRST.index(type(spot.step))


def _explored(moves: Moves) -> dict[Spot, list[Branches]]:
    """Every chart in every zone, and all that they lead to. So no loop is left for `at` to fall into."""
    starts = (IN_FLIGHT, FREE_KICK, *map(steps.ChartDue, ChartName))
    waiting, options = [GOAL, *(Spot(step, zone) for step in starts for zone in ZONES)], {}
    while waiting:
        if (spot := _ours(waiting.pop())) not in options:
            options[spot] = moves.options(spot, moves.usual)
            waiting += [branch.spot for branches in options[spot] for branch in branches]
    return options


def _settle(values: list[float], update: Callable[[int], float]) -> None:
    """Updates each value in turn, until none moves."""
    for _ in range(_MOST_SWEEPS):
        before = values.copy()
        for place in range(len(values)):
            values[place] = update(place)
        if max(abs(old - new) for old, new in zip(before, values, strict=True)) < _CLOSE_ENOUGH:
            return


def _mean(chances: Sequence[float], places: Sequence[int], values: Sequence[float]) -> float:
    terms: Iterable[float] = map(mul, chances, map(values.__getitem__, places))
    return sum(terms)


def _best_play(spots: Sequence[Spot], chain: Sequence[list[_Exits]]) -> tuple[list[float], list[_Exits]]:
    """Each spot's worth in goals for less goals against, and the option that gives it."""
    margins, chosen, goal = [0.0] * len(spots), [options[0] for options in chain], spots.index(GOAL)

    def margin(exits: _Exits) -> float:
        return _mean(exits.signed, exits.places, margins)

    def update(place: int) -> float:
        if len(chain[place]) > 1:
            chosen[place] = _chosen(spots[place], chain[place], margin)
        return margin(chosen[place]) + (place == goal)

    _settle(margins, update)
    return margins, chosen


def _visits(chain: Sequence[_Exits]) -> list[float]:
    """How many times in a second either side comes to each spot, found by passing the ball round."""
    waiting, passed = [0.0] * (len(chain) - 1) + [1.0], [0.0] * len(chain)
    for _ in range(_MOST_SWEEPS):
        before = passed.copy()
        for place in reversed(range(len(chain))):
            passed[place], waiting[place] = waiting[place], 0.0
            if share := passed[place]:
                for onward, chance in zip(chain[place].places, chain[place].chances, strict=True):
                    waiting[onward] += share * chance
        if max(abs(old - new) for old, new in zip(before, passed, strict=True)) < _CLOSE_ENOUGH / 10:
            break
    seconds = sum(share * exits.seconds for share, exits in zip(passed, chain, strict=True))
    return [share / seconds if seconds else 0.0 for share in passed]


def _totals(chain: Sequence[_Exits], visits: Sequence[float], goal: int) -> list[float]:
    """Each spot's worth in goals at both ends, beyond those that its seconds would bring anyway."""
    totals = [0.0] * len(chain)

    def update(place: int) -> float:
        exits = chain[place]
        return _mean(exits.chances, exits.places, totals) + (place == goal) - visits[goal] * exits.seconds

    _settle(totals, update)
    at_random = sum(
        often * exits.seconds * total for often, exits, total in zip(visits, chain, totals, strict=True)
    )
    return [total - at_random for total in totals]
