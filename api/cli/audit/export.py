"""`touchline export`."""

import asyncio
from contextlib import nullcontext
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

import click
import httpx
from click.core import ParameterSource

from touchline.api.cli.audit.export_output import Output, tabulating
from touchline.api.cli.audit.export_sources import from_server, from_store
from touchline.api.cli.errors import NEGATIVE_VERDICT
from touchline.api.cli.options.server import host_key_option, server_url
from touchline.api.cli.options.signing_key import signing_key_option
from touchline.api.cli.options.store import database_option, up_to_date
from touchline.api.cli.terminal import note, progress
from touchline.api.python.client import Client
from touchline.domain.analysis.rows import TABLES
from touchline.domain.audit.signing import SigningKey
from touchline.domain.games import CURRENT
from touchline.service.application import Touchline
from touchline.service.ids import is_well_formed_id
from touchline.service.listings.queries import MatchFilter


def an_id(text: str) -> str:
    if not is_well_formed_id(id := text.strip().lower()):
        raise ValueError(f"{text!r} is no id. A match's or a competition's is 32 hexadecimal digits.")
    return id


def a_time(text: str) -> datetime:
    try:
        time = datetime.fromisoformat(text)
    except ValueError:
        raise ValueError("give 2030-06-01 or 2030-06-01T15:00+02:00. By default it is in UTC.") from None
    return time.replace(tzinfo=time.tzinfo or UTC)


def a_table_file(text: str) -> Path:
    if (path := Path(text)).suffix.lower() not in (".parquet", ".csv"):
        raise ValueError("give a name that ends in .parquet or .csv.")
    return path


@click.command()
@click.argument("ids", metavar="[ID]...", nargs=-1, type=an_id)
@click.option(
    "--all", "everything", is_flag=True, help="Every finished match of a store, or public one of a server."
)
@click.option("--manager", metavar="WHO", help="Only the matches of this account, by its id or handle.")
@click.option("--competition", metavar="ID", type=an_id, help="Only this competition's matches.")
@click.option("--ruleset", type=click.Choice(list(CURRENT)), help="Only this game's matches.")
@click.option("--since", metavar="TIME", type=a_time, help="Only matches created then or later.")
@click.option("--until", metavar="TIME", type=a_time, help="Only matches created before then.")
@click.option("--server", metavar="URL", callback=server_url, help="Ask this server, and open no store.")
@database_option
@click.option("--table", type=click.Choice(list(TABLES)), help="Write a table, with a row for each of these.")
@click.option(
    "--output",
    "table_file",
    metavar="FILE",
    type=a_table_file,
    help="Write the table to this .parquet or .csv file.  [default: CSV on standard output]",
)
@click.option(
    "--folder", type=click.Path(file_okay=False, path_type=Path), help="Write each export to ID.jsonl here."
)
@click.option(
    "--token",
    envvar="TOUCHLINE_TOKEN",
    show_envvar=True,
    help="An account's, to add its unlisted matches to --all.",
)
@host_key_option
@signing_key_option
def export(
    ids: tuple[str, ...],
    everything: bool,
    server: httpx.URL | None,
    database: str,
    table: str | None,
    table_file: Path | None,
    folder: Path | None,
    token: str | None,
    host_key: str | None,
    signing_key: SigningKey | None,
    **filters: Any,
) -> None:
    """Write finished matches as exports, or as a table.

    They go to standard output, one after another. An ID may be a competition's, and a filter implies --all.
    With --all, a match that cannot be exported is named and left out, and the exit code is 1.
    """
    wanted = MatchFilter(**filters)
    if bool(ids) == (everything or wanted != MatchFilter()):
        raise click.UsageError("Either name the matches by their ids, or give --all or filters.")
    if server and click.get_current_context().get_parameter_source("database") is ParameterSource.COMMANDLINE:
        raise click.UsageError("Give --server or --database, not both.")
    if table and folder:
        raise click.UsageError("A --table is one file, so it takes --output, and no --folder.")
    if table_file and not table:
        raise click.UsageError("--output is for a --table. Exports go to standard output or a --folder.")
    if wanted.manager == "me" and not server:
        raise click.UsageError("A store does not know who `me` is. Give the account's id or handle.")
    with (
        tabulating(TABLES[table], table_file) if table else nullcontext() as tabulate,
        progress("Exporting", len(ids) or None) as advance,
    ):
        output = Output(tabulate, folder, advance, named=bool(ids))
        if server:
            from_server(Client(str(server), token, host_key=host_key), ids, wanted, output, own=bool(token))
        else:
            service = Touchline(up_to_date(database), signing_key=signing_key)
            asyncio.run(from_store(service, ids, wanted, output))
    if not output.tried:
        advice = " If the competition is unlisted, give its id in place of the filter."
        note(f"No finished match was found.{advice if server and wanted.competition else ''}")
    if output.left_out:
        raise SystemExit(NEGATIVE_VERDICT)
