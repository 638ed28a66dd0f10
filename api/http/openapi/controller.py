"""Serves the OpenAPI document."""

from functools import cache

from litestar import MediaType, Response, get

from touchline.api.http.controllers.base import OpenController
from touchline.api.http.controllers.routes import CONTROLLERS
from touchline.api.http.openapi.document import as_text, build_document

_HEADERS = {
    "cache-control": "no-cache",
    "content-security-policy": "default-src 'none'",
    "x-content-type-options": "nosniff",
}


@cache
def _text() -> bytes:
    """Made when it is first asked for, so that a server starts sooner."""
    return as_text(build_document(CONTROLLERS)).encode()


class DocumentController(OpenController):
    response_headers = _HEADERS

    @get("/openapi.json")
    async def get_document(self) -> Response[bytes]:
        return Response(_text(), media_type=MediaType.JSON)
