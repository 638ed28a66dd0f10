"""For a host's monitoring."""

from msgspec import Struct

from touchline.api.http.operations import Access, Call, get


class Health(Struct, frozen=True):
    """All is well. Anything else is a 503."""

    status: str = "ok"


@get("/health/live", access=Access.OPEN)
async def check_live(call: Call) -> Health:
    """Say that the process is running."""
    return Health()


@get("/health/ready", access=Access.OPEN, errors=(503,))
async def check_ready(call: Call) -> Health:
    """Say that the store answers, and that the projections have caught up with it."""
    await call.service.follower.rounds.complete()
    await call.service.projector.catch_up()
    return Health()


OPERATIONS = (check_live, check_ready)
