"""Uploading a pack, and storing one with its first match."""

from contextlib import suppress

from msgspec import Raw

from touchline.domain.games import CURRENT
from touchline.domain.match.model.packs import Pack
from touchline.domain.packs.vetting import vetted
from touchline.service.json_input import read_json
from touchline.service.kernel.core import Kernel
from touchline.service.kernel.transactions import Transaction
from touchline.service.limits import WorkQueue
from touchline.service.packs.streams import PACK, PackStored, built_in
from touchline.service.packs.views import StoredPack
from touchline.service.refusals import Damaged

UPLOADS = 8


class PackCommands:
    def __init__(self, kernel: Kernel) -> None:
        self._commands, self._vetting = kernel.commands, WorkQueue(UPLOADS, "packs to check")

    async def upload(self, body: bytes) -> StoredPack:
        """Stores a pack. They are vetted one at a time, off the event loop."""
        pack = await self._vetting.run(lambda: pack_from_json(body))

        async def decide(transaction: Transaction) -> StoredPack:
            await include(transaction, pack)
            return StoredPack(pack.id, pack.ruleset, pack.content.name)

        return await self._commands.run(decide)


async def include(transaction: Transaction, pack: Pack) -> None:
    """Stores the pack if it is new. A built-in one is played from the package, so its row may be damaged."""
    with suppress(*[Damaged] if built_in(pack.id) else []):
        if not await transaction.load(PACK, pack.id):
            transaction.append(PACK, pack.id, PackStored(Raw(pack.document)), state=pack)


def pack_from_json(text: bytes) -> Pack:
    return vetted(read_json(text, "The pack"), CURRENT)
