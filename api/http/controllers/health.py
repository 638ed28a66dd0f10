"""For a host's monitoring. No credential is read, and no rate limit applies."""

from litestar import Response, get
from litestar.di import NamedDependency
from msgspec import Struct

from touchline.api.http.controllers.base import OpenController
from touchline.service.application import Touchline


class Health(Struct, frozen=True):
    """All is well. Anything else is a 503."""

    status: str = "ok"


class HealthController(OpenController):
    tags = ("health",)

    @get("/health/live")
    async def check_live(self) -> Health:
        """Say that the process is running."""
        return Health()

    @get("/health/ready", errors=[503])
    async def check_ready(self, service: NamedDependency[Touchline]) -> Health:
        """Say that the store answers, that no write has just failed, and that the lists are up to date."""
        await service.kernel.check_ready()
        return Health()

    @get("/metrics", media_type="text/plain", returns=str)
    async def get_metrics(self, service: NamedDependency[Touchline]) -> Response[bytes]:
        """Give Prometheus its metrics."""
        return Response(await service.exposition(), media_type="text/plain; version=0.0.4")
