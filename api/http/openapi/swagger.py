"""Serves the document, and Swagger UI from the files that `swagger-ui-py` installs."""

from base64 import b64encode
from functools import cache
from hashlib import sha256
from importlib.metadata import distribution

from litestar import MediaType, Response, get
from litestar.exceptions import NotFoundException
from litestar.params import FromPath

from touchline.api.http.controllers.base import OpenController
from touchline.api.http.controllers.routes import CONTROLLERS
from touchline.api.http.openapi.document import as_text, build_document

_FILES = {"swagger-ui-bundle.js": "text/javascript", "swagger-ui.css": "text/css"}
# Drawing the list of every schema would take seconds. Each operation still shows its own.
_SCRIPT = (
    'SwaggerUIBundle({url: "/openapi.json", dom_id: "#reference", deepLinking: true, '
    "defaultModelsExpandDepth: -1})"
)
_PAGE = f"""<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>API · Touchline</title>
<link rel="icon" href="/web/icon.svg">
<link rel="stylesheet" href="/docs/swagger-ui.css">
<link rel="stylesheet" href="/web/styles/reference.css">
<nav><a href="/">Back to the game</a></nav>
<main id="reference"></main>
<script src="/docs/swagger-ui-bundle.js"></script>
<script>{_SCRIPT}</script>
</html>
"""
_CSP = "content-security-policy"
_HASH = b64encode(sha256(_SCRIPT.encode()).digest()).decode()
_POLICY = (
    f"default-src 'none'; script-src 'self' 'sha256-{_HASH}'; "
    "style-src 'self' 'unsafe-inline'; img-src 'self' data:; connect-src 'self'; base-uri 'none'; "
    "form-action 'none'; frame-ancestors 'none'"
)


@cache
def _text() -> bytes:
    """Made when it is first asked for, so that a server starts sooner."""
    return as_text(build_document(CONTROLLERS)).encode()


@cache
def _file(name: str) -> bytes:
    return distribution("swagger-ui-py").locate_file(f"swagger_ui/static/{name}").read_bytes()  # type: ignore[attr-defined,no-any-return]


class ReferenceController(OpenController):
    response_headers = {"cache-control": "no-cache", "x-content-type-options": "nosniff"}  # noqa: RUF012

    @get("/openapi.json")
    async def get_document(self) -> Response[bytes]:
        return Response(_text(), media_type=MediaType.JSON, headers={_CSP: "default-src 'none'"})

    @get("/docs")
    async def get_reference(self) -> Response[str]:
        """The game keeps tokens under this origin, so only its own script may run."""
        return Response(_PAGE, media_type=MediaType.HTML, headers={_CSP: _POLICY})

    @get("/docs/{name:str}")
    async def get_file(self, name: FromPath[str]) -> Response[bytes]:
        if name not in _FILES:
            raise NotFoundException
        return Response(_file(name), media_type=_FILES[name])
