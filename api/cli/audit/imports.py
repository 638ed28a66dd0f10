"""`touchline import`."""

import asyncio
from collections.abc import Sequence

import click

from touchline.api.cli.audit.export_file import UNCHECKED, describe_mismatch, load_export
from touchline.api.cli.errors import NEGATIVE_VERDICT, UnusableInput
from touchline.api.cli.options.key import key_option
from touchline.api.cli.options.store import database_option
from touchline.api.cli.terminal import printable
from touchline.domain.audit.signing import Keys
from touchline.domain.audit.verdict import Origin
from touchline.domain.refusals import Refusal
from touchline.service.application import Touchline
from touchline.service.audit.commands import Arrival, AuditCommands

_SAID = {
    Arrival.IMPORTED: "Imported match {}.",
    Arrival.ALREADY_HERE: "Match {} is already in the store.",
    Arrival.ID_TAKEN: "Refused: the store holds a different match under the id {}.",
}


@click.command("import")
@click.argument("files", metavar="FILE...", nargs=-1, required=True)
@key_option
@database_option
def import_matches(files: tuple[str, ...], keys: Keys | None, database: str) -> None:
    """Verify exported matches, and add them to the store.

    An imported match can be listed, read and forked. It is never rated, and it stays off the global feed.
    Importing it twice is harmless, and a server may be running. A file that is refused stops no other.
    """
    raise SystemExit(asyncio.run(_import_all(Touchline(database), files, keys)))


async def _import_all(service: Touchline, files: Sequence[str], keys: Keys | None) -> int:
    async with service.running():
        return max([await _import(service[AuditCommands], file, keys) for file in files])


async def _import(audit: AuditCommands, file: str, keys: Keys | None) -> int:
    """The file's exit code."""
    name = click.format_filename(file)
    try:
        verdict, arrival = await audit.take_in(load_export(file), keys)
    except (UnusableInput, Refusal) as error:
        (error if isinstance(error, UnusableInput) else UnusableInput(f"{name}: {error}")).show()
        return UnusableInput.exit_code
    mismatch, found = verdict.first_mismatch, verdict.findings
    said = describe_mismatch(mismatch) if mismatch else _SAID[arrival].format(verdict.match)
    if arrival is Arrival.IMPORTED and found and found.origin is not Origin.SIGNED:
        said += f" Origin unchecked. {UNCHECKED[found.origin]}"
    refused = arrival in (Arrival.INVALID, Arrival.ID_TAKEN)
    click.echo(printable(f"{name}: {said}"), err=refused)
    return NEGATIVE_VERDICT if refused else 0
