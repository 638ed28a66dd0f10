"""`touchline season`: rate a real league's clubs, and play its fixtures again."""

import os
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import click

from touchline.api.cli.data.season_report import FORMATS, report
from touchline.api.cli.errors import UnusableInput
from touchline.api.cli.jobs import in_parallel
from touchline.api.cli.options.encoding import encoding_option
from touchline.api.cli.options.match import printable_text
from touchline.api.cli.terminal import note, progress
from touchline.api.files.pack_writer import Unwritable, check_vacant, write_pack
from touchline.api.files.result_columns import ROLES
from touchline.api.files.results import Results, read_results
from touchline.api.files.text import Unreadable
from touchline.domain.match.model.text import NAME_LIMIT
from touchline.domain.season.fixtures import Fixture, clubs_in
from touchline.domain.season.matchday import Matchday, play
from touchline.domain.season.rating import rate, trial_matches
from touchline.domain.season.replay import Replays, replay

FEWEST_TRIALS, TRIALS_A_REPLAY = 1500, 100
"""More replays leave less luck in the table, and so deserve a more exact rating."""


def _columns(ctx: click.Context, param: click.Parameter, given: tuple[str, ...]) -> dict[str, str]:
    columns = {role: header for role, _, header in (pair.partition("=") for pair in given)}
    for role, header in columns.items():
        if role not in ROLES or not header:
            raise click.BadParameter(f"write ROLE=HEADER, where the role is one of: {', '.join(ROLES)}.")
    return columns


@click.command()
@click.argument("results", type=click.Path(path_type=Path))
@click.option("--replays", type=click.IntRange(0, 1000), default=10, help="With 0, only read the file.")
@click.option(
    "--seed",
    default="touchline",
    callback=printable_text,
    help="The same text gives the same ratings and replays.",
)
@click.option("--json", "form", flag_value="json", help="Print JSON.")
@click.option("--csv", "form", flag_value="csv", help="Print the table as CSV.")
@click.option(
    "--save-pack", type=click.Path(path_type=Path), metavar="FOLDER", help="Keep the clubs to play."
)
@click.option("--league", metavar="NAME|all", help="Which league, if the file has several.")
@click.option("--season", metavar="NAME|all", help="Which season, if the file has several.")
@click.option("--sheet", metavar="NAME", help="Which sheet, if a workbook has several with results.")
@encoding_option
@click.option(
    "--column",
    "columns",
    metavar="ROLE=HEADER",
    multiple=True,
    callback=_columns,
    help="A column with an unusual name, such as home_goals=Tore. May be repeated.",
)
@click.option(
    "--relegated", type=click.IntRange(0), help="How many go down. By default 3, fewer under 16 clubs."
)
@click.option(
    "--trials",
    type=click.IntRange(1, 100_000),
    help=f"Matches to spend on rating. By default {TRIALS_A_REPLAY} a replay, and {FEWEST_TRIALS} at least.",
)
@click.option("--jobs", type=click.IntRange(1, 256), help="Processes to use. By default, one for each core.")
def season(
    *,
    results: Path,
    replays: int,
    seed: str,
    form: str | None,
    save_pack: Path | None,
    relegated: int | None,
    trials: int | None,
    jobs: int | None,
    **choice: Any,
) -> None:
    """Rate a real league's clubs, and replay it in eleven-a-side.

    RESULTS is CSV, a workbook (.xlsx, .xls or .ods) or openfootball's JSON.
    The real table is printed beside the simulated one. Squads are invented.
    """
    read = _read(results, **choice)
    fixtures, clubs = read.fixtures, len(clubs_in(read.fixtures))
    relegated = min(3, (clubs + 2) // 6) if relegated is None else relegated
    if relegated >= clubs:
        raise UnusableInput(f"--relegated must be less than the number of clubs, which is {clubs}.")
    trials = trials or max(FEWEST_TRIALS, TRIALS_A_REPLAY * replays)
    replayed = Replays()
    if replays or save_pack:
        name = "".join(filter(str.isprintable, results.stem)).strip()[:NAME_LIMIT] or "Season"
        try:
            replayed = _play(name, fixtures, replays, seed, trials, jobs or os.cpu_count() or 1, save_pack)
        except Unwritable as error:
            raise UnusableInput(str(error)) from None
    FORMATS[form or "text"](report(read, replayed, seed, relegated))


def _read(path: Path, **choice: Any) -> Results:
    try:
        read = read_results(path, **choice)
    except Unreadable as error:
        raise UnusableInput(f"{path} {error}.") from None
    for remark in read.notes:
        note(remark)
    return read


def _play(
    name: str, fixtures: Sequence[Fixture], replays: int, seed: str, trials: int, jobs: int, save: Path | None
) -> Replays:
    if save:
        check_vacant(save)
    total = trial_matches(len(clubs_in(fixtures)), trials) + replays * len(fixtures)
    with progress("Playing", total) as advance:

        def player(matchdays: Sequence[Matchday]) -> Iterator[list[Fixture]]:
            with in_parallel(play, matchdays, jobs) as played:
                for results in played:
                    advance(len(results))
                    yield results

        pack = rate(name, fixtures, trials, seed, player)
        if save:
            write_pack(pack, save)
        return replay(pack, fixtures, replays, seed, player)
