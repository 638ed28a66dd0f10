"""The `--database` flag, for every command that opens the store."""

import click

from touchline.api.cli.errors import UnusableInput
from touchline.service.application import open_database
from touchline.service.refusals import UnusableStore
from touchline.service.store.database import Database

database_option = click.option(
    "--database",
    default="touchline.db",
    envvar="TOUCHLINE_DATABASE",
    show_envvar=True,
    metavar="PATH|URL",
    help="A SQLite file, or a postgresql:// URL.",
)


def open_store(location: str, *, serving: bool = False) -> Database:
    try:
        return open_database(location, serving=serving)
    except UnusableStore as error:
        raise UnusableInput(str(error)) from None
