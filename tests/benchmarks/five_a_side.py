"""The built-in deck against its targets, and the speed of headless play on one core.

python -m tests.benchmarks.five_a_side [MATCHES]
"""

import sys
import time
from collections import Counter
from itertools import chain

from msgspec.structs import replace

from tests.support.games import simulate
from touchline.domain.five_a_side.pack.scripts import TacticScript
from touchline.domain.five_a_side.ruleset import FIVE_A_SIDE
from touchline.domain.match.model.packs import Pack
from touchline.domain.match.model.sides import AWAY, HOME, SIDES, Pair
from touchline.domain.simulation.summary import Totals

PACK = FIVE_A_SIDE.packs()["standard"]
DECK = PACK.content


def totals_against(ai, rival, matches, seed, rules=FIVE_A_SIDE, pack=PACK):
    """Half at home and half away, with every result counted as if `ai` were at home."""
    home = simulate(rules, pack, Pair(ai, rival), f"{seed}/home", range(matches // 2)).wins
    away = simulate(rules, pack, Pair(rival, ai), f"{seed}/away", range(matches // 2)).wins
    return Totals(home + Counter({HOME: away[AWAY], None: away[None], AWAY: away[HOME]}))


def forced_score(tactic, matches):
    """Of a Galeano who always plays this tactic, against one who draws from them all."""
    galeano = DECK.script["galeano"]
    forced = replace(galeano, id="forced", tactic=TacticScript(best=1, among=(tactic,)))
    drawn = replace(galeano, id="drawn", tactic=TacticScript(best=len(DECK.tactics)))
    pack = Pack.of(replace(DECK, managers=(galeano, forced, drawn)))
    return totals_against("forced", "drawn", matches, tactic, pack=pack).score(HOME)


def measure(matches, tactics=tuple(DECK.tactic)):
    """Yields each measure with its value and its target range."""
    totals = simulate(FIVE_A_SIDE, PACK, Pair("galeano", "galeano"), "targets", range(matches))
    yield "goals a match", sum(totals.per_match("goals", side) for side in SIDES), 4, 6.5
    yield "draws", totals.share(None), 0.12, 0.22
    yield "fouls a match", sum(totals.per_match("fouls", side) for side in SIDES), 1, 2.5
    yield (
        "Galeano against random",
        totals_against("galeano", "random", matches, "random").score(HOME),
        0.75,
        1,
    )
    for tactic in tactics:
        yield tactic, forced_score(tactic, matches), 0.45, 0.55


def matches_a_second(matches=1000):
    started = time.process_time()
    simulate(FIVE_A_SIDE, PACK, Pair("galeano", "galeano"), "speed", range(matches))
    return matches / (time.process_time() - started)


def main(matches=20_000):
    speed, missed = ("matches a second", matches_a_second(), 250, float("inf")), False
    for name, value, low, high in chain([speed], measure(matches)):
        met = low <= value <= high
        missed |= not met
        print(f"{name:24} {value:8.3f}  target {low} to {high}  {'ok' if met else 'MISSED'}", flush=True)
    return int(missed)


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
