"""`touchline rebuild`."""

import asyncio

import click

from touchline.api.cli.options.store import database_option, existing
from touchline.api.cli.terminal import progress
from touchline.service.application import Touchline
from touchline.service.kernel.projections import Projector


@click.command()
@database_option
def rebuild(database: str) -> None:
    """Build the lists, standings and clocks again from the log.

    A server may be running: it serves the old ones until the new have caught up. A rebuild that fails or is
    interrupted leaves the old ones as they were.
    """
    head = asyncio.run(rebuild_all(Touchline(existing(database))))
    click.echo(f"Rebuilt the projections, up to position {head:,} of the log.")


async def rebuild_all(service: Touchline) -> int:
    """Gives the position of the log at the start."""
    head = service.kernel.follower.position
    async with service.running():
        for name, projector in service.kernel.projectors.items():
            await rebuild_one(name, projector, head)
    return head


async def rebuild_one(name: str, projector: Projector, head: int) -> None:
    done = 0
    with progress(f"Rebuilding the {name}", head) as advance:
        async for position in projector.rebuild():
            advance(position - done)
            done = position
