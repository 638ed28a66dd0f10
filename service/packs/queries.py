"""Finding a pack by its name or id."""

import re

from touchline.domain.match.interface.ruleset import Rules
from touchline.domain.match.model.packs import Pack
from touchline.domain.refusals import AgainstTheRules
from touchline.service.kernel.core import Kernel
from touchline.service.packs.streams import PACK, built_in
from touchline.service.refusals import NotFound

_HASH = re.compile("[0-9a-f]{64}")


class PackQueries:
    def __init__(self, kernel: Kernel) -> None:
        self._repository = kernel.repository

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

    async def _find(self, name_or_id: str) -> Pack | None:
        if pack := built_in(name_or_id):
            return pack
        return await self._repository.get(PACK, name_or_id) if _HASH.fullmatch(name_or_id) else None
