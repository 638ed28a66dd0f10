"""What an operation reads from its path, query and headers, and the credentials that it takes."""

import re
from collections.abc import Iterator

from msgspec import NODEFAULT, to_builtins
from msgspec.structs import FieldInfo, fields

from touchline.api.http.gateway import HOST_KEY_HEADER
from touchline.api.http.openapi.schemas import Json, Schemas, reference
from touchline.api.http.operations import Access, Operation
from touchline.api.http.parsing import IDEMPOTENCY_KEY

SECURITY_SCHEMES = {
    "token": {
        "type": "http",
        "scheme": "bearer",
        "description": "A seat's token, from creating or joining a match, or a manager's, which plays all of "
        "that account's seats. A bad token is refused even where none is needed.",
    },
    "hostKey": {
        "type": "apiKey",
        "in": "header",
        "name": HOST_KEY_HEADER,
        "description": "Needed to create matches, accounts and packs, on a server that has a host key.",
    },
    "ticket": {
        "type": "apiKey",
        "in": "query",
        "name": "ticket",
        "description": "Opens one seat's stream for a minute, for a browser that cannot send a header.",
    },
}

_IDEMPOTENCY_KEY = {
    "name": "Idempotency-Key",
    "in": "header",
    "description": "Makes the request safe to send again: the same key and body give the first success "
    "again. Use a fresh UUID4, and keep it as secret as a token.",
    "schema": {"type": "string", "pattern": IDEMPOTENCY_KEY},
}
_IDS = {
    "matches": "The match's id.",
    "packs": "A pack's id, or a built-in pack's name.",
    "rulesets": "A rule set's id, such as `five-a-side`.",
}


def query_fields(operation: Operation) -> tuple[FieldInfo, ...]:
    query = operation.annotation("query")
    return fields(query) if query else ()


def parameters_of(operation: Operation, schemas: Schemas) -> Iterator[Json]:
    for collection, name in re.findall(r"(\w+)/\{(\w+)\}", operation.path):
        schema = reference("Side") if name == "side" else {"type": "string"}
        description = "Which seat." if name == "side" else _IDS.get(collection, "Which one.")
        yield {"name": name, "in": "path", "required": True, "description": description, "schema": schema}
    for field in query_fields(operation):
        yield _query_parameter(field, schemas.of(field.type))
    for name, description in operation.headers.items():
        yield {"name": name, "in": "header", "description": description, "schema": {"type": "string"}}
    if operation.method == "POST":
        yield _IDEMPOTENCY_KEY


def _query_parameter(field: FieldInfo, schema: Json) -> Json:
    # A query has no way to say null: the parameter is left out instead.
    if len(options := [o for o in schema.get("anyOf", ()) if o != {"type": "null"}]) == 1:
        del schema["anyOf"]
        schema = options[0] | schema
    if field.default not in (None, NODEFAULT):
        schema["default"] = to_builtins(field.default)
    parameter: Json = {"name": field.encode_name, "in": "query", "required": field.required}
    if "description" in schema:
        parameter["description"] = schema.pop("description")
    return parameter | {"schema": schema}


def security_of(operation: Operation) -> list[Json]:
    """Any one of these will do. The empty one stands for no credential."""
    choices: list[tuple[str, ...]]
    match operation.access:
        case Access.OPEN:
            choices = []
        case Access.ANYONE:
            choices = [(), ("token",)]
        case Access.CREATOR:
            choices = [(), ("token",), ("hostKey",), ("token", "hostKey")]
        case Access.TOKEN | Access.OLD_TOKEN:
            choices = [("token",)]
    if any(field.name == "ticket" for field in query_fields(operation)):
        choices.append(("ticket",))
    return [{scheme: [] for scheme in choice} for choice in choices]
