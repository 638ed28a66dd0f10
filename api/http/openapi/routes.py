"""Serves the document. It is made when first asked for, so that a server starts sooner."""

from functools import cache

from litestar import Response, get

from touchline.api.http.catalogue import OPERATIONS
from touchline.api.http.openapi.document import as_text, build_document
from touchline.api.http.operations import JSON

_HEADERS = {"cache-control": "no-cache", "x-content-type-options": "nosniff"}


@cache
def _document() -> bytes:
    return as_text(build_document(OPERATIONS)).encode()


@get("/openapi.json")
async def get_document() -> Response[bytes]:
    return Response(_document(), media_type=JSON, headers=_HEADERS)


CONTRACT_ROUTES = (get_document,)
