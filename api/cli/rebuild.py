"""`touchline rebuild`."""

from contextlib import closing
from pathlib import Path

import click
from eventsourcing.persistence import PersistenceError

from touchline.api.cli.errors import UnusableInput
from touchline.api.cli.store_option import database_option
from touchline.api.cli.terminal import progress
from touchline.service.application import is_file, open_database, utc_now
from touchline.service.projections import rebuild as projections
from touchline.service.store.log import Log


@click.command()
@database_option
def rebuild(database: str) -> None:
    """Drop the lists and standings, and build them again from the log.

    A server may be running: play goes on, and its lists wait for the rebuild. If it is interrupted, the
    next server or rebuild finishes it.
    """
    if is_file(database) and not Path(database).expanduser().exists():
        raise UnusableInput(f"There is no store at {database}. Name one with --database.")
    with closing(Log(open_database(database), utc_now)) as log:
        try:
            done = 0
            with progress("Rebuilding", log.head()) as advance:
                for position in projections.rebuild(log):
                    advance(position - done)
                    done = position
        except PersistenceError as error:
            raise UnusableInput(f"The store failed: {error}. Run the rebuild again.") from None
    click.echo(f"Rebuilt the projections, up to position {done:,} of the log.")
