"""Serves the document and its reference. Each is made when first asked for, so a server starts sooner."""

from functools import cache

from litestar import MediaType, Response, get

from touchline.api.http.catalogue import OPERATIONS
from touchline.api.http.openapi.document import as_text, build_document
from touchline.api.http.openapi.reference import CONTENT_SECURITY_POLICY, render_reference

_HEADERS = {
    "cache-control": "no-cache",
    "content-security-policy": CONTENT_SECURITY_POLICY,
    "x-content-type-options": "nosniff",
}


@cache
def _document() -> bytes:
    return as_text(build_document(OPERATIONS)).encode()


@cache
def _reference() -> bytes:
    return render_reference(build_document(OPERATIONS)).encode()


@get("/openapi.json")
async def get_document() -> Response[bytes]:
    return Response(_document(), media_type=MediaType.JSON, headers=_HEADERS)


@get("/docs")
async def get_reference() -> Response[bytes]:
    return Response(_reference(), media_type=MediaType.HTML, headers=_HEADERS)


CONTRACT_ROUTES = (get_document, get_reference)
