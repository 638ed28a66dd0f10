"""The expert's score against the coach with equal teams, and how much each kind of his decisions gives.

    python -m tests.benchmarks.eleven_a_side_expert [MATCHES] [MATCHES_FOR_EACH_KIND]

Sides are swapped from match to match. A fair score is one with its luck taken out.
"""

import sys
from collections import Counter, defaultdict
from dataclasses import replace
from math import sqrt
from statistics import fmean, stdev

from tests.benchmarks.reviews import ELEVEN, equal_teams, outcome, played, usual
from touchline.domain.eleven_a_side.model.commands import ANSWERS
from touchline.domain.match.interface.managers import AiManager
from touchline.domain.match.model.commands import ORDERS
from touchline.domain.match.model.sides import AWAY, HOME
from touchline.domain.review.chances import luck_in

PACK = usual(ELEVEN)
MANAGERS = ELEVEN.managers(PACK.content)
EVERYTHING = (*ANSWERS, ORDERS)


class PartExpert(AiManager):
    """The expert for some kinds of decision, and the coach for the rest. It counts the expert's choices."""

    name = "Part expert"

    def __init__(self, kinds):
        self.kinds, self.offered, self.taken = kinds, Counter(), defaultdict(int)

    def answer(self, question, dice):
        command = MANAGERS["expert" if question.kind in self.kinds else "coach"].answer(question, dice)
        self.offered.update({option_of(action) for action in question.actions})
        self.taken[option_of(command)] += 1
        return command

    def order(self, side, view, dice):
        if order := MANAGERS["expert" if ORDERS in self.kinds else "coach"].order(side, view, dice):
            self.taken[option_of(order)] += 1
        return order


def option_of(command):
    detail = (
        getattr(command, field)
        for field in ("option", "formation", "trap", "chart")
        if hasattr(command, field)
    )
    return f"{command.type_name()} {next(detail, '')}".strip()


def against_the_coach(kinds, matches):
    manager, raw, fair = PartExpert(kinds), [], []
    rules = replace(ELEVEN, managers=lambda pack: {**MANAGERS, "part": manager})
    for side, ais in ((HOME, ("part", "coach")), (AWAY, ("coach", "part"))):
        for play in played(rules, PACK, ais, matches // 2, f"expert/{side}", equal_teams(ELEVEN)):
            luck = luck_in(rules, PACK, play.events)
            raw.append(outcome(play).score(side))
            fair.append(raw[-1] - (luck if side is HOME else -luck))
    return manager, raw, fair


def with_error(scores):
    return f"{fmean(scores):.1%} ± {stdev(scores) / sqrt(len(scores)):.1%}"


def main(matches=5000, for_each_kind=1000):
    manager, raw, fair = against_the_coach(EVERYTHING, matches)
    print(f"everything: {with_error(raw)}, fair {with_error(fair)}", flush=True)
    for option in sorted({*manager.offered, *manager.taken}):
        offers = f" of {manager.offered[option]}" if option in manager.offered else ""
        print(f"  {option}: {manager.taken[option]}{offers}")
    for kind in ("team_sheet", "play", "challenge", "offside_trap", "free_kick", ORDERS) * bool(
        for_each_kind
    ):
        print(f"only {kind}: fair {with_error(against_the_coach([kind], for_each_kind)[2])}", flush=True)
    return int(fmean(raw) < 0.55)


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
