"""Keeps other sites' pages from writing here with a visitor's browser."""

from touchline.api.http.security.authentication import Connection
from touchline.service.refusals import Forbidden

_FORM_TYPES = ("", "text/plain", "multipart/form-data", "application/x-www-form-urlencoded")


def check_same_site(connection: Connection) -> None:
    if "origin" in connection.headers and _is_cross_site(connection):
        detail = "A page of another site may not write here, unless the host lists it in --cors-origins."
        raise Forbidden("cross_site_write", detail)


def _is_cross_site(connection: Connection) -> bool:
    """Browsers say so themselves, but only to HTTPS and loopback. Elsewhere the Origin must be the Host.

    A proxy may hide the Host. There, a request that another site could not send without CORS's leave will do.
    """
    headers, cors = connection.headers, connection.app.cors_config
    if cors and cors.is_origin_allowed(headers["origin"]):
        return False
    if site := headers.get("sec-fetch-site"):
        return site not in ("same-origin", "none")
    if headers["origin"].partition("://")[2] == headers.get("host"):
        return False
    media_type = headers.get("content-type", "").partition(";")[0].strip().lower()
    needed_leave = media_type not in _FORM_TYPES or "authorization" in headers or "idempotency-key" in headers
    return not (needed_leave and "x-forwarded-for" in headers)
