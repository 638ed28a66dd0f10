"""`touchline check`."""

import logging
import os
import sys
from collections import Counter
from functools import partial

import click

from touchline.api.cli.errors import NEGATIVE_VERDICT
from touchline.api.cli.jobs import in_parallel
from touchline.api.cli.options.store import StoreCommand, database_option, existing
from touchline.api.cli.terminal import printable, progress
from touchline.service.kernel import damage
from touchline.service.maintenance.checking import Report, Share, check_share, survey

# With no handler at all, logging would name each damaged stream a second time.
damage.logger.addHandler(logging.NullHandler())


@click.command(cls=StoreCommand)
@database_option
@click.option("--jobs", type=click.IntRange(1, 256), help="Processes to use. By default, one for each core.")
def check(database: str, jobs: int | None) -> None:
    """Verify every stream of a store, and name what is damaged.

    Each must be readable from first to last, and each match's running hash, rolls and rulings must hold.
    It only reads, and a server may be running. The exit code is 0 if the store is sound, 1 if it is damaged,
    and 2 if it cannot be used.
    """
    total, shares = survey(existing(database))
    streams = entries = damaged = 0
    unknown = Counter[str]()
    over_the_bar = "\r\x1b[2K" if sys.stdout.isatty() else ""
    with (
        in_parallel(partial(_check, database), shares, jobs or os.cpu_count() or 1) as reports,
        progress("Checking", total) as advance,
    ):
        for report in reports:
            for stream, reason in report.damaged.items():
                click.echo(over_the_bar, nl=False)
                _say(f"Damaged: {stream}: {reason}")
            streams, entries = streams + report.streams, entries + report.entries
            damaged += len(report.damaged)
            unknown += report.unknown
            advance(report.entries)
    for what, count in sorted(unknown.items()):
        _say(f"Not checked: {_streams(count)} with {what} that this Touchline does not know.")
    verdict = f"{damaged:,} damaged" if damaged else "no damage"
    _say(f"Read {entries:,} entries in {_streams(streams)}: {verdict}.")
    if damaged:
        raise SystemExit(NEGATIVE_VERDICT)


def _check(database: str, share: Share) -> Report:
    """In this module, so that a process which is spawned and not forked has its handler too."""
    return check_share(database, share)


def _streams(count: int) -> str:
    return f"{count:,} stream{'s' * (count != 1)}"


def _say(line: str) -> None:
    """A damaged row must not get to write lines of its own."""
    click.echo(printable(line.replace("\n", "\\n")))
