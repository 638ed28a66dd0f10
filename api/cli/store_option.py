"""The `--database` flag, for every command that opens the store."""

import click

database_option = click.option(
    "--database",
    default="touchline.db",
    envvar="TOUCHLINE_DATABASE",
    show_envvar=True,
    metavar="PATH|URL",
    help="A SQLite file, or a postgresql:// URL.",
)
