"""Decks, and sets of charts and teams."""

from typing import Any

import msgspec

from touchline.api.http.operations import Call, get
from touchline.domain.games import AnyPack


@get("/v1/packs/{id}", returns=AnyPack)
async def get_pack(call: Call) -> Any:
    """Show a pack, by its id or by a built-in pack's name.

    The id is the SHA-256 of exactly these bytes, so a pack never changes.
    """
    return msgspec.Raw((await call.service.packs.get(call.id)).document)


OPERATIONS = (get_pack,)
