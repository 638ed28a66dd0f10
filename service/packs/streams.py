"""Packs in the store. Each is kept with the first match that uses it, and so outlives any release."""

from collections.abc import Sequence

from msgspec import Raw, Struct

from touchline.domain.games import CURRENT, stored_pack
from touchline.domain.match.model.packs import Pack
from touchline.service.kernel.streams import Lookup, StreamKind


class PackStored(Struct, frozen=True):
    document: Raw


class _PackKind(StreamKind[Pack, PackStored]):
    def fold(self, id: str, state: Pack | None, events: Sequence[PackStored], lookup: Lookup) -> Pack:
        pack = stored_pack(bytes(events[0].document))
        if pack.id != id:
            raise ValueError("its content does not have its hash")
        return pack


PACK = _PackKind("pack", [PackStored], cached=32)


def built_in(name_or_id: str) -> Pack | None:
    packs = (named for rules in CURRENT.values() for named in rules.every_pack())
    return next((pack for name, pack in packs if name_or_id in (name, pack.id)), None)
