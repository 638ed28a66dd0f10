"""From the goals that each side may yet score, to the chances of each result."""

from collections.abc import Iterable, Sequence
from itertools import accumulate
from math import exp, sqrt
from operator import mul

from msgspec import Struct

from touchline.domain.match.interface.evaluation import Chances
from touchline.domain.match.model.sides import HOME, Pair, Side

Spread = Sequence[float]
"""The chances of no goals, one goal, two goals and so on."""

DRAWN = Chances.certain(None)

_MOST_GOALS = 200
"""A pack could make nearly every play a goal. This bounds the work of forecasting it."""


class Outlook(Struct, frozen=True):
    """The chances as the score `stands`, and if each side had one more goal."""

    stands: Chances
    after_goal: Pair[Chances]

    def swing(self, side: Side) -> float:
        """What a goal would add to the score of the side that got it."""
        return self.after_goal[side].score(side) - self.stands.score(side)

    def with_threat(self, side: Side, scores: float, concedes: float = 0) -> Chances:
        """The chances when the side is that much more likely than usual to score, and to concede."""
        now, up, down = self.stands, self.after_goal[side], self.after_goal[side.opponent]
        neither = 1 - scores - concedes
        home = max(0.0, neither * now.home + scores * up.home + concedes * down.home)
        draw = max(0.0, neither * now.draw + scores * up.draw + concedes * down.draw)
        away = max(0.0, neither * now.away + scores * up.away + concedes * down.away)
        total = home + draw + away
        return Chances(home / total, draw / total, away / total)


def outlook(score: Pair[int], to_come: Pair[Spread], if_level: Chances) -> Outlook:
    """`if_level` are the chances once the goals to come have left the sides level."""
    home, away, lead = to_come.home, to_come.away, score.home - score.away
    one_behind, level, one_ahead = (_margin(home, away, margin - lead) for margin in (-1, 0, 1))
    at_least = [*accumulate(reversed(home))][::-1]
    far_ahead = _margin(at_least, away, 2 - lead) + sum(away[: max(0, lead - 2)])

    def chances(won: float, tied: float) -> Chances:
        lost = max(0.0, 1 - won - tied)
        return Chances(won + tied * if_level.home, tied * if_level.draw, lost + tied * if_level.away)

    ahead = far_ahead + one_ahead
    return Outlook(
        chances(ahead, level), Pair(chances(ahead + level, one_behind), chances(far_ahead, one_ahead))
    )


def _margin(home: Spread, away: Spread, goals: int) -> float:
    """The chance that the home side gets that many more goals than the away side."""
    pairs: Iterable[float] = map(mul, home[max(0, goals) :], away[max(0, -goals) :])
    return sum(pairs)


def poisson(mean: float) -> Spread:
    """Goals that come at a steady rate."""
    mean = min(mean, _MOST_GOALS)
    spread = [chance := exp(-mean)]
    for goals in range(1, int(mean + 4 * sqrt(mean)) + 4):
        spread.append(chance := chance * mean / goals)
    spread[-1] += 1 - sum(spread)
    return spread


def binomial(attempts: int, mean: float) -> Spread:
    """Goals from a number of attempts that are all alike."""
    if mean <= 0 or not attempts:
        return [1.0]
    scores = min(mean / attempts, 0.999)
    odds, spread = scores / (1 - scores), [chance := (1 - scores) ** attempts]
    for goals in range(attempts):
        spread.append(chance := chance * odds * (attempts - goals) / (goals + 1))
    return spread


def for_home(side: Side, gain: float) -> float:
    """A side's gain in score, as the home side's."""
    return gain if side is HOME else -gain
