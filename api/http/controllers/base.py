"""What the controllers share."""

from collections.abc import Sequence

from litestar import Controller
from litestar.handlers import BaseRouteHandler, HTTPRouteHandler
from litestar.types import Guard

from touchline.api.http.guards import admit, identify


class OpenController(Controller):
    """Answers HEAD wherever it answers GET."""

    guards: Sequence[Guard] = ()
    # Answers depend on the token and hold secrets, so no cache may keep them.
    response_headers = {"cache-control": "no-store", "x-content-type-options": "nosniff"}  # noqa: RUF012

    def get_route_handlers(self) -> list[BaseRouteHandler]:
        handlers = super().get_route_handlers()
        for handler in handlers:
            if isinstance(handler, HTTPRouteHandler) and "GET" in handler.http_methods:
                handler.http_methods = {"GET", "HEAD"}
        return handlers


class ApiController(OpenController):
    """A token is optional unless a guard needs it, but a bad one is refused."""

    guards = (admit,)
    before_request = staticmethod(identify)
