"""Checking a store on all cores, for the commands that do."""

import logging
import os
from functools import partial
from typing import NamedTuple

import click

from touchline.api.cli.jobs import in_parallel
from touchline.api.cli.terminal import printable
from touchline.service.kernel import damage
from touchline.service.maintenance.checking import Report, Share, check_share, survey
from touchline.service.progress import Progress

# With no handler at all, logging would name each damaged stream a second time.
damage.logger.addHandler(logging.NullHandler())

jobs_option = click.option(
    "--jobs", type=click.IntRange(1, 256), help="Processes to use. By default, one for each core."
)


class Findings(NamedTuple):
    lost: list[range]
    report: Report

    @property
    def sound(self) -> bool:
        return not (self.lost or self.report.damaged)

    def show(self) -> None:
        lost, report = self
        for gap in lost:
            where = (
                f"entries at positions {gap[0]:,} to {gap[-1]:,}"
                if gap[1:]
                else f"entry at position {gap[0]:,}"
            )
            say(f"Lost: the {where} of the log.")
        for stream, reason in report.damaged.items():
            say(f"Damaged: {stream}: {reason}")
        for what, count in sorted(report.unknown.items()):
            say(f"Not checked: {_streams(count)} with {what} that this Touchline does not know.")
        missing = sum(map(len, lost))
        faults = [f"{len(report.damaged):,} damaged"] * bool(report.damaged)
        faults += [f"{missing:,} {'entry' if missing == 1 else 'entries'} lost"] * bool(missing)
        say(f"Read {_streams(report.streams)}: {', and '.join(faults) or 'no damage'}.")


def examine(location: str, jobs: int | None, progress: Progress) -> Findings:
    lost, shares = survey(location)
    whole = Report()
    with in_parallel(partial(_check, location), shares, jobs or os.cpu_count() or 1) as reports:
        for done, report in enumerate(reports, 1):
            whole.add(report)
            progress("Checking", done, len(shares))
    return Findings(lost, whole)


def say(line: str) -> None:
    """A damaged row must not get to write lines of its own."""
    click.echo(printable(line.replace("\n", "\\n")))


def _check(location: str, share: Share) -> Report:
    """In this module, so that a process which is spawned and not forked has its handler too."""
    return check_share(location, share)


def _streams(count: int) -> str:
    return f"{count:,} stream{'s' * (count != 1)}"
