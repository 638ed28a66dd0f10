"""Finding, choosing and uploading packs."""

import re
from contextlib import suppress

from msgspec import Raw, Struct

from touchline.domain.games import CURRENT
from touchline.domain.match.interface.ruleset import Rules
from touchline.domain.match.model.packs import Pack
from touchline.domain.match.model.refusals import AgainstTheRules
from touchline.domain.packs.vetting import vetted
from touchline.service.admission import WorkQueue
from touchline.service.json_input import read_json
from touchline.service.kernel.core import Kernel
from touchline.service.kernel.idempotency import Retries
from touchline.service.kernel.transactions import Transaction
from touchline.service.packs.stream import PACK, PackStored, built_in
from touchline.service.refusals import Damaged, NotFound

UPLOADS = 8

_HASH = re.compile("[0-9a-f]{64}")


class StoredPack(Struct, frozen=True):
    """Give its `id` as a new match's `pack`."""

    id: str
    ruleset: str
    name: str


class Packs:
    def __init__(self, kernel: Kernel) -> None:
        self._repository, self._transactions = kernel.repository, kernel.transactions
        self._vetting = WorkQueue(UPLOADS, "packs to check")

    async def get(self, name_or_id: str) -> Pack:
        if pack := await self._find(name_or_id):
            return pack
        raise NotFound("pack_not_found", f"There is no pack {name_or_id!r}. See /v1/rulesets.")

    async def choose(self, rules: Rules, name_or_id: str | None) -> Pack:
        """The pack that a new match asks for, or the rule set's default."""
        if name_or_id is None:
            return next(iter(rules.packs().values()))
        if pack := await self._find(name_or_id):
            return pack
        detail = f"There is no pack {name_or_id!r}. Give a pack's id, or one of: {', '.join(rules.packs())}."
        raise AgainstTheRules("unknown_pack", detail)

    async def upload(self, body: bytes, retries: Retries) -> StoredPack:
        """Stores a pack. They are vetted one at a time, off the event loop."""
        pack = await self._vetting.run(lambda: pack_from_json(body))

        async def decide(transaction: Transaction) -> StoredPack:
            await include(transaction, pack)
            return StoredPack(pack.id, pack.ruleset, pack.content.name)

        return await self._transactions.run(decide, retries, StoredPack)

    async def _find(self, name_or_id: str) -> Pack | None:
        if pack := built_in(name_or_id):
            return pack
        return await self._repository.get(PACK, name_or_id) if _HASH.fullmatch(name_or_id) else None


async def include(transaction: Transaction, pack: Pack) -> None:
    """Stores the pack if it is new. A built-in one is played from the package, so its row may be damaged."""
    with suppress(*[Damaged] if built_in(pack.id) else []):
        if not await transaction.load(PACK, pack.id):
            transaction.append(PACK, pack.id, PackStored(Raw(pack.document)), state=pack)


def pack_from_json(text: bytes) -> Pack:
    return vetted(read_json(text, "The pack"), CURRENT)
