"""Decks, and sets of charts and teams."""

from typing import Any

import msgspec
from msgspec import Struct

from touchline.api.http.operations import Access, Call, get, post
from touchline.domain.games import AnyPack
from touchline.domain.packs.vetting import SIZE_LIMIT


class StoredPack(Struct, frozen=True):
    """Give its `id` as a new match's `pack`."""

    id: str
    ruleset: str
    name: str


@post("/v1/packs", access=Access.CREATOR, status=201, body_limit=SIZE_LIMIT, takes=AnyPack)
async def create_pack(call: Call, body: bytes) -> StoredPack:
    """Store a pack of your own.

    Start from what `GET /v1/packs/{id}` gives. The same content always gets the same id. A pack that could
    stall or crash a match is refused, and the problem lists its `flaws`, each with its path.
    """
    pack = await call.service.packs.upload(body)
    return await call.service.retries.remember(
        call.retry, StoredPack(pack.id, pack.ruleset, pack.content.name)
    )


@get("/v1/packs/{id}", returns=AnyPack)
async def get_pack(call: Call) -> Any:
    """Show a pack, by its id or by a built-in pack's name.

    The id is the SHA-256 of exactly these bytes, so a pack never changes.
    """
    return msgspec.Raw((await call.service.packs.get(call.id)).document)


OPERATIONS = (create_pack, get_pack)
