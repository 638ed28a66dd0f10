"""The Litestar application. The service runs for its lifespan."""

from litestar import Litestar
from litestar.config.cors import CORSConfig
from litestar.datastructures import State

from touchline.api.http.controllers.routes import CONTROLLERS
from touchline.api.http.openapi.controller import DocumentController
from touchline.api.http.schemas.problems import problem_response
from touchline.api.http.security.rate_limit import RateLimit
from touchline.api.http.settings import HttpSettings
from touchline.api.http.transport.request import BODY_LIMIT, ApiRequest
from touchline.api.web.site import page_route
from touchline.service.application import Touchline


def create_app(service: Touchline, settings: HttpSettings) -> Litestar:
    rate_limit = RateLimit(settings.rate_limit) if settings.rate_limit else None
    return Litestar(
        route_handlers=[*CONTROLLERS, DocumentController, page_route()],
        state=State({"service": service, "settings": settings, "rate_limit": rate_limit}, deep_copy=False),
        lifespan=[service.running()],
        request_class=ApiRequest,
        request_max_body_size=BODY_LIMIT,
        exception_handlers={Exception: problem_response},
        cors_config=_cors(settings),
        openapi_config=None,
        logging_config=None,
    )


def _cors(settings: HttpSettings) -> CORSConfig | None:
    if not settings.cors_origins:
        return None
    return CORSConfig(
        allow_origins=list(settings.cors_origins),
        allow_methods=["GET", "HEAD", "POST", "DELETE"],
        allow_headers=[
            "Authorization",
            "Content-Type",
            "Idempotency-Key",
            "Last-Event-ID",
            "Prefer",
            "X-Host-Key",
        ],
        expose_headers=["Content-Disposition", "Preference-Applied", "Retry-After", "X-Request-ID"],
    )
