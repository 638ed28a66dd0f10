"""`make bench`: real five-a-side over HTTP, from another process. It prints Markdown tables."""

import tempfile
from contextlib import ExitStack
from pathlib import Path

import click

from tests.benchmarks.service.capacity import one_log, sizes, upgrade
from tests.benchmarks.service.careless import careless
from tests.benchmarks.service.crowd import crowd
from tests.benchmarks.service.growth import growth, upkeep
from tests.benchmarks.service.kick_offs import kick_offs
from tests.benchmarks.service.paired import batches, headless, paired, webhooks
from tests.benchmarks.service.rig import Rig, announce, leave_the_servers_core
from tests.benchmarks.service.season import season
from tests.benchmarks.service.stalls import stalls
from tests.benchmarks.service.throughput import throughput
from tests.support.postgres import MISSING, Postgres, binaries

PARTS = {
    part.__name__: part
    for part in (
        throughput,
        paired,
        batches,
        headless,
        webhooks,
        crowd,
        growth,
        upkeep,
        sizes,
        one_log,
        upgrade,
        stalls,
        careless,
        season,
        kick_offs,
    )
}


@click.command()
@click.argument("parts", nargs=-1, type=click.Choice(list(PARTS)))
def bench(parts):
    """Run these parts of the benchmark, or all but `growth`. The stores go in TMPDIR, a disk."""
    leave_the_servers_core()
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="touchline-bench-")))
        rig = Rig(folder, stack.enter_context(Postgres()) if binaries() else None)
        if not rig.postgres:
            announce(f"{MISSING}, so only SQLite is measured")
        for name in parts or [name for name in PARTS if name != "growth"]:
            _print_tables(list(PARTS[name](rig)))


def _print_tables(rows):
    """An empty row ends a table, and the first row of each is its heading."""
    for before, row in zip([(), *rows], [*rows, ()], strict=True):
        print(f"| {' | '.join(row)} |" if row else "", flush=True)
        if not before:
            print("|---" * len(row) + "|")


if __name__ == "__main__":
    bench()
