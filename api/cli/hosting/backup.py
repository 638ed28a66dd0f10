"""`touchline backup`."""

from pathlib import Path

import click

from touchline.api.cli.errors import UnusableInput
from touchline.api.cli.options.store import database_option
from touchline.api.cli.terminal import printable
from touchline.service.store.backup import back_up
from touchline.service.store.locations import is_file


@click.command()
@click.argument("path", type=click.Path(path_type=Path))
@database_option
def backup(path: Path, database: str) -> None:
    """Copy a SQLite store to a new file, even while it is served."""
    if not is_file(database):
        raise UnusableInput("This command copies SQLite files. Back PostgreSQL up with pg_dump.")
    back_up(Path(database).expanduser(), path.expanduser())
    click.echo(printable(f"Copied the store to {path}."))
