"""Every error, as an RFC 9457 problem with a stable code."""

import logging
import math
from http import HTTPStatus
from typing import Any

import msgspec
from litestar import Request, Response
from litestar.exceptions import HTTPException, ValidationException
from msgspec import Struct

from touchline.domain.match.model.packs import Flaw
from touchline.domain.packs.vetting import PackRefused
from touchline.domain.refusals import AgainstTheRules, Malformed, NotNow, Refusal
from touchline.service.refusals import Damaged, Forbidden, NotFound, Unauthenticated, Unavailable

PROBLEM_JSON = "application/problem+json"
_DETAIL_LIMIT = 2_000

logger = logging.getLogger(__name__)


class TooLarge(Refusal):
    pass


class TooManyRequests(Refusal):
    def __init__(self, detail: str, wait: float) -> None:
        super().__init__("rate_limited", detail)
        self.wait = wait


class Problem(Struct, frozen=True, omit_defaults=True):
    """An RFC 9457 problem. `code` is stable, for programs; `detail` says how to mend the request.

    Only a refused pack has `flaws`.
    """

    type: str
    title: str
    status: int
    code: str
    detail: str
    flaws: tuple[Flaw, ...] = ()


STATUSES: dict[type[Refusal], int] = {
    Malformed: 400,
    Unauthenticated: 401,
    Forbidden: 403,
    NotFound: 404,
    NotNow: 409,
    TooLarge: 413,
    AgainstTheRules: 422,
    TooManyRequests: 429,
    Damaged: 500,
    Unavailable: 503,
}
_ROUTING = {
    404: ("no_such_route", "There is no such route. /docs lists them all."),
    405: ("method_not_allowed", "This route does not take that method. /docs lists those that it does."),
}


def status_of(refusal: Refusal) -> int:
    return next(status for kind, status in STATUSES.items() if isinstance(refusal, kind))


def title_of(status: int) -> str:
    """RFC 9110's name for it. Python has two of those names only from 3.13."""
    return {413: "Content Too Large", 422: "Unprocessable Content"}.get(status, HTTPStatus(status).phrase)


def invalid_query(message: str, name: str) -> Malformed:
    return Malformed("invalid_query", f"In the query: {message} - at `{name}`.")


def problem_response(request: Request[Any, Any, Any], error: Exception) -> Response[bytes]:
    """The one handler for every exception."""
    headers: dict[str, str] = {}
    if isinstance(error, ValidationException) and isinstance(error.extra, list):
        error = invalid_query(error.extra[0]["message"], error.extra[0]["key"])
    if isinstance(error, Refusal):
        status = status_of(error)
        code, detail = error.code, error.detail
    elif isinstance(error, HTTPException) and error.status_code < 500:
        status = error.status_code
        code, detail = _ROUTING.get(status, ("bad_request", error.detail))
        headers |= error.headers or {}
    else:
        logger.error("%s %r failed", request.method, request.scope["path"], exc_info=error)
        status, code, detail = 500, "internal_error", "Something went wrong on our side. The log has more."
    if status == 401:
        headers["WWW-Authenticate"] = "Bearer"
    if status in (429, 503):
        headers["Retry-After"] = str(math.ceil(error.wait) if isinstance(error, TooManyRequests) else 1)
    flaws = tuple(error.flaws) if isinstance(error, PackRefused) else ()
    return Response(
        problem(status, code, detail, flaws), status_code=status, media_type=PROBLEM_JSON, headers=headers
    )


def problem(status: int, code: str, detail: str, flaws: tuple[Flaw, ...] = ()) -> bytes:
    detail = detail if len(detail) <= _DETAIL_LIMIT else f"{detail[:_DETAIL_LIMIT]}…"
    return msgspec.json.encode(Problem("about:blank", title_of(status), status, code, detail, flaws))
