"""Decks, and sets of charts and teams."""

from litestar import MediaType, Response, get, post
from litestar.di import NamedDependency
from litestar.params import FromPath

from touchline.api.http.controllers.base import ApiController, provide
from touchline.api.http.security.guards import needs_host_key
from touchline.api.http.transport.request import ApiRequest
from touchline.domain.games import AnyPack
from touchline.domain.packs.vetting import SIZE_LIMIT
from touchline.service.packs.commands import PackCommands
from touchline.service.packs.queries import PackQueries
from touchline.service.packs.views import StoredPack


class PackController(ApiController):
    path = "/v1/packs"
    tags = ("packs",)
    dependencies = provide(packs=PackCommands, pack_queries=PackQueries)

    @post(guards=[needs_host_key], request_max_body_size=SIZE_LIMIT, takes=AnyPack)
    async def create_pack(self, request: ApiRequest, packs: NamedDependency[PackCommands]) -> StoredPack:
        """Store a pack of your own.

        Start from what `GET /v1/packs/{id}` gives. The same content always gets the same id. A pack that
        could stall or crash a match is refused, and the problem lists its `flaws`, each with its path.
        """
        return await packs.upload(await request.body())

    @get("/{id:str}", returns=AnyPack)
    async def get_pack(
        self, pack_queries: NamedDependency[PackQueries], id: FromPath[str]
    ) -> Response[bytes]:
        """Show a pack, by its id or by a built-in pack's name.

        The id is the SHA-256 of exactly these bytes, so a pack never changes.
        """
        return Response((await pack_queries.get(id)).document, media_type=MediaType.JSON)
