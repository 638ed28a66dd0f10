"""`touchline replay`."""

from collections import deque
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any

import click

from touchline.api.cli.audit.export_file import UNCHECKED, describe_mismatch, export_of_any_size, opened
from touchline.api.cli.audit.positions import position
from touchline.api.cli.errors import NEGATIVE_VERDICT, UnusableInput
from touchline.api.cli.options.key import key_option
from touchline.api.cli.terminal import as_json, note, printable
from touchline.domain.audit.export import Export
from touchline.domain.audit.signing import Keys
from touchline.domain.audit.upcasting import read_envelope
from touchline.domain.audit.verdict import Origin
from touchline.domain.audit.verification import verify
from touchline.domain.games import rules_for
from touchline.domain.match.interface.commentary import Line, RunningCommentary
from touchline.domain.match.model.secrecy import Viewer
from touchline.domain.match.model.sides import SIDES
from touchline.domain.match.reporting.view import view_of
from touchline.domain.match.rules.record import Envelope, MatchRecord

_HINDSIGHT = Viewer(hindsight=True)
_LEAD_UP = 3
"""Lines of commentary that come before a position."""


@click.command()
@click.argument("file")
@click.option("--at", type=int, metavar="SEQ", help="Show the position after this event.")
@click.option("--json", "in_json", is_flag=True, help="Give the commentary, or the view, as the API does.")
@key_option
def replay(file: str, at: int | None, in_json: bool, keys: Keys | None) -> None:
    """Tell an exported match, or show its position at any event.

    FILE is an export, or - for standard input. It is verified first, and the exit code is 1 if it is invalid.
    It is then told only up to the event that is wrong, and not at all if its signature is wrong.
    """
    with opened(file) as stream, export_of_any_size(stream) as export:
        verdict = verify(export, None, keys)
        mismatch, found = verdict.first_mismatch, verdict.findings
        sound = (mismatch.seq or 1) - 1 if mismatch else verdict.events
        if at is not None and (at < 1 or (at > sound and not mismatch)):
            raise UnusableInput(f"--at must be from 1 to {verdict.events}, this match's last event.")
        if found and found.origin is not Origin.SIGNED:
            note(f"Origin unchecked. {UNCHECKED[found.origin]}")
        if 0 < (last := at or sound) <= sound:
            playback = _Playback(export, last)
            for text in playback.position(in_json=in_json) if at else playback.commentary(in_json=in_json):
                click.echo(printable(text))
    if mismatch:
        click.echo(printable(describe_mismatch(mismatch)), err=True)
        raise SystemExit(NEGATIVE_VERDICT)


class _Playback:
    """A match up to its event `last`. It is read one event at a time, so it may be of any length."""

    def __init__(self, export: Export, last: int) -> None:
        self._export, self._last = export, last
        first = next(self._log())
        rules, pack = rules_for(first.event.ruleset, first.event.rules_version), export.pack()
        self._begun = MatchRecord.fold(export.header.match, rules, pack, [first])
        self._commentator = rules.commentator(pack.content, first.event.seats)

    def commentary(self, *, in_json: bool) -> Iterator[str]:
        return _as_items(self._lines()) if in_json else _told(self._lines())

    def position(self, *, in_json: bool) -> Iterator[str]:
        record, commentator = self._begun.follow(islice(self._log(), 1, None)), self._commentator
        view = view_of(record, _HINDSIGHT)
        if in_json:
            yield as_json(view)
            return
        yield from _told(deque(self._lines(), _LEAD_UP))
        written = next(islice(self._export.log, self._last - 1, None))
        yield f"\nAfter event {self._last} of {len(self._export.log)}, {written['event']['type']}"
        yield "  ".join(filter(None, [commentator.moment(), commentator.scoreline(view.score)]))
        for decision in filter(None, (record.match.decisions[side] for side in SIDES)):
            yield f"{commentator.managers[decision.side]} is to decide: {decision.kind}"
        yield ""
        yield from position(view.state, commentator)

    def _log(self) -> Iterator[Envelope[Any]]:
        return map(read_envelope, islice(self._export.log, self._last))

    def _lines(self) -> Iterator[Line]:
        broadcast = RunningCommentary(self._commentator)
        for envelope in self._log():
            yield from broadcast.hear([envelope.event])
            broadcast.lines.clear()


def _as_items(lines: Iterable[Line]) -> Iterator[str]:
    """The JSON of `{"items": lines}`, an item at a time."""
    before = '{"items": ['
    for line in lines:
        yield before
        before = f"{as_json(line)},"
    yield f"{before.removesuffix(',')}]}}"


def _told(lines: Iterable[Line]) -> Iterator[str]:
    """Commentary as text. Each line starts with its `seq`, for `--at`."""
    for line in lines:
        dice = f" [{line.dice}]" if line.dice else ""
        yield f"{line.seq:>5}  {line.moment or '':<11} {line.text}{dice}"
