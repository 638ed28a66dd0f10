"""The Litestar application."""

from litestar import Litestar
from litestar.config.cors import CORSConfig

from touchline.api.http.catalogue import OPERATIONS
from touchline.api.http.gateway import Gateway
from touchline.api.http.openapi.routes import CONTRACT_ROUTES
from touchline.api.http.problems import problem_response
from touchline.api.http.settings import HttpSettings
from touchline.api.web.site import page_routes
from touchline.service.application import Touchline


def create_app(service: Touchline, settings: HttpSettings) -> Litestar:
    gateway = Gateway(service, settings)
    return Litestar(
        route_handlers=[
            *(gateway.route(operation) for group in OPERATIONS.values() for operation in group),
            *CONTRACT_ROUTES,
            *page_routes(),
        ],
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
        allow_methods=["GET", "POST"],
        allow_headers=["Authorization", "Content-Type", "Idempotency-Key", "Last-Event-ID", "X-Host-Key"],
        expose_headers=["Retry-After", "X-Request-ID"],
    )
