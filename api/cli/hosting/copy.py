"""`touchline copy`."""

import click

from touchline.api.cli.options.store import StoreCommand
from touchline.api.cli.terminal import stages
from touchline.service.maintenance.copying import copy_store


@click.command(cls=StoreCommand)
@click.argument("source", metavar="FROM")
@click.argument("target", metavar="TO")
def copy(source: str, target: str) -> None:
    """Copy a store to a new one, in SQLite or PostgreSQL.

    FROM and TO are each a SQLite file or a postgresql:// URL. FROM is only read, and no server may be using
    it. TO must hold no data, and nothing can open it until the copy is whole. If the copy is interrupted, run
    it again.
    """
    with stages() as progress:
        head = copy_store(source, target, progress)
    click.echo(f"Copied the log up to position {head:,}, and built its projections.")
