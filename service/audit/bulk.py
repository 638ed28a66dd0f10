"""Many exports from one store, in the memory of one."""

from collections.abc import AsyncIterator, Sequence

from touchline.domain.match.events import MatchFinished
from touchline.domain.match.refusals import Refusal
from touchline.service.audit.archive import Archive
from touchline.service.kernel.core import Kernel
from touchline.service.kernel.subscriptions import read_batch
from touchline.service.matches.stream import MATCH, with_copies
from touchline.service.refusals import Unavailable


async def exports_of(
    kernel: Kernel, archive: Archive, ids: Sequence[str]
) -> AsyncIterator[tuple[str, bytes | Refusal]]:
    """With no `ids`, of every finished match, in the order in which they ended."""
    async for id in _named_or_finished(kernel, ids):
        try:
            yield id, await archive.unmasked_export(id)
        except Unavailable:
            raise
        except Refusal as refusal:
            yield id, refusal
        kernel.repository.caches[MATCH.name].sweep(lambda _: 0)


async def _named_or_finished(kernel: Kernel, ids: Sequence[str]) -> AsyncIterator[str]:
    for id in ids:
        yield id
    position, head = 0, 0 if ids else kernel.follower.position
    while position < head:
        batch = await read_batch(kernel.log, with_copies(MATCH.topics(MatchFinished)), position, head)
        for item in batch.items:
            yield item.id
        position = batch.until
