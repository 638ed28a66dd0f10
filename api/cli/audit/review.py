"""`touchline review`."""

from collections.abc import Iterator
from typing import Any

import click

from touchline.api.cli.audit.export_file import describe_mismatch, export_of_any_size, opened
from touchline.api.cli.errors import NEGATIVE_VERDICT
from touchline.api.cli.terminal import as_json, printable
from touchline.domain.audit.upcasting import read_envelope
from touchline.domain.audit.verification import verify
from touchline.domain.games import rules_for
from touchline.domain.match.interface.commentary import RunningCommentary
from touchline.domain.match.model.sides import SIDES, Pair
from touchline.domain.review.report import report_of
from touchline.domain.review.review import Review, review_of


@click.command()
@click.argument("file")
@click.option("--json", "in_json", is_flag=True, help="Give the review as the API does.")
@click.option("--markdown", is_flag=True, help="Give the match report instead.")
def review(file: str, in_json: bool, markdown: bool) -> None:
    """Review an exported match: its chances, luck, turning points and mistakes.

    FILE is an export, or - for standard input. It is verified first. If it is invalid, there is no review
    and the exit code is 1.
    """
    if in_json and markdown:
        raise click.UsageError("Choose one of --json and --markdown.")
    with opened(file) as stream, export_of_any_size(stream) as export:
        if mismatch := verify(export).first_mismatch:
            click.echo(printable(describe_mismatch(mismatch)), err=True)
            raise SystemExit(NEGATIVE_VERDICT)
        pack, events = export.pack(), [read_envelope(written).event for written in export.log]
    rules = rules_for(events[0].ruleset, events[0].rules_version)
    found = review_of(rules, pack, events)
    if in_json:
        click.echo(as_json(found))
    elif markdown:
        click.echo(report_of(rules, pack, events, found), nl=False)
    else:
        commentator = rules.commentator(pack.content, events[0].seats)
        result = RunningCommentary(commentator).hear(events)[-1].text
        sides, managers = commentator.sides(), commentator.managers
        teams = [
            f"{managers[side]} managed {sides[side]}." for side in SIDES if managers[side] != sides[side]
        ]
        click.echo(printable("\n".join([result, *teams, *_in_words(found, sides)])))


def _in_words(review: Review[Any], names: Pair[str]) -> Iterator[str]:
    """Each moment starts with its `seq`, for `touchline replay --at`."""
    start, favoured = review.chances[0], names.home if review.luck >= 0 else names.away
    odds = f"{names.home} {start.home:.0%}, a draw {start.draw:.0%}, {names.away} {start.away:.0%}"
    yield f"At the start: {odds}."
    yield f"The dice gave {favoured} {abs(review.luck) * 100:.0f} points, where a win is 100 and a draw 50."
    if review.turning_points:
        yield "\nTurning points, each with its event's number"
    for point in review.turning_points:
        gain = f"{abs(point.swing) * 100:.0f} points to {names.home if point.swing > 0 else names.away}"
        yield f"{point.seq:>5}  {point.moment or '':<11} {point.text} [{gain}]"
    for side in SIDES:
        cost = 100 * review.cost[side]
        yield f"\n{review.verdicts[side]} With small slips too, they gave away {cost:.0f} points."
        for mistake in review.mistakes:
            if mistake.side is side:
                yield f"{mistake.seq:>5}  {mistake.moment or '':<11} {mistake.text}"
