"""The built-in deck against its targets, and the speed of headless play on one core.

python -m tests.benchmarks.five_a_side [MATCHES]
"""

import sys
import time
from dataclasses import replace

from touchline.domain.five_a_side.managers.scripted import ScriptedManager
from touchline.domain.five_a_side.ruleset import FIVE_A_SIDE
from touchline.domain.match.sides import AWAY, HOME, SIDES, Pair
from touchline.domain.match.simulation import simulate

PACK = FIVE_A_SIDE.packs()["standard"]
DECK = PACK.content


class GaleanoWithTactics(ScriptedManager):
    """Galeano in all but his tactic, which he draws from those given."""

    def __init__(self, tactics):
        super().__init__(DECK, DECK.script["galeano"])
        self.tactics = tactics

    def best_tactics(self, squad):
        return self.tactics


def score_of(first, second, matches, seed):
    """The first manager's score against the second, half at home and half away. Each takes Galeano's seat."""
    total = 0
    for side in SIDES:
        by_side = {side: first, side.opponent: second}

        class BySide(ScriptedManager):
            def answer(self, question, dice, by_side=by_side):
                return by_side[question.side].answer(question, dice)

        rules = replace(FIVE_A_SIDE, managers=lambda deck: {"galeano": BySide(deck, deck.script["galeano"])})
        total += simulate(
            rules, PACK, Pair("galeano", "galeano"), f"{seed}/{side}", range(matches // 2)
        ).score(side)
    return total / 2


def measure(matches, tactics=tuple(DECK.tactic)):
    """Yields each measure with its value and its target range."""
    totals = simulate(FIVE_A_SIDE, PACK, Pair("galeano", "galeano"), "targets", range(matches))
    yield "goals a match", sum(totals.per_match("goals", side) for side in SIDES), 4, 6.5
    yield "draws", totals.share(None), 0.12, 0.22
    yield "fouls a match", sum(totals.per_match("fouls", side) for side in SIDES), 1, 2.5
    home = simulate(FIVE_A_SIDE, PACK, Pair("galeano", "random"), "home", range(matches // 2)).score(HOME)
    away = simulate(FIVE_A_SIDE, PACK, Pair("random", "galeano"), "away", range(matches // 2)).score(AWAY)
    yield "Galeano against random", (home + away) / 2, 0.75, 1
    for tactic in tactics:
        score = score_of(GaleanoWithTactics([tactic]), GaleanoWithTactics(list(DECK.tactic)), matches, tactic)
        yield tactic, score, 0.45, 0.55


def matches_a_second(matches=1000):
    started = time.process_time()
    simulate(FIVE_A_SIDE, PACK, Pair("galeano", "galeano"), "speed", range(matches))
    return matches / (time.process_time() - started)


def main(matches=20_000):
    rows = [("matches a second", matches_a_second(), 250, float("inf")), *measure(matches)]
    for name, value, low, high in rows:
        print(f"{name:24} {value:8.3f}  target {low} to {high}  {'ok' if low <= value <= high else 'MISSED'}")
    return int(any(not low <= value <= high for _, value, low, high in rows))


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
