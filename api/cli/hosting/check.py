"""`touchline check`."""

import click

from touchline.api.cli.errors import NEGATIVE_VERDICT
from touchline.api.cli.hosting.findings import examine, jobs_option
from touchline.api.cli.options.store import StoreCommand, database_option, existing
from touchline.api.cli.terminal import stages


@click.command(cls=StoreCommand)
@database_option
@jobs_option
def check(database: str, jobs: int | None) -> None:
    """Verify a whole store, and name what is damaged or lost.

    No row may be missing or changed, and each match's running hash, rolls and rulings must hold. It only
    reads, and a server may be running. The exit code is 0 if the store is sound, 1 if it is damaged, and 2 if
    it cannot be used.
    """
    with stages() as progress:
        findings = examine(existing(database), jobs, progress)
    findings.show()
    if not findings.sound:
        click.echo("`touchline mend BACKUP` takes damaged and lost rows from a backup.")
        raise SystemExit(NEGATIVE_VERDICT)
