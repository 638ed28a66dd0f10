"""`touchline upgrade`."""

import click

from touchline.api.cli.options.store import StoreCommand, database_option, existing
from touchline.api.cli.terminal import stages
from touchline.service.maintenance import upgrading
from touchline.service.store.formats import FORMAT


@click.command(cls=StoreCommand)
@database_option
def upgrade(database: str) -> None:
    """Bring an earlier release's store up to this one, as `serve` does when it starts.

    The earlier release cannot open the store afterwards, so back it up first. If the upgrade is
    interrupted, run it again. In an empty PostgreSQL database, this sets up the tables.
    """
    with stages() as progress:
        upgraded = upgrading.upgrade(existing(database), progress)
    click.echo(
        f"Upgraded the store to format {FORMAT}."
        if upgraded
        else f"The store is up to date, in format {FORMAT}."
    )
