"""For a host's monitoring."""

from litestar.response.base import ASGIResponse
from litestar.types import ASGIApp
from msgspec import Struct

from touchline.api.http.operations import Access, Call, get
from touchline.service.metrics import exposition

_PROMETHEUS_TEXT = "text/plain; version=0.0.4"


class Health(Struct, frozen=True):
    """All is well. Anything else is a 503."""

    status: str = "ok"


@get("/health/live", access=Access.OPEN)
async def check_live(call: Call) -> Health:
    """Say that the process is running."""
    return Health()


@get("/health/ready", access=Access.OPEN, errors=(503,))
async def check_ready(call: Call) -> Health:
    """Say that the store answers, that no write has just failed, and that the projections have caught up."""
    await call.service.check_ready()
    return Health()


@get("/metrics", access=Access.OPEN, media_type="text/plain", returns=str)
async def get_metrics(call: Call) -> ASGIApp:
    """Give Prometheus its metrics."""
    await call.service.measure()
    return ASGIResponse(body=exposition(), media_type=_PROMETHEUS_TEXT)


OPERATIONS = (check_live, check_ready, get_metrics)
