"""Which of two managers is better, by a test that may be looked at after every sample.

It is Robbins's normal mixture, with an estimated variance (Howard, Ramdas, McAuliffe and Sekhon, 2021). The
chance that its interval ever misses the truth is about ERROR, however long it runs and whenever it stops.
"""

import math
from typing import Literal

ERROR = 0.05
FEWEST = 20
"""Samples before any verdict, since the variance must be estimated."""
NEGLIGIBLE = 0.005
"""Once the interval is this close to its middle, more matches would show nothing that matters."""

_MIXTURE = 25
"""The interval is tightest, beside that of a fixed number of samples, at about ten times this many."""
_PRIOR_SQUARES = 0.1
"""Managers who have played alike so far may yet differ, so the variance starts above nothing."""

Verdict = Literal["a", "b", "undecided"]


class Comparison:
    """Each sample is A's score less B's, in matches that were played on the same dice."""

    def __init__(self) -> None:
        self.samples, self.difference, self._squares = 0, 0.0, _PRIOR_SQUARES

    def add(self, sample: float) -> None:
        self.samples += 1
        surprise = sample - self.difference
        self.difference += surprise / self.samples
        self._squares += surprise * (sample - self.difference)

    @property
    def margin(self) -> float:
        if (n := self.samples) < FEWEST:
            return math.inf
        spread = (n + _MIXTURE) * math.log((n + _MIXTURE) / (_MIXTURE * ERROR**2))
        return math.sqrt(self._squares / (n - 1) * spread) / n

    @property
    def interval(self) -> tuple[float, float]:
        return max(-1.0, self.difference - self.margin), min(1.0, self.difference + self.margin)

    @property
    def verdict(self) -> Verdict:
        low, high = self.interval
        return "a" if low > 0 else "b" if high < 0 else "undecided"

    @property
    def is_settled(self) -> bool:
        return self.verdict != "undecided" or self.margin < NEGLIGIBLE
