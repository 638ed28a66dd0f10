"""Each manager's score against Galeano, and how long the expert takes over a decision.

python -m tests.benchmarks.five_a_side_managers [MATCHES]
"""

import sys
import time
from collections import defaultdict
from dataclasses import replace
from statistics import quantiles

from tests.benchmarks.five_a_side import DECK, totals_against
from touchline.domain.five_a_side.ruleset import FIVE_A_SIDE
from touchline.domain.match.interface.managers import AiManager
from touchline.domain.match.model.sides import HOME


class Timed(AiManager):
    """Counts processor time, which leaves out waiting for a core on a busy machine."""

    def __init__(self, manager):
        self.name, self.manager, self.milliseconds = manager.name, manager, defaultdict(list)

    def answer(self, question, dice):
        started = time.process_time()
        command = self.manager.answer(question, dice)
        self.milliseconds[question.kind].append(1000 * (time.process_time() - started))
        return command


def p99(times):
    return quantiles(times, n=100)[-1]


def main(matches=5000):
    managers = dict(FIVE_A_SIDE.managers(DECK))
    expert = managers["expert"] = Timed(managers["expert"])
    rules = replace(FIVE_A_SIDE, managers=lambda deck: managers)
    scores = {}
    for ai in (ai for ai in managers if ai != "galeano"):
        totals = totals_against(ai, "galeano", matches, ai, rules)
        scores[ai], (low, high) = totals.score(HOME), totals.score_interval(HOME)
        print(f"{ai:8} against Galeano {scores[ai]:6.1%}  (95%: {low:.1%} to {high:.1%})", flush=True)
    every = [each for times in expert.milliseconds.values() for each in times]
    for kind, times in (*expert.milliseconds.items(), ("any decision", every)):
        print(f"expert, {kind:14} {len(times):7} decisions  p99 {p99(times):5.2f} ms")
    met = scores["expert"] >= 0.70 and p99(every) < 20
    print(f"targets of 70% and 20 ms: {'ok' if met else 'MISSED'}")
    return int(not met)


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
