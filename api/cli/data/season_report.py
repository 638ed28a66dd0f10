"""A real table beside the simulated one, as text, JSON or CSV."""

from collections.abc import Callable, Sequence

import click
import msgspec
from msgspec import Struct
from msgspec.structs import asdict, astuple
from rich.table import Column, Table

from touchline.api.cli.terminal import console
from touchline.api.files.results import Results
from touchline.api.files.tables import table_text
from touchline.domain.match.model.text import counted
from touchline.domain.season.fixtures import MEASURES, Averages, league_table
from touchline.domain.season.replay import Replays
from touchline.domain.season.squads import INVENTED


class Line(Struct, frozen=True):
    """What the club really did, and then what it did in the replays, if there were any."""

    team: str
    played: int
    goals_for: int
    goals_against: int
    real_points: int
    mean_points: float | None = None
    spread: float | None = None
    title: float | None = None
    relegation: float | None = None


class Comparison(Struct, frozen=True):
    real: float | None
    simulated: float | None


class Report(Struct, frozen=True):
    matches: int
    unplayed: int
    replays: int
    seed: str
    relegated: int
    table: list[Line]
    per_match: dict[str, Comparison]
    correlation: float | None
    rmse: float | None
    notes: Sequence[str]
    squads: str = "invented"


def report(results: Results, replays: Replays, seed: str, relegated: int) -> Report:
    table, real = league_table(results.fixtures), Averages(results.fixtures)
    unplayed = sum(not fixture.played for fixture in results.fixtures)
    # Points from a part of a season cannot be held against points from all of it.
    correlation, rmse = replays.agreement(table) if replays.count and not unplayed else (None, None)

    def prospects(club: str) -> dict[str, float]:
        figures = asdict(replays.prospects(club, relegated)) if replays.count else {}
        return {name: round(figure, 4) for name, figure in figures.items()}

    return Report(
        matches=len(results.fixtures),
        unplayed=unplayed,
        replays=replays.count,
        seed=seed,
        relegated=relegated,
        table=[Line(s.club, s.played, s.scored, s.conceded, s.points, **prospects(s.club)) for s in table],
        per_match={m: Comparison(real.get(m), replays.averages.get(m)) for m in MEASURES},
        correlation=correlation,
        rmse=rmse,
        notes=results.notes,
    )


def _print_json(report: Report) -> None:
    click.echo(msgspec.json.format(msgspec.json.encode(report)))


def _print_csv(report: Report) -> None:
    click.echo(table_text([Line.__struct_fields__, *map(astuple, report.table)]).encode(), nl=False)


def _print_text(report: Report) -> None:
    out = console()
    unplayed = f", {report.unplayed} of them unplayed" if report.unplayed else ""
    out.print(f"Matches: {report.matches}{unplayed}. {counted(report.replays, 'replay')}.")
    out.print(_league(report))
    out.print(_averages(report))
    if report.correlation is not None:
        out.print(f"Mean against real points: correlation {report.correlation:.3f}, RMSE {report.rmse:.1f}.")
    if report.replays:
        out.print(INVENTED)


def _league(report: Report) -> Table:
    headers = ["P", "Goals", "Points", *(("Mean", "Spread", "Title", "Down") if report.replays else ())]
    figures = (Column(header, justify="right", no_wrap=True) for header in headers)
    table = Table(Column("", justify="right"), Column("Club", overflow="fold"), *figures, box=None)
    for place, line in enumerate(report.table, start=1):
        cells = [str(line.played), f"{line.goals_for}-{line.goals_against}", str(line.real_points)]
        if report.replays:
            cells += [f"{line.mean_points:.1f}", f"±{line.spread:.1f}"]
            cells += [f"{line.title:.0%}", f"{line.relegation:.0%}"]
        table.add_row(str(place), line.team, *cells)
    return table


def _averages(report: Report) -> Table:
    table = Table("A match", Column("Real", justify="right"), Column("Simulated", justify="right"), box=None)
    for measure, figures in report.per_match.items():
        cells = ("-" if figure is None else f"{figure:.2f}" for figure in astuple(figures))
        table.add_row(measure.replace("_", " "), *cells)
    return table


FORMATS: dict[str, Callable[[Report], None]] = {"text": _print_text, "json": _print_json, "csv": _print_csv}
