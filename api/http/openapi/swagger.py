"""Serves the document, and Litestar's Swagger UI on the files that `swagger-ui-py` installs."""

import re
from base64 import b64encode
from functools import cache
from hashlib import sha256
from importlib.metadata import distribution

from litestar import MediaType, Response, get
from litestar.exceptions import NotFoundException
from litestar.openapi.plugins import SwaggerRenderPlugin
from litestar.params import FromPath

from touchline.api.http.controllers.base import OpenController
from touchline.api.http.controllers.routes import CONTROLLERS
from touchline.api.http.openapi.document import as_text, build_document
from touchline.api.http.openapi.schemas import Json
from touchline.api.http.transport.request import ApiRequest

_FILES = {
    "swagger-ui-bundle.js": "text/javascript",
    "swagger-ui-standalone-preset.js": "text/javascript",
    "swagger-ui.css": "text/css",
}
_BUNDLE, _PRESET, _STYLES = (f"/docs/{name}" for name in _FILES)
_SWAGGER = SwaggerRenderPlugin(
    js_url=_BUNDLE,
    standalone_preset_js_url=_PRESET,
    css_url=_STYLES,
    favicon='<link rel="icon" href="/web/icon.svg">',
    style="<style>body { margin: 0 } nav { padding: 20px 20px 0; font-family: sans-serif }</style>",
)
_WAY_BACK = b'<body><nav><a href="/">Back to the game</a></nav>'
_CSP = "content-security-policy"
_POLICY = (
    "default-src 'none'; script-src 'self' 'sha256-{}'; style-src 'self' 'unsafe-inline'; "
    "img-src 'self' data:; connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)


@cache
def _document() -> Json:
    """Made when it is first asked for, so that a server starts sooner."""
    return build_document(CONTROLLERS)


@cache
def _text() -> bytes:
    return as_text(_document()).encode()


@cache
def _file(name: str) -> bytes:
    return distribution("swagger-ui-py").locate_file(f"swagger_ui/static/{name}").read_bytes()  # type: ignore[attr-defined,no-any-return]


class ReferenceController(OpenController):
    response_headers = {"cache-control": "no-cache", "x-content-type-options": "nosniff"}  # noqa: RUF012

    @get("/openapi.json")
    async def get_document(self) -> Response[bytes]:
        return Response(_text(), media_type=MediaType.JSON, headers={_CSP: "default-src 'none'"})

    @get("/docs")
    async def get_reference(self, request: ApiRequest) -> Response[bytes]:
        """The game keeps tokens under this origin, so only its own script may run."""
        page = _SWAGGER.render(request, _document()).replace(b"<body>", _WAY_BACK, 1)
        [script] = re.findall(rb"<script type='text/javascript'>(.*)</script>", page, re.DOTALL)
        policy = _POLICY.format(b64encode(sha256(script).digest()).decode())
        return Response(page, media_type=MediaType.HTML, headers={_CSP: policy})

    @get("/docs/{name:str}")
    async def get_file(self, name: FromPath[str]) -> Response[bytes]:
        if name not in _FILES:
            raise NotFoundException
        return Response(_file(name), media_type=_FILES[name])
