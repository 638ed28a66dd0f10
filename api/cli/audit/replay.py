"""`touchline replay`."""

from collections.abc import Iterator, Sequence

import click

from touchline.api.cli.audit.export_file import describe_mismatch, load_export
from touchline.api.cli.audit.positions import position
from touchline.api.cli.errors import NEGATIVE_VERDICT, UnusableInput
from touchline.api.cli.terminal import as_json, printable
from touchline.domain.audit.export import Export
from touchline.domain.audit.upcasting import read_envelope
from touchline.domain.audit.verification import verify
from touchline.domain.games import rules_for
from touchline.domain.match.interface.commentary import Broadcast, Line
from touchline.domain.match.model.secrecy import Viewer
from touchline.domain.match.model.sides import SIDES
from touchline.domain.match.reporting.view import view_of
from touchline.domain.match.rules.record import Record

_HINDSIGHT = Viewer(hindsight=True)
_LEAD_UP = 3
"""Lines of commentary that come before a position."""


@click.command()
@click.argument("file")
@click.option("--at", type=int, metavar="SEQ", help="Show the position after this event.")
@click.option("--json", "in_json", is_flag=True, help="Give the commentary, or the view, as the API does.")
def replay(file: str, at: int | None, in_json: bool) -> None:
    """Tell an exported match, or show its position at any event.

    FILE is an export, or - for standard input. It is verified first. One that is invalid is told as far as
    it is sound, and the exit code is 1.
    """
    export = load_export(file, any_size=True)
    mismatch = verify(export).first_mismatch
    sound = mismatch.seq - 1 if mismatch and mismatch.seq else len(export.log)
    if at is not None and (at < 1 or (at > sound and not mismatch)):
        raise UnusableInput(f"--at must be from 1 to {len(export.log)}, this match's last event.")
    if 0 < (last := at or sound) <= sound:
        click.echo(printable("\n".join(_shown(export, last, as_position=at is not None, in_json=in_json))))
    if mismatch:
        click.echo(printable(describe_mismatch(mismatch)), err=True)
        raise SystemExit(NEGATIVE_VERDICT)


def _shown(export: Export, last: int, *, as_position: bool, in_json: bool) -> Iterator[str]:
    log = [read_envelope(written) for written in export.log[:last]]
    created = log[0].event
    rules, pack = rules_for(created.ruleset, created.rules_version), export.pack()
    record = Record.fold(export.header.match, rules, pack, log)
    commentator = rules.commentator(pack.content, created.seats)
    lines = Broadcast(commentator).hear(envelope.event for envelope in log)
    view = view_of(record, _HINDSIGHT)
    if in_json:
        yield as_json(view if as_position else {"items": lines})
    elif as_position:
        yield from _told(lines[-_LEAD_UP:])
        yield f"\nAfter event {last} of {len(export.log)}, {type(log[-1].event).__name__}"
        yield "  ".join(filter(None, [commentator.moment(), commentator.scoreline(view.score)]))
        for decision in filter(None, (record.match.decisions[side] for side in SIDES)):
            yield f"{commentator.managers[decision.side]} is to decide: {decision.kind}"
        yield ""
        yield from position(view.state, commentator)
    else:
        yield from _told(lines)


def _told(lines: Sequence[Line]) -> Iterator[str]:
    """Each line starts with its `seq`, for `--at`."""
    for line in lines:
        dice = f" [{line.dice}]" if line.dice else ""
        yield f"{line.seq:>5}  {line.moment or '':<11} {line.text}{dice}"
