"""`touchline rebuild`."""

from contextlib import closing
from functools import partial

import click

from touchline.api.cli.options.store import StoreCommand, database_option, existing
from touchline.api.cli.terminal import stages
from touchline.service.maintenance.building import KINDS, build_projections
from touchline.service.maintenance.upgrading import open_upgraded
from touchline.service.store.locations import open_store
from touchline.service.store.log import Log


@click.command(cls=StoreCommand)
@database_option
def rebuild(database: str) -> None:
    """Build the lists, standings and clocks again from the log.

    A server may be running: it serves the old ones until the new have caught up. A rebuild that fails or is
    interrupted leaves the old ones as they were. An earlier release's store is upgraded first.
    """
    with stages() as progress:
        store = open_upgraded(existing(database), partial(open_store, database, KINDS), progress)
        with closing(Log(store)) as log:
            head = build_projections(log, progress, afresh=True)
    click.echo(f"Rebuilt the projections, up to position {head:,} of the log.")
