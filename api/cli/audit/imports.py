"""`touchline import`."""

import asyncio
from collections.abc import Sequence

import click

from touchline.api.cli.audit.export_file import describe_mismatch, load_export
from touchline.api.cli.errors import NEGATIVE_VERDICT, UnusableInput
from touchline.api.cli.options.store import database_option
from touchline.api.cli.terminal import note, printable
from touchline.domain.audit.verdict import Mismatch, Origin
from touchline.domain.audit.verification import vouched
from touchline.domain.match.model.refusals import Refusal
from touchline.service.application import Touchline
from touchline.service.audit.archive import Archive, Arrival

_SAID = {
    Arrival.IMPORTED: "Imported match {}.",
    Arrival.ALREADY_HERE: "Match {} is already in the store.",
    Arrival.ID_TAKEN: "Refused: the store holds a different match under the id {}.",
}


@click.command("import")
@click.argument("files", metavar="FILE...", nargs=-1, required=True)
@database_option
def import_matches(files: tuple[str, ...], database: str) -> None:
    """Verify exported matches, and add them to the store.

    An imported match can be listed, read and forked. It is never rated, and it stays off the global feed.
    Importing it twice is harmless, and a server may be running. A file that is refused stops no other.
    """
    raise SystemExit(asyncio.run(_import_all(Touchline(database), files)))


async def _import_all(service: Touchline, files: Sequence[str]) -> int:
    async with service.running():
        return max([await _import(service.archive, file) for file in files])


async def _import(archive: Archive, file: str) -> int:
    """The file's exit code."""
    name = click.format_filename(file)
    try:
        export = load_export(file)
        outcome = await archive.take_in(export)
    except (UnusableInput, Refusal) as error:
        (error if isinstance(error, UnusableInput) else UnusableInput(f"{name}: {error}")).show()
        return UnusableInput.exit_code
    if isinstance(outcome, Mismatch):
        said, refused = describe_mismatch(outcome), True
    else:
        said, refused = _SAID[outcome].format(export.header.match), outcome is Arrival.ID_TAKEN
    click.echo(printable(f"{name}: {said}"), err=refused)
    if not refused and vouched(export, None, None)[0] is Origin.ALTERED:
        note(f"{name} is legal, but was changed after it was signed.")
    return NEGATIVE_VERDICT if refused else 0
