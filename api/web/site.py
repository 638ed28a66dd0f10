"""Serves the files in `static`: index.html at `/`, reference.html at `/docs`, and the rest under `/web`."""

from collections.abc import Iterator
from hashlib import sha256
from importlib.resources import files
from importlib.resources.abc import Traversable
from pathlib import PurePosixPath
from typing import Any, NamedTuple

from litestar import HttpMethod, Request, route
from litestar.exceptions import NotFoundException
from litestar.handlers import HTTPRouteHandler
from litestar.response.base import ASGIResponse
from litestar.types import ASGIApp

_PAGES = {"index.html": "/", "reference.html": "/docs"}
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


class _File(NamedTuple):
    content: bytes
    media_type: str
    etag: str

    @classmethod
    def of(cls, content: bytes, media_type: str) -> "_File":
        return cls(content, media_type, f'"{sha256(content).hexdigest()[:32]}"')


def page_route() -> HTTPRouteHandler:
    """The files are read at the start, so that no path from a request ever reaches the file system."""
    found = _walk(files("touchline.api.web") / "static", PurePosixPath("/web"))
    site = {
        _PAGES.get(path.name, str(path)): _File.of(file.read_bytes(), _MEDIA_TYPES[path.suffix])
        for path, file in found
        if path.suffix in _MEDIA_TYPES
    }

    @route([*_PAGES.values(), "/web/{file:path}"], http_method=[HttpMethod.GET, HttpMethod.HEAD])
    async def serve(request: Request[Any, Any, Any]) -> ASGIApp:
        if not (file := site.get(request.scope["path"])):
            raise NotFoundException
        headers = _HEADERS | {"etag": file.etag}
        if file.etag in request.headers.get("if-none-match", ""):
            return ASGIResponse(status_code=304, headers=headers)
        return ASGIResponse(body=file.content, media_type=file.media_type, headers=headers)

    return serve


def _walk(folder: Traversable, path: PurePosixPath) -> Iterator[tuple[PurePosixPath, Traversable]]:
    for entry in folder.iterdir():
        if entry.is_dir():
            yield from _walk(entry, path / entry.name)
        else:
            yield path / entry.name, entry
