"""Builds a store's projections from its log, with no server."""

import asyncio

from touchline.service.application import FEATURES
from touchline.service.kernel.core import kinds_of
from touchline.service.kernel.projections import Projector
from touchline.service.progress import Progress
from touchline.service.store.follower import Follower
from touchline.service.store.log import Log

KINDS = kinds_of(FEATURES)
PROJECTIONS = [projection for feature in FEATURES for projection in feature.projections]


def build_projections(log: Log, progress: Progress, *, afresh: bool) -> int:
    """Goes on where each stopped, unless `afresh`. Gives the position of the log at the start."""

    async def build() -> int:
        with log.store.explaining():
            follower = Follower(log)
        for projection in PROJECTIONS:
            projector = Projector(projection, log, follower)
            async for position in projector.rebuild() if afresh else projector.fill():
                progress(f"Building the {projection.name}", position, follower.position)
        return follower.position

    return asyncio.run(build())
