"""`touchline simulate`: matches between AIs and bots, with no server and no store."""

import os
from typing import Any

import click
import msgspec
from msgspec import Struct
from rich.table import Column, Table

from touchline.api.cli.bots.simulation import Simulation, simulation_of
from touchline.api.cli.jobs import in_parallel
from touchline.api.cli.options.match import game_options, printable_text
from touchline.api.cli.terminal import console, printable, progress
from touchline.domain.games import CURRENT, rules_for
from touchline.domain.match.model.sides import AWAY, HOME, SIDES, Pair, each_side
from touchline.domain.match.model.terms import Options
from touchline.domain.simulation.summary import Totals

BATCH = 25
"""Matches in one task. It does not depend on `--jobs`, so sums are added in the same order."""
BOT_BATCH = 2
"""A bot may think for seconds, and a few matches should still keep every core busy."""


class Score(Struct, frozen=True):
    """A mean score, at 1 for a win and a half for a draw, with its 95% confidence interval."""

    mean: float
    low: float
    high: float


class Report(Struct, frozen=True):
    ruleset: str
    pack: str
    ais: Pair[str]
    seed: str
    options: Options
    matches: int
    results: dict[str, float]
    score: Pair[Score]
    per_match: dict[str, Pair[float]]


@click.command(epilog=f"RULESET is one of: {', '.join(CURRENT)}.")
@click.argument("ruleset")
@click.option("--home", metavar="AI|BOT", help="The home manager. By default, the game's stand-in.")
@click.option("--away", metavar="AI|BOT", help="The away manager. By default, the game's stand-in.")
@click.option("--pack", metavar="NAME|PATH", help="A built-in pack, or a pack's folder or JSON file.")
@game_options
@click.option("--matches", type=click.IntRange(1, 10_000_000), default=1000, help="How many to play.")
@click.option(
    "--seed", default="touchline", callback=printable_text, help="The same text gives the same matches."
)
@click.option("--jobs", type=click.IntRange(1, 256), help="Processes to use. By default, one for each core.")
@click.option("--json", "as_json", is_flag=True, help="Print JSON, not a table.")
def simulate(*, matches: int, jobs: int | None, as_json: bool, **terms: Any) -> None:
    """Play matches between AI managers or bots, and sum them up.

    A BOT is FILE.py:FUNCTION. Where the pack has teams, they meet in a round robin.
    """
    series = simulation_of(**terms)
    report = _report(series, _play(series, matches, jobs or os.cpu_count() or 1))
    if as_json:
        click.echo(msgspec.json.format(msgspec.json.encode(report)))
    else:
        console().print(_table(report))
        if report.ais.home != report.ais.away or series.has_bot:
            click.echo(
                "The sides were not swapped. To find out which manager is better, use `touchline compare`."
            )


def _play(series: Simulation, matches: int, jobs: int) -> Totals:
    size = BOT_BATCH if series.has_bot else BATCH
    batches = [range(first, min(first + size, matches)) for first in range(0, matches, size)]
    totals = Totals()
    with in_parallel(series.play, batches, jobs) as played, progress("Playing", matches) as advance:
        for batch in played:
            totals.add(batch)
            advance(batch.matches)
    return totals


def _report(series: Simulation, totals: Totals) -> Report:
    def per_match(measure: str) -> Pair[float]:
        return each_side(lambda side: totals.per_match(measure, side))

    return Report(
        ruleset=series.ruleset,
        pack=series.pack.id,
        ais=series.ais,
        seed=series.seed,
        options=series.options,
        matches=totals.matches,
        results={"home": totals.share(HOME), "draw": totals.share(None), "away": totals.share(AWAY)},
        score=each_side(lambda side: Score(totals.score(side), *totals.score_interval(side))),
        per_match={measure: per_match(measure) for measure in rules_for(series.ruleset).measures},
    )


def _table(report: Report) -> Table:
    sides = (Column(printable(f"{report.ais[side]} ({side})"), justify="right") for side in SIDES)
    table = Table("", *sides, title=f"{report.ruleset}, matches played: {report.matches:,}")
    table.add_row("wins", *(f"{report.results[side]:.1%}" for side in SIDES))
    table.add_row("draws", *(f"{report.results['draw']:.1%}" for _ in SIDES))
    scores = [report.score[side] for side in SIDES]
    table.add_row("win rate, with draws as half", *(f"{score.mean:.1%}" for score in scores))
    table.add_row("95% interval", *(f"{score.low:.1%} to {score.high:.1%}" for score in scores))
    table.add_section()
    for measure, means in report.per_match.items():
        if means.home or means.away:
            table.add_row(f"{measure.replace('_', ' ')} a match", *(f"{means[side]:.2f}" for side in SIDES))
    return table
