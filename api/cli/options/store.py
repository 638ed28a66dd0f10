"""The `--database` flag, for every command that opens the store."""

from contextlib import closing
from pathlib import Path
from typing import Any

import click

from touchline.api.cli.errors import UnusableInput
from touchline.service.kernel.streams import StreamMapper
from touchline.service.store.application import FORMAT, Access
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
    """Click would quote an argument too many, and that may be a URL with its password."""

    allow_extra_args = True

    def invoke(self, ctx: click.Context) -> Any:
        if ctx.args:
            ctx.fail("Got more arguments than it takes.")
        return super().invoke(ctx)


def existing(database: str) -> str:
    """A mistyped path must not become a new store."""
    if is_file(database) and not Path(database).expanduser().exists():
        raise UnusableInput(f"There is no store at {database}. Name one with --database.")
    return database


def up_to_date(database: str) -> str:
    """Opening an older store upgrades it for good, which nobody expects of a command that reads."""
    with closing(open_store(existing(database), StreamMapper([]), access=Access.READ)) as store:
        if store.format_found != FORMAT:
            raise UnusableInput(
                "That store is an earlier release's, which could not open it after this command. "
                "Upgrade it, or a copy of it, with `touchline rebuild` first."
            )
    return database
