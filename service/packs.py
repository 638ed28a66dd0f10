"""Packs by content hash. A match's pack is stored before it, so it outlives any edit of the built-in ones."""

import asyncio
import re
from collections import OrderedDict
from contextlib import suppress

import msgspec

from touchline.domain.games import CURRENT, stored_pack
from touchline.domain.match.packs import Pack
from touchline.domain.match.refusals import AgainstTheRules
from touchline.domain.match.ruleset import Rules
from touchline.domain.packs.vetting import vetted
from touchline.service.json_input import read_json
from touchline.service.refusals import NotFound, Unavailable
from touchline.service.store.committer import Committer, Conflict
from touchline.service.store.entries import PackStored, following, pack_stream
from touchline.service.store.log import Log

ADMITTED = 8
"""Uploads that may be in hand or waiting. Past it they are refused at once."""

_CACHED = 32
_HASH = re.compile("[0-9a-f]{64}")


class Packs:
    def __init__(self, log: Log, committer: Committer) -> None:
        self._log, self._committer = log, committer
        self._built_in = {
            key: pack
            for rules in CURRENT.values()
            for name, pack in rules.packs().items()
            for key in (name, pack.id)
        }
        self._stored: OrderedDict[str, Pack] = OrderedDict()
        self._vetting = asyncio.Lock()
        self._admitted = 0

    async def get(self, name_or_id: str) -> Pack:
        pack = self._built_in.get(name_or_id) or await self._find(name_or_id)
        if pack is None:
            raise NotFound("pack_not_found", f"There is no pack {name_or_id!r}. See /v1/rulesets.")
        return pack

    async def choose(self, rules: Rules, name_or_id: str | None) -> Pack:
        """The pack that a new match asks for, or the rule set's default."""
        if name_or_id is None:
            return next(iter(rules.packs().values()))
        try:
            return await self.get(name_or_id)
        except NotFound:
            detail = (
                f"There is no pack {name_or_id!r}. Give a pack's id, or one of: {', '.join(rules.packs())}."
            )
            raise AgainstTheRules("unknown_pack", detail) from None

    async def upload(self, body: bytes) -> Pack:
        """Vets one pack at a time, off the event loop, and stores it."""
        if self._admitted >= ADMITTED:
            raise Unavailable("overloaded", "Too many packs are being checked. Try again shortly.")
        self._admitted += 1
        try:
            async with self._vetting:
                pack = await asyncio.to_thread(pack_from_json, body)
        finally:
            self._admitted -= 1
        await self.store(pack)
        return pack

    async def store(self, pack: Pack) -> None:
        """Storing a pack twice, even at once, is harmless."""
        if await self._find(pack.id) is None:
            with suppress(Conflict):
                await self._committer.commit(
                    following(pack_stream(pack.id), 0, PackStored(msgspec.Raw(pack.document)))
                )

    async def _find(self, pack_id: str) -> Pack | None:
        if pack_id in self._stored:
            self._stored.move_to_end(pack_id)
            return self._stored[pack_id]
        if not (_HASH.fullmatch(pack_id) and (entries := await self._log.read(pack_stream(pack_id)))):
            return None
        document = bytes(entries[0].payload.document)
        pack = self._built_in.get(pack_id) or stored_pack(document)
        self._stored[pack_id] = pack
        if len(self._stored) > _CACHED:
            self._stored.popitem(last=False)
        return pack


def pack_from_json(text: bytes) -> Pack:
    return vetted(read_json(text, "The pack"), CURRENT)
