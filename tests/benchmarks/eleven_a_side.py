"""Eleven-a-side at length: its speed, its invariants, its managers and its teams.

`touchline calibrate` measures the statistics.

python -m tests.benchmarks.eleven_a_side [MATCHES]
"""

import sys
import time
from collections import Counter
from itertools import product

from tests.domain.eleven_a_side.audit import all_rows, audit, rows_read
from touchline.domain.eleven_a_side.ruleset import ELEVEN_A_SIDE as RULES
from touchline.domain.match.interface.statistics import EXPECTED_GOALS, GOALS
from touchline.domain.match.model.sides import SIDES, Pair
from touchline.domain.simulation.headless import ai_seat, play_out
from touchline.domain.simulation.summary import fixtures

PACK = RULES.packs()["printed"]
FIXTURES = fixtures(RULES, PACK)
TEAMS = RULES.teams(PACK.content)
COACHES = ("coach", "coach")


def league_match(number, ais=COACHES):
    teams = FIXTURES[number % len(FIXTURES)]
    return play_out(
        RULES, PACK, Pair(ai_seat(ais[0], teams.home), ai_seat(ais[1], teams.away)), f"league/{number}"
    )


def matches_a_second(matches=528):
    started = time.process_time()
    for number in range(matches):
        league_match(number)
    return matches / (time.process_time() - started)


def survey(matches):
    """Audits matches between every mix of the two managers, a round robin at a time."""
    mixes = list(product(("coach", "random"), repeat=2))
    unread, points, played, luck = all_rows(PACK.content), Counter(), Counter(), 0
    for number in range(matches):
        ais = mixes[number // len(FIXTURES) % len(mixes)]
        play = league_match(number, ais)
        audit(play)
        unread.difference_update(rows_read(PACK.content, play))
        luck += sum(
            {GOALS: 1, EXPECTED_GOALS: -1}.get(m.measure, 0) * m.amount for m in RULES.tally(play.events)
        )
        for side in SIDES if ais == COACHES else ():
            team, winner = play.match.seats[side].team, play.match.result.winner
            points[team] += 3 if winner is side else winner is None
            played[team] += 1
    for chart, row in unread:
        print(f"never read: {chart} {row.d100}")
    table = sorted(((points[team] / played[team], team) for team in played), reverse=True)
    print(", ".join(f"{team} {mean:.2f}" for mean, team in table))
    yield f"rows of {len(all_rows(PACK.content))} never read", len(unread), 0, 0
    yield "goals less expected goals", luck / matches, -5 / matches**0.5, 5 / matches**0.5
    yield "best points over worst", table[0][0] / table[-1][0], 2, float("inf")


def coach_against_random(matches):
    """Each team against itself at a neutral venue, with the coach on each side in turn."""
    score = 0
    for number in range(matches):
        team, side = TEAMS[number // 2 % len(TEAMS)], SIDES[number % 2]
        seats = Pair(ai_seat("random", team), ai_seat("random", team)).put(side, ai_seat("coach", team))
        winner = play_out(RULES, PACK, seats, f"duel/{number}", {"neutral_venue": True}).match.result.winner
        score += 0.5 if winner is None else winner is side
    return score / matches


def main(matches=10_000):
    rows = [
        ("matches a second", matches_a_second(), 50, float("inf")),
        ("coach against random", coach_against_random(matches // 4), 0.75, 1),
        *survey(matches),
    ]
    missed = [name for name, value, low, high in rows if not low <= value <= high]
    for name, value, low, high in rows:
        print(f"{name:28}{value:8.3f}  from {low:g} to {high:g}{'  MISSED' * (name in missed)}")
    return bool(missed)


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
