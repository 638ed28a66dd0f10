"""`touchline compare`: which of two managers is better."""

import os
import sys
from contextlib import redirect_stdout
from typing import cast

import click
from msgspec import Struct
from msgspec.structs import replace

from touchline.api.cli.bots.simulation import Simulation, simulation_of
from touchline.api.cli.jobs import in_parallel
from touchline.api.cli.options.match import game_options, printable_text
from touchline.api.cli.terminal import as_json, printable, stages
from touchline.domain.games import CURRENT, rules_for
from touchline.domain.match.interface.evaluation import Chances
from touchline.domain.match.model.events import MatchFinished
from touchline.domain.match.model.sides import HOME, Pair
from touchline.domain.match.model.terms import Options
from touchline.domain.review.chances import luck_in
from touchline.domain.simulation.comparison import Comparison, Verdict
from touchline.domain.simulation.summary import fixtures


class Contest(Struct, frozen=True):
    """A against B, or each of them against a third. The simulation has A at home."""

    simulation: Simulation
    b: str
    against: str | None

    @property
    def matches_a_sample(self) -> int:
        return 4 if self.against else 2

    def sample(self, number: int) -> float:
        """A's score less B's, over matches with the same dice, in which sides and teams are swapped."""
        a = self.simulation.ais.home
        if self.against:
            return (self._lead(a, self.against, number) - self._lead(self.b, self.against, number)) / 2
        return self._lead(a, self.b, number)

    def _lead(self, one: str, other: str, number: int) -> float:
        return self._home_score(Pair(one, other), number) - self._home_score(Pair(other, one), number)

    def _home_score(self, ais: Pair[str], number: int) -> float:
        """With the luck of the dice taken out."""
        simulation = replace(self.simulation, ais=ais)
        rules, pack = rules_for(simulation.ruleset), simulation.pack
        teams = fixtures(rules, pack)
        with redirect_stdout(sys.stderr):  # what a bot prints is no part of the report
            events = simulation.match(teams[number % len(teams)], f"{simulation.seed}/{number}")
        return Chances.certain(cast(MatchFinished, events[-1]).winner).score(HOME) - luck_in(
            rules, pack, events
        )


class Finding(Struct, frozen=True):
    matches: int
    difference: float
    interval: tuple[float, float]
    verdict: Verdict


@click.command(epilog=f"RULESET is one of: {', '.join(CURRENT)}.")
@click.argument("ruleset")
@click.argument("a")
@click.argument("b")
@click.option("--against", metavar="AI|BOT", help="Have each play this manager, and not the other.")
@click.option(
    "--matches",
    metavar="MOST",
    type=click.IntRange(4, 1_000_000),
    default=10_000,
    help="Stop then at the latest.",
)
@click.option(
    "--seed", default="touchline", callback=printable_text, help="The same text gives the same matches."
)
@click.option("--pack", metavar="NAME|PATH", help="A built-in pack, or a pack's folder or JSON file.")
@game_options
@click.option("--jobs", type=click.IntRange(1, 256), help="Processes to use. By default, one for each core.")
@click.option("--json", "in_json", is_flag=True, help="Print JSON, not a sentence.")
def compare(
    ruleset: str,
    a: str,
    b: str,
    against: str | None,
    matches: int,
    seed: str,
    pack: str | None,
    options: Options,
    jobs: int | None,
    in_json: bool,
) -> None:
    """Find out which of two managers is better, and by how much.

    A and B are each an AI, or a bot as FILE.py:FUNCTION. They play on the same dice from both sides, and the
    luck is taken out of each result. It stops as soon as the answer is clear.
    """
    simulation_of(ruleset, b, against or a, pack, options, seed)  # so that a mistake in B is named at once
    contest = Contest(simulation_of(ruleset, a, against or b, pack, options, seed), b, against)
    finding = _play(contest, matches // contest.matches_a_sample, jobs or os.cpu_count() or 1)
    click.echo(as_json(finding) if in_json else printable(_in_words(finding, a, b, against)))


def _play(contest: Contest, most: int, jobs: int) -> Finding:
    comparison = Comparison()
    with in_parallel(contest.sample, range(most), jobs) as samples, stages() as progress:
        for sample in samples:
            comparison.add(sample)
            progress("A less B: {:+.1%} to {:+.1%}".format(*comparison.interval), comparison.samples, most)
            if comparison.is_settled:
                break
    matches = comparison.samples * contest.matches_a_sample
    return Finding(matches, comparison.difference, comparison.interval, comparison.verdict)


def _in_words(finding: Finding, a: str, b: str, against: str | None) -> str:
    low, high = (100 * end for end in finding.interval)
    played = f"after {finding.matches:,} matches" + (f" against {against}" if against else "")
    if finding.verdict == "undecided":
        return (
            f"Neither is clearly better {played}. {a} less {b} is between {low:+.1f} and {high:+.1f} points."
        )
    if finding.verdict == "b":
        a, b, low, high = b, a, -high, -low
    by = f"by {abs(100 * finding.difference):.1f} points (between {low:.1f} and {high:.1f})"
    return f"{a} is better than {b} {by}, {played}."
