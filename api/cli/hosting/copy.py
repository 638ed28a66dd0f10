"""`touchline copy`."""

import asyncio
from contextlib import closing

import click

from touchline.api.cli.hosting.rebuild import rebuild_one
from touchline.api.cli.options.store import StoreCommand
from touchline.api.cli.terminal import note, progress
from touchline.service.maintenance.copying import Copy


@click.command(cls=StoreCommand)
@click.argument("source", metavar="FROM")
@click.argument("target", metavar="TO")
def copy(source: str, target: str) -> None:
    """Copy a store to a new one, in SQLite or PostgreSQL.

    FROM and TO are each a SQLite file or a postgresql:// URL. FROM is only read, and TO must hold no data.
    Nothing can open TO until the copy is whole. If it is interrupted, run it again.

    FROM may be served meanwhile, but the copy holds only what was there when it began. To move a store,
    stop its servers first.
    """
    with closing(Copy(source, target)) as job:
        done = 0
        with progress("Copying the log", job.head) as advance:
            for position in job.log():
                advance(position - done)
                done = position
        for projector in job.projectors():
            asyncio.run(rebuild_one(projector.projection.name, projector, job.head))
        grown = job.finish()
    click.echo(f"Copied a log of {job.entries:,} entries, and built its projections.")
    if grown:
        note(
            "The source grew meanwhile, so a server is using it. The copy is whole, but lacks all that has "
            "happened since it began. To move the store, stop its servers and copy to a new target."
        )
