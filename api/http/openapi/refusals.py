"""The errors of an operation, and what each status means."""

from litestar.params import QueryParameter

from touchline.api.http.openapi.codes import codes_by_status
from touchline.api.http.openapi.operations import Operation
from touchline.api.http.openapi.schemas import Json, reference
from touchline.api.http.schemas.problems import PROBLEM_JSON, title_of

# Each status has its meaning, then the code and detail of an example.
_MEANINGS = {
    400: (
        "The request is malformed: bad JSON, a wrong type, an unknown field or a value out of range.",
        "invalid_body",
        "Object missing required field `seats`. /docs shows what this route takes.",
    ),
    401: (
        "A token, ticket or host key is missing, wrong or replaced.",
        "bad_token",
        "The Authorization header must read `Bearer <token>`.",
    ),
    403: (
        "The credential is good, but not for this; or its account is banned; or another site's page wrote.",
        "not_your_seat",
        "That token is for a seat in another match.",
    ),
    404: ("There is no such thing.", "no_such_seat", "The seats are `home` and `away`."),
    405: (
        "The route does not take that method.",
        "method_not_allowed",
        "This route does not take that method.",
    ),
    408: ("The request arrived too slowly.", "request_timeout", "The request did not arrive in time."),
    409: (
        "Not now: out of turn, a stale decision, a seat that is taken, or a match at another stage.",
        "match_over",
        "The match is over. Start another, or fork this one.",
    ),
    413: ("The body is too large.", "too_large", "This route takes a body of at most 65,536 bytes."),
    422: (
        "It is against the rules, or the Idempotency-Key was first used with another body.",
        "no_keeper",
        "A line-up needs a keeper at GK.",
    ),
    429: (
        "There have been too many requests from this address.",
        "rate_limited",
        "This server limits requests from one address to 100 a second. Slow down.",
    ),
    431: ("The headers are too large.", "headers_too_large", "The request's headers are too large."),
    500: (
        "A fault of the server's.",
        "internal_error",
        "Something went wrong on our side. The log has more.",
    ),
    503: (
        "The server is busy or cannot reach its store. Try again, with the same Idempotency-Key.",
        "store_unavailable",
        "The store is not answering. Try again shortly.",
    ),
}
_RETRY_AFTER = {
    "Retry-After": {"description": "Seconds to wait.", "required": True, "schema": {"type": "integer"}}
}
_HEADERS = {
    401: {"WWW-Authenticate": {"required": True, "schema": {"type": "string", "const": "Bearer"}}},
    429: _RETRY_AFTER,
    503: _RETRY_AFTER,
}


def refusals_of(operation: Operation) -> Json:
    statuses = {500, *operation.handler.opt.get("errors", ())}
    if operation.takes_tokens:
        statuses |= {401, 403, 429, 503}
    if operation.method == "POST":
        statuses |= {400, 408, 413, 422}
    if operation.parameters(QueryParameter):
        statuses.add(400)
    if "{" in operation.path:
        statuses.add(404)
    return {str(status): {"$ref": f"#/components/responses/Problem{status}"} for status in sorted(statuses)}


def refusal_components() -> Json:
    codes = codes_by_status()
    return {f"Problem{status}": _response(status, codes[status]) for status in _MEANINGS}


def _response(status: int, codes: list[str]) -> Json:
    meaning, code, detail = _MEANINGS[status]
    example = {
        "type": "about:blank",
        "title": title_of(status),
        "status": status,
        "code": code,
        "detail": detail,
    }
    listed = ", ".join(f"`{each}`" for each in codes)
    response = {
        "description": f"{meaning} The `code` is one of these, or one that a later release adds: {listed}.",
        "x-codes": codes,
        "content": {PROBLEM_JSON: {"schema": reference("Problem"), "example": example}},
    }
    return response | ({"headers": _HEADERS[status]} if status in _HEADERS else {})
