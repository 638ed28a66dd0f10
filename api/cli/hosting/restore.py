"""`touchline restore`."""

from pathlib import Path

import click

from touchline.api.cli.errors import NEGATIVE_VERDICT, UnusableInput
from touchline.api.cli.hosting.findings import examine, jobs_option, say
from touchline.api.cli.options.store import StoreCommand, database_option
from touchline.api.cli.terminal import stages
from touchline.service.maintenance.restoring import readable, restoring
from touchline.service.store.locations import is_file


@click.command(cls=StoreCommand)
@click.argument("backup")
@database_option
@jobs_option
def restore(backup: str, database: str, jobs: int | None) -> None:
    """Put a SQLite backup in the store's place.

    It checks the backup first, keeps the old store under another name, and refuses while a server is using
    that. The exit code is 1 if the backup is damaged, and nothing has then changed.
    """
    if not (is_file(database) and is_file(backup)):
        raise UnusableInput("This command restores SQLite files. For PostgreSQL, use pg_restore.")
    with restoring(Path(backup).expanduser(), Path(database).expanduser()) as job:
        with stages() as progress, readable(str(job.draft), progress) as draft:
            findings = examine(draft, jobs, progress)
        findings.show()
        if not findings.sound:
            say("The backup is damaged, so nothing was restored. `touchline mend` can mend it from another.")
            raise SystemExit(NEGATIVE_VERDICT)
        kept = job.finish()
    say(f"Restored {backup} to {database}." + (f" The old store is kept as {kept}." if kept else ""))
