"""What a client should know of the server before it asks for anything."""

from datetime import datetime

from litestar import get
from litestar.di import NamedDependency
from msgspec import Struct

from touchline.api.http.controllers.base import ApiController, provide
from touchline.api.http.security.guards import lacks_host_key
from touchline.api.http.transport.request import ApiRequest
from touchline.service.kernel.core import Kernel


class ServerInfo(Struct, frozen=True):
    """Deadlines go by this `time`. A server is `locked` if the request lacks its host key."""

    time: datetime
    locked: bool


class ServerController(ApiController):
    tags = ("health",)
    dependencies = provide(kernel=Kernel)

    @get("/v1/server")
    async def get_server(self, request: ApiRequest, kernel: NamedDependency[Kernel]) -> ServerInfo:
        """Give the server's time, and say whether creating anything needs a host key.

        Send `X-Host-Key` to learn whether it is the right one.
        """
        return ServerInfo(kernel.now(), lacks_host_key(request))
