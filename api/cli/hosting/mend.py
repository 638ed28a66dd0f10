"""`touchline mend`."""

import click

from touchline.api.cli.errors import NEGATIVE_VERDICT
from touchline.api.cli.hosting.findings import examine, jobs_option, say
from touchline.api.cli.options.store import StoreCommand, database_option, existing
from touchline.api.cli.terminal import stages
from touchline.service.maintenance import mending
from touchline.service.maintenance.restoring import readable


@click.command(cls=StoreCommand)
@click.argument("backup")
@database_option
@jobs_option
def mend(backup: str, database: str, jobs: int | None) -> None:
    """Take a store's damaged and lost rows from a backup.

    BACKUP is a SQLite file, or the URL of a database into which you have restored a dump. All that happened
    after the backup is kept, and servers may be running. The exit code is 1 if some damage remains.
    """
    mended = []
    with stages() as progress, readable(backup, progress) as source:
        findings = examine(existing(database), jobs, progress)
        if not findings.sound:
            mended = mending.mend(database, source, findings.report.damaged, findings.lost, progress)
        if mended:
            findings = examine(database, jobs, progress)
    for stream in mended:
        say(f"Mended: {stream}")
    findings.show()
    if not findings.sound:
        say("That backup has no sound rows for what remains. Try another.")
        raise SystemExit(NEGATIVE_VERDICT)
