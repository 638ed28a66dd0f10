"""Serves the files in `static`: index.html at `/`, and the rest under `/web`."""

from collections.abc import Iterator
from hashlib import sha256
from importlib.resources import files
from importlib.resources.abc import Traversable
from pathlib import PurePosixPath
from typing import Any

from litestar import HttpMethod, Request
from litestar.handlers import HTTPRouteHandler
from litestar.response.base import ASGIResponse
from litestar.types import ASGIApp

_MEDIA_TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}

# Trusted Types with no policy allowed make the browser refuse to parse any string as markup.
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
    "require-trusted-types-for 'script'; trusted-types 'none'"
)
_HEADERS = {
    "content-security-policy": _POLICY,
    # The files' names never change, so a browser must ask each time, or it could mix two releases.
    "cache-control": "no-cache",
    # The address of an unlisted match is all that it takes to watch it.
    "referrer-policy": "no-referrer",
    "x-content-type-options": "nosniff",
}


def page_routes() -> list[HTTPRouteHandler]:
    """A route for each file, so that no path from a request ever reaches the file system."""
    found = _walk(files("touchline.api.web") / "static", PurePosixPath("/web"))
    return [_route(path, file.read_bytes()) for path, file in found if path.suffix in _MEDIA_TYPES]


def _walk(folder: Traversable, path: PurePosixPath) -> Iterator[tuple[PurePosixPath, Traversable]]:
    for entry in folder.iterdir():
        if entry.is_dir():
            yield from _walk(entry, path / entry.name)
        else:
            yield path / entry.name, entry


def _route(path: PurePosixPath, content: bytes) -> HTTPRouteHandler:
    etag = f'"{sha256(content).hexdigest()[:32]}"'
    headers = _HEADERS | {"etag": etag}

    async def serve(request: Request[Any, Any, Any]) -> ASGIApp:
        if etag in request.headers.get("if-none-match", ""):
            return ASGIResponse(status_code=304, headers=headers)
        return ASGIResponse(body=content, media_type=_MEDIA_TYPES[path.suffix], headers=headers)

    address = "/" if path.name == "index.html" else str(path)
    return HTTPRouteHandler(address, http_method=[HttpMethod.GET, HttpMethod.HEAD])(serve)
