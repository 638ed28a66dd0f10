"""The OpenAPI document."""

import json
import re
from collections.abc import Mapping, Sequence
from http import HTTPStatus
from importlib.metadata import version
from inspect import cleandoc
from typing import Any

from litestar import Controller, MediaType

from touchline.api.http.openapi.answers import example_answers
from touchline.api.http.openapi.operations import Operation, operations_of
from touchline.api.http.openapi.parameters import SECURITY_SCHEMES, parameters_of, query_types, security_of
from touchline.api.http.openapi.refusals import refusal_components, refusals_of
from touchline.api.http.openapi.schemas import Json, Schemas
from touchline.api.http.schemas.problems import Problem
from touchline.api.http.transport.request import BODY_LIMIT
from touchline.api.http.transport.sse import EVENT_STREAM
from touchline.domain.match.model.sides import Side
from touchline.service.webhooks.payloads import CompetitionNotice, MatchNotice

JSON = MediaType.JSON.value

_NOTICES: dict[type, str] = {MatchNotice: "News of a match", CompetitionNotice: "News of a competition"}

_INTRODUCTION = """\
Tabletop football, five-a-side and eleven-a-side, against people, bots and built-in AI managers.

One loop plays both games. Create a match with `POST /v1/matches`, and keep the token that comes back. \
While `match.decision` is not null, send any one of `match.decision.actions`, as it stands, to \
`POST /v1/matches/{id}/commands` with `Authorization: Bearer <token>`. Each reply has what happened and the \
match after it. AI seats act before the reply.

Every error is an RFC 9457 problem with a stable `code`, and a refused request changes nothing. Every POST \
is safe to send again if it has an `Idempotency-Key`. Times are RFC 3339, in UTC. Unknown fields in a \
request are refused; responses may gain fields and kinds of event in later releases."""


def build_document(controllers: Sequence[type[Controller]]) -> Json:
    operations = [operation for controller in controllers for operation in operations_of(controller)]
    bodies = [operation.takes for operation in operations if not isinstance(operation.takes, str | None)]
    queries = [kind for operation in operations for kind in query_types(operation).values()]
    returned = [
        kind for each in operations for kind in (each.returns, each.handler.opt.get("minimal")) if kind
    ]
    schemas = Schemas(
        [Side, *queries, *bodies],
        [Problem, *_NOTICES, *returned],
    )
    answers = example_answers()
    paths: Json = {}
    for operation in operations:
        described = _operation(operation, schemas, answers.get(operation.id, {}))
        paths.setdefault(operation.path, {})[operation.method.lower()] = described
    return {
        "openapi": "3.1.0",
        "info": {"title": "Touchline", "version": version("touchline"), "description": _INTRODUCTION},
        "servers": [{"url": "/"}],
        "tags": [{"name": tag} for tag in dict.fromkeys(operation.tag for operation in operations)],
        "paths": paths,
        "webhooks": {kind.__name__: _webhook(schemas.of(kind), about) for kind, about in _NOTICES.items()},
        "components": {
            "securitySchemes": SECURITY_SCHEMES,
            "responses": refusal_components(),
            "schemas": dict(sorted(schemas.components.items())),
        },
    }


def as_text(document: Json) -> str:
    return json.dumps(document, indent=2) + "\n"


def _webhook(body: Json, summary: str) -> Json:
    headers = ("webhook-id", "webhook-timestamp", "webhook-signature")
    post = {
        "summary": summary,
        "description": "Signed as Standard Webhooks specifies, with the secret from `POST /v1/webhooks`.",
        "parameters": [
            {"name": name, "in": "header", "required": True, "schema": {"type": "string"}} for name in headers
        ],
        "requestBody": {"required": True, "content": {JSON: {"schema": body}}},
        "responses": {
            "2XX": {"description": "It is delivered."},
            "410": {"description": "Nothing more is sent to this webhook."},
            "default": {"description": "It is tried again later, and no sooner than any `Retry-After` asks."},
        },
    }
    return {"post": post}


def _operation(operation: Operation, schemas: Schemas, answers: Json) -> Json:
    summary, _, description = cleandoc(operation.handler.fn.__doc__ or "").partition("\n\n")
    described = {
        "operationId": operation.id,
        "tags": [operation.tag],
        "summary": " ".join(summary.split()).removesuffix("."),
        "description": re.sub(r"(?<!\n)\n(?!\n)", " ", description),
        "security": security_of(operation),
        "parameters": list(parameters_of(operation, schemas)),
        "requestBody": _request_body(operation, schemas),
        "responses": _successes(operation, schemas, answers) | refusals_of(operation),
    }
    return {key: value for key, value in described.items() if value or key == "security"}


def _request_body(operation: Operation, schemas: Schemas) -> Json | None:
    body, limit = operation.takes, operation.handler.request_max_body_size
    at_most = f"most {limit if isinstance(limit, int) else BODY_LIMIT:,} bytes."
    if body is None:
        return None
    if isinstance(body, str):
        # No route reads Content-Type, and generators know how to send a file only under this one.
        upload = {"application/octet-stream": {"schema": {"type": "string", "format": "binary"}}}
        return {
            "description": f"A file in the format `{body}`, of at {at_most}",
            "required": True,
            "content": upload,
        }
    content = _content(schemas.of(body), operation.handler.opt.get("examples", {}))
    return {"description": f"At {at_most}", "required": True, "content": {JSON: content}}


def _successes(operation: Operation, schemas: Schemas, answers: Json) -> Json:
    handler = operation.handler
    if operation.returns is None:
        return {str(handler.status_code): {"description": HTTPStatus(handler.status_code).phrase}}
    schema, ended = schemas.of(operation.returns), {}
    if minimal := handler.opt.get("minimal"):
        schema = {"anyOf": [schema, schemas.of(minimal)]}
    if handler.media_type == EVENT_STREAM:
        schema, ended = _event_stream(schema), {"204": {"description": "There are no more events."}}
    media_types = (handler.media_type or JSON, *handler.opt.get("also_as", ()))
    content = {media_type: _content(schema, answers) for media_type in media_types}
    return {
        str(handler.status_code): {"description": HTTPStatus(handler.status_code).phrase, "content": content}
    } | ended


def _content(schema: Json, examples: Mapping[str, Any]) -> Json:
    named = {
        re.sub(r"\W+", "_", summary.lower()): {"summary": summary, "value": value}
        for summary, value in examples.items()
    }
    return {"schema": schema} | ({"examples": named} if named else {})


def _event_stream(data: Json) -> Json:
    """OpenAPI 3.1 leaves it open whether this describes the stream or each message, and tools differ."""
    message = {
        "description": "One message.",
        "type": "object",
        "properties": {
            "id": {"type": "string", "description": "What to send as `Last-Event-ID` to resume."},
            "data": {"type": "string", "contentMediaType": JSON, "contentSchema": data},
        },
        "required": ["data"],
    }
    return {"oneOf": [{"description": "The whole stream.", "type": "string"}, message]}
