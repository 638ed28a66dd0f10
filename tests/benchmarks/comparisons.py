"""What `compare` saves beside `simulate`, and how often it errs.

python -m tests.benchmarks.comparisons [PAIRS]

Each game's managers play that many real pairs. Runs of `compare` are then drawn from those samples, with
replacement, so that their true difference is known. With each sample's sign drawn at random, it is nothing.
"""

import random
import statistics
import sys
import time

from touchline.api.cli.bots.compare import Contest
from touchline.api.cli.bots.simulation import simulation_of
from touchline.domain.simulation.comparison import Comparison

MANAGERS = {"five-a-side": ("galeano", "mourne"), "eleven-a-side": ("expert", "coach")}
RUNS, MOST = 200, 5_000


def after(draw, most, *, stopping=True):
    comparison = Comparison()
    while comparison.samples < most and not (stopping and comparison.is_settled):
        comparison.add(draw())
    return comparison


def measure(ruleset, a, b, pairs):
    simulation, started = simulation_of(ruleset, a, b, None, {}, "benchmark"), time.process_time()
    samples = [Contest(simulation, b, None).sample(number) for number in range(pairs)]
    each, started = (time.process_time() - started) / (2 * pairs), time.process_time()
    totals = simulation.play(range(pairs))
    plain = (time.process_time() - started) / pairs
    truth, order = statistics.fmean(samples), iter(samples)

    wrong = sum(
        after(lambda: random.choice(samples) * random.choice((1, -1)), MOST).verdict != "undecided"
        for _ in range(RUNS)
    )
    held = sum(
        low <= truth <= high
        for low, high in (after(lambda: random.choice(samples), MOST).interval for _ in range(RUNS))
    )
    low, high = totals.score_interval("home")  # the difference is twice the score, less one
    matches = pairs * ((high - low) / after(order.__next__, pairs, stopping=False).margin) ** 2
    print(f"{ruleset}: {a} less {b} is {truth:+.3f} over {2 * pairs:,} matches")
    print(f"  a verdict between equals in {wrong} of {RUNS} runs; the truth in the interval in {held}")
    share = 2 * pairs / matches
    print(
        f"  for the same width, {share:.2f} of simulate's matches and {share * each / plain:.2f} of its CPU"
    )


if __name__ == "__main__":
    random.seed(0)
    for ruleset, managers in MANAGERS.items():
        measure(ruleset, *managers, int(sys.argv[1]) if sys.argv[1:] else 1_000)
