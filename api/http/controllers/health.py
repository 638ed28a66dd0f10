"""For a host's monitoring. No credential is read, and no rate limit applies."""

from litestar import Response, get
from litestar.di import NamedDependency
from msgspec import Struct

from touchline.api.http.controllers.base import OpenController, provide
from touchline.service import metrics
from touchline.service.kernel.core import Kernel


class Health(Struct, frozen=True):
    """All is well. Anything else is a 503."""

    status: str = "ok"


class HealthController(OpenController):
    tags = ("health",)
    dependencies = provide(kernel=Kernel)

    @get("/health/live")
    async def check_live(self) -> Health:
        """Say that the process is running."""
        return Health()

    @get("/health/ready", errors=[503])
    async def check_ready(self, kernel: NamedDependency[Kernel]) -> Health:
        """Say that the store answers, that no write has just failed, and that the lists are up to date."""
        await kernel.check_ready()
        return Health()

    @get("/metrics", media_type="text/plain", returns=str)
    async def get_metrics(self, kernel: NamedDependency[Kernel]) -> Response[bytes]:
        """Give Prometheus its metrics."""
        await kernel.measure()
        return Response(metrics.exposition(), media_type="text/plain; version=0.0.4")
