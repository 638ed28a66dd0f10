"""Many headless matches, and what they add up to."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from itertools import permutations
from math import sqrt
from typing import cast

from msgspec import Struct, field

from touchline.domain.match.interface.ruleset import Rules
from touchline.domain.match.model.events import Event, MatchFinished
from touchline.domain.match.model.packs import Pack
from touchline.domain.match.model.sides import Pair, Side

_Z_95 = 1.96


class Totals(Struct):
    """Wins by side, with None for draws, and the sum of each measure by side."""

    wins: Counter[Side | None] = field(default_factory=Counter)
    sums: dict[tuple[str, Side], float] = field(default_factory=dict)

    @property
    def matches(self) -> int:
        return self.wins.total()

    def add(self, other: "Totals") -> None:
        self.wins.update(other.wins)
        for key, amount in other.sums.items():
            self.sums[key] = self.sums.get(key, 0) + amount

    def share(self, winner: Side | None) -> float:
        return self.wins[winner] / self.matches

    def score(self, side: Side) -> float:
        """The side's mean score, at 1 for a win and a half for a draw."""
        return self.share(side) + self.share(None) / 2

    def score_interval(self, side: Side) -> tuple[float, float]:
        """A 95% confidence interval for the score.

        Two wins and two defeats are added first (Agresti and Coull), or a short unbeaten run would
        look like certainty.
        """
        matches, wins, draws = self.matches + 4, self.wins[side] + 2, self.wins[None]
        mean = (wins + draws / 2) / matches
        variance = (wins + draws / 4) / matches - mean**2
        margin = _Z_95 * sqrt(variance / matches)
        return max(mean - margin, 0.0), min(mean + margin, 1.0)

    def per_match(self, measure: str, side: Side) -> float:
        return self.sums.get((measure, side), 0) / self.matches


def fixtures(rules: Rules, pack: Pack) -> list[Pair[str | None]]:
    """A double round robin of the pack's teams, or one teamless fixture if it has fewer than two."""
    return [Pair(*teams) for teams in permutations(rules.teams(pack.content), 2)] or [Pair(None, None)]


def sum_up(
    rules: Rules,
    pack: Pack,
    play: Callable[[Pair[str | None], str], Sequence[Event]],
    seed: str,
    numbers: Iterable[int],
) -> Totals:
    """Plays the matches with these numbers. Each has its own seed, so any split of the work agrees."""
    totals, schedule = Totals(), fixtures(rules, pack)
    for number in numbers:
        events = play(schedule[number % len(schedule)], f"{seed}/{number}")
        totals.wins[cast(MatchFinished, events[-1]).winner] += 1
        for measure, side, _, amount in rules.tally(events):
            totals.sums[measure, side] = totals.sums.get((measure, side), 0) + amount
    return totals
