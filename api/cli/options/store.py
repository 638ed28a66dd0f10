"""The `--database` flag, for every command that opens the store."""

from pathlib import Path
from typing import Any

import click

from touchline.api.cli.errors import UnusableInput
from touchline.service.kernel.streams import StreamKinds
from touchline.service.store.application import Access
from touchline.service.store.locations import is_file, open_store

database_option = click.option(
    "--database",
    default="touchline.db",
    envvar="TOUCHLINE_DATABASE",
    show_envvar=True,
    metavar="PATH|URL",
    help="A SQLite file, or a postgresql:// URL.",
)


class StoreCommand(click.Command):
    """A command that does not quote a stray argument, since that may be a URL with its password."""

    allow_extra_args = True

    def invoke(self, ctx: click.Context) -> Any:
        if ctx.args:
            ctx.fail("Got more arguments than it takes.")
        return super().invoke(ctx)


def existing(database: str) -> str:
    """Refuses a path with no store, since a mistyped one must not become a new store."""
    if is_file(database) and not Path(database).expanduser().exists():
        raise UnusableInput(f"There is no store at {database}. Name one with --database.")
    return database


def up_to_date(database: str) -> str:
    """Refuses an earlier release's store before a byte of it is written."""
    open_store(existing(database), StreamKinds([]), access=Access.READ).close()
    return database
