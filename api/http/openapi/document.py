"""The OpenAPI document."""

import json
import re
from collections.abc import Mapping, Sequence
from http import HTTPStatus
from importlib.metadata import version
from typing import Any

from touchline.api.http.openapi.answers import example_answers
from touchline.api.http.openapi.parameters import SECURITY_SCHEMES, parameters_of, query_fields, security_of
from touchline.api.http.openapi.refusals import refusal_components, refusals_of
from touchline.api.http.openapi.schemas import Json, Schemas
from touchline.api.http.operations import JSON, Operation
from touchline.api.http.problems import Problem
from touchline.api.http.sse import EVENT_STREAM
from touchline.domain.match.sides import Side

_INTRODUCTION = """\
Tabletop football, five-a-side and eleven-a-side, against people, bots and built-in AI managers.

One loop plays both games. Create a match with `POST /v1/matches`, and keep the token that comes back. \
While `match.decision` is not null, send any one of `match.decision.actions`, as it stands, to \
`POST /v1/matches/{id}/commands` with `Authorization: Bearer <token>`. Each reply has what happened and the \
match after it. AI seats act before the reply.

Every error is an RFC 9457 problem with a stable `code`, and a refused request changes nothing. Every POST \
is safe to send again if it has an `Idempotency-Key`. Times are RFC 3339, in UTC. Unknown fields in a \
request are refused; responses may gain fields and kinds of event in later releases."""


def build_document(catalogue: Mapping[str, Sequence[Operation]]) -> Json:
    operations = [operation for group in catalogue.values() for operation in group]
    bodies = [_taken(operation) for operation in operations]
    queries = [field.type for operation in operations for field in query_fields(operation)]
    schemas = Schemas(
        requests=[Side, *queries, *(body for body in bodies if body not in (None, bytes))],
        responses=[Problem, *map(_returned, operations)],
    )
    answers = example_answers()
    paths: Json = {}
    for tag, group in catalogue.items():
        for operation in group:
            paths.setdefault(operation.path, {})[operation.method.lower()] = _operation(
                operation, tag, schemas, answers.get(operation.id, {})
            )
    return {
        "openapi": "3.1.0",
        "info": {"title": "Touchline", "version": version("touchline"), "description": _INTRODUCTION},
        "servers": [{"url": "/"}],
        "tags": [{"name": tag} for tag in catalogue],
        "paths": paths,
        "components": {
            "securitySchemes": SECURITY_SCHEMES,
            "responses": refusal_components(),
            "schemas": dict(sorted(schemas.components.items())),
        },
    }


def as_text(document: Json) -> str:
    return json.dumps(document, indent=2) + "\n"


def _taken(operation: Operation) -> Any:
    return operation.takes or operation.annotation("body")


def _returned(operation: Operation) -> Any:
    return operation.returns or operation.annotation("return")


def _operation(operation: Operation, tag: str, schemas: Schemas, answers: Json) -> Json:
    summary, _, description = operation.description.partition("\n\n")
    described = {
        "operationId": operation.id,
        "tags": [tag],
        "summary": " ".join(summary.split()).removesuffix("."),
        "description": re.sub(r"(?<!\n)\n(?!\n)", " ", description),
        "security": security_of(operation),
        "parameters": list(parameters_of(operation, schemas)),
        "requestBody": _request_body(operation, schemas),
        "responses": {str(operation.status): _success(operation, schemas, answers)} | refusals_of(operation),
    }
    return {key: value for key, value in described.items() if value or key == "security"}


def _request_body(operation: Operation, schemas: Schemas) -> Json | None:
    body, limit = _taken(operation), f"{operation.body_limit:,} bytes"
    if body is None:
        return None
    if body is bytes:
        # No route reads Content-Type, and generators know how to send a file only under this one.
        upload = {"application/octet-stream": {"schema": {"type": "string", "format": "binary"}}}
        description = f"A file in the format `{operation.body_media_type}`, of at most {limit}."
        return {"description": description, "required": True, "content": upload}
    content = _content(schemas.of(body), operation.examples)
    return {"description": f"At most {limit}.", "required": True, "content": {JSON: content}}


def _success(operation: Operation, schemas: Schemas, answers: Json) -> Json:
    schema = schemas.of(_returned(operation))
    if operation.media_type == EVENT_STREAM:
        schema = _event_stream(schema)
    return {
        "description": HTTPStatus(operation.status).phrase,
        "content": {media: _content(schema, answers) for media in (operation.media_type, *operation.also_as)},
    }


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
