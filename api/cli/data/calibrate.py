"""`touchline calibrate`: eleven-a-side's statistics beside real football's."""

import os
from collections import Counter
from functools import partial

import click
import msgspec
from msgspec import Struct
from rich.table import Column, Table

from touchline.api.cli.bots.simulate import BATCH
from touchline.api.cli.errors import NEGATIVE_VERDICT
from touchline.api.cli.jobs import in_parallel
from touchline.api.cli.options.match import printable_text
from touchline.api.cli.options.pack import find_pack
from touchline.api.cli.terminal import console, progress
from touchline.domain.eleven_a_side.calibration import MATCHES, TARGETS, round_robin
from touchline.domain.eleven_a_side.ruleset import ELEVEN_A_SIDE
from touchline.domain.match.model.packs import Pack

_VERDICTS = {True: "met", False: "MISSED", None: "not a target"}


class Line(Struct, frozen=True):
    """One row of the report. `met` is null where the pack is not held to the target."""

    target: str
    real: float
    ours: float
    tolerance: float
    share: bool
    met: bool | None


class Report(Struct, frozen=True):
    pack: str
    seed: str
    matches: int
    targets: list[Line]


@click.command()
@click.option("--pack", metavar="NAME|PATH", help="A built-in pack, or a pack's folder or JSON file.")
@click.option("--matches", type=click.IntRange(1, 10_000_000), default=10_000, help="How many to play.")
@click.option(
    "--seed", default="touchline", callback=printable_text, help="The same text gives the same matches."
)
@click.option("--jobs", type=click.IntRange(1, 256), help="Processes to use. By default, one for each core.")
@click.option("--json", "as_json", is_flag=True, help="Print JSON, not a table.")
def calibrate(*, pack: str | None, matches: int, seed: str, jobs: int | None, as_json: bool) -> None:
    """Compare eleven-a-side with real football.

    The pack's teams meet in a round robin under `coach`. The exit code is 1 if a target is missed.
    The tolerances are meant for 10,000 matches: a short run can miss one by chance.
    """
    found = find_pack(ELEVEN_A_SIDE, pack)
    counts = _play(found, seed, matches, jobs or os.cpu_count() or 1)
    lines = [
        Line(
            t.label,
            t.real,
            t.measure(counts),
            t.tolerance,
            t.share,
            t.met_by(counts) if t.binds(found) else None,
        )
        for t in TARGETS
    ]
    report = Report(found.id, seed, matches, lines)
    if as_json:
        click.echo(msgspec.json.format(msgspec.json.encode(report)))
    else:
        console().print(_table(report))
    if any(line.met is False for line in lines):
        raise SystemExit(NEGATIVE_VERDICT)


def _play(pack: Pack, seed: str, matches: int, jobs: int) -> Counter[str]:
    batches = [range(matches)[first : first + BATCH] for first in range(0, matches, BATCH)]
    counts: Counter[str] = Counter()
    with (
        in_parallel(partial(round_robin, pack, seed), batches, jobs) as played,
        progress("Playing", matches) as advance,
    ):
        for batch in played:
            counts.update(batch)
            advance(batch[MATCHES])
    return counts


def _table(report: Report) -> Table:
    figures = (Column(heading, justify="right") for heading in ("real", "ours", "tolerance"))
    table = Table("per match", *figures, "", title=f"eleven-a-side, matches played: {report.matches:,}")
    for line in report.targets:
        show = ("{:.1%}" if line.share else "{:.2f}").format
        table.add_row(
            line.target, show(line.real), show(line.ours), f"±{show(line.tolerance)}", _VERDICTS[line.met]
        )
    return table
