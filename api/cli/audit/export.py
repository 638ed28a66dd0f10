"""`touchline export`."""

import asyncio
import sys
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import IO, Any
from urllib.parse import quote

import click
import httpx
from click.core import ParameterSource

from touchline.api.cli.errors import NEGATIVE_VERDICT, UnusableInput
from touchline.api.cli.options.server import server_url
from touchline.api.cli.options.signing_key import signing_key_option
from touchline.api.cli.options.store import database_option, existing
from touchline.api.cli.terminal import note, progress
from touchline.api.files.tables import table_text
from touchline.api.python.client import Client
from touchline.domain.analysis.rows import TABLES
from touchline.domain.audit.export import read_export
from touchline.domain.audit.signing import SigningKey
from touchline.domain.match.refusals import Refusal
from touchline.service.application import Touchline
from touchline.service.audit.bulk import exports_of

Take = Callable[[str, bytes | Refusal], None]
"""Is given each match's id, with its export or with why there is none."""


@click.command()
@click.argument("ids", metavar="[ID]...", nargs=-1)
@click.option(
    "--all", "everything", is_flag=True, help="Every finished match of a store, or public one of a server."
)
@click.option("--server", metavar="URL", callback=server_url, help="Ask this server, and open no store.")
@database_option
@click.option("--table", type=click.Choice(list(TABLES)), help="Write CSV, with a row for each of these.")
@click.option(
    "--folder", type=click.Path(file_okay=False, path_type=Path), help="Write each export to ID.jsonl here."
)
@click.option(
    "--token",
    envvar="TOUCHLINE_TOKEN",
    show_envvar=True,
    help="An account's, to add its unlisted matches to --all.",
)
@signing_key_option
def export(
    ids: tuple[str, ...],
    everything: bool,
    server: httpx.URL | None,
    database: str,
    table: str | None,
    folder: Path | None,
    token: str | None,
    signing_key: SigningKey | None,
) -> None:
    """Write finished matches as exports, or as a table.

    They go to standard output, one after another. A competition has its own: /v1/competitions/ID/export.
    With --all, a match that cannot be exported is named and left out, and the exit code is 1.
    """
    if bool(ids) == everything:
        raise click.UsageError("Name the matches by their ids, or give --all.")
    if server and click.get_current_context().get_parameter_source("database") is ParameterSource.COMMANDLINE:
        raise click.UsageError("Give --server or --database, not both.")
    if table and folder:
        raise click.UsageError("A --table goes to standard output, so it takes no --folder.")
    left_out = 0
    with progress("Exporting", len(ids) or None) as advance:
        write = _into_folder(folder) if folder else _onto(sys.stdout.buffer, table)

        def take(id: str, found: bytes | Refusal) -> None:
            nonlocal left_out
            if isinstance(found, bytes):
                write(id, found)
            elif ids:
                raise UnusableInput(f"{id}: {found}")
            else:
                note(f"{id} is left out. {found}")
                left_out += 1
            advance(1)

        if server:
            _from_server(Client(str(server), token), ids, take, own=bool(token))
        else:
            asyncio.run(_from_store(Touchline(existing(database), signing_key=signing_key), ids, take))
    if left_out:
        raise SystemExit(NEGATIVE_VERDICT)


def _onto(output: IO[bytes], table: str | None) -> Callable[[str, bytes], object]:
    if table is None:
        return lambda _, found: output.write(found)
    columns, rows_of = TABLES[table]
    output.write(table_text([columns]).encode())

    def write(_: str, found: bytes) -> None:
        rows = rows_of(read_export(found, any_size=True))
        output.write(table_text([[row.get(column) for column in columns] for row in rows]).encode())

    return write


def _into_folder(folder: Path) -> Callable[[str, bytes], object]:
    def write(id: str, found: bytes) -> None:
        try:
            folder.mkdir(parents=True, exist_ok=True)
            (folder / f"{id}.jsonl").write_bytes(found)
        except OSError as error:
            raise UnusableInput(
                f"Cannot write to {click.format_filename(folder)}: {error.strerror}."
            ) from None

    return write


async def _from_store(service: Touchline, ids: Sequence[str], take: Take) -> None:
    async with service.running():
        async for id, found in exports_of(service.kernel, service.archive, ids):
            take(id, found)


def _from_server(client: Client, ids: Sequence[str], take: Take, *, own: bool) -> None:
    with client:
        for id in ids or _listed(client, own=own):
            try:
                found: bytes | Refusal = client.request(
                    "GET", f"/v1/matches/{quote(id, safe='')}/export", into=bytes
                )
            except Refusal as refusal:
                found = refusal
            take(id, found)


def _listed(client: Client, *, own: bool) -> Iterator[str]:
    for manager in (None, "me") if own else (None,):
        page: Any = {"next": None}
        while True:
            page = client.request(
                "GET", "/v1/matches", status="finished", manager=manager, cursor=page["next"], limit=200
            )
            yield from (
                match["id"] for match in page["items"] if not manager or match["visibility"] == "unlisted"
            )
            if not page["next"]:
                break
