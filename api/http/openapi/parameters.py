"""What an operation reads from its path, query and headers, and the credentials that it takes."""

import re
from collections.abc import Iterator
from typing import Annotated, Any

from litestar.params import HeaderParameter, QueryParameter
from msgspec import Meta

from touchline.api.http.openapi.names import name_of
from touchline.api.http.openapi.operations import Operation
from touchline.api.http.openapi.schemas import Json, Schemas, reference
from touchline.api.http.security.authentication import HOST_KEY_HEADER
from touchline.api.http.security.guards import needs_host_key, needs_token
from touchline.api.http.transport.request import IDEMPOTENCY_KEY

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
        "description": "Needed to create matches, competitions, accounts and packs, if the server has one.",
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
    "competitions": "The competition's id.",
    "packs": "A pack's id, or a built-in pack's name.",
    "managers": "An account's id or handle.",
    "tokens": "The token's id.",
    "webhooks": "The webhook's id.",
    "rulesets": "A game's id, such as `five-a-side`.",
}


def query_types(operation: Operation) -> dict[str, Any]:
    """Each with its bounds. A query has no way to say null: the parameter is left out instead."""
    types = {}
    for name, (kind, given, _) in operation.parameters(QueryParameter).items():
        bounds = {key: getattr(given, key) for key in ("ge", "le", "pattern", "max_length")}
        types[name] = Annotated[kind, Meta(**bounds)]
    return types


def parameters_of(operation: Operation, schemas: Schemas) -> Iterator[Json]:
    for collection, name in re.findall(r"(\w+)/\{(\w+)\}", operation.path):
        schema = reference("Side") if name == "side" else {"type": "string"}
        description = "Which seat." if name == "side" else _IDS.get(collection, "Which one.")
        yield {"name": name, "in": "path", "required": True, "description": description, "schema": schema}
    types = query_types(operation)
    for name, (_, given, default) in operation.parameters(QueryParameter).items():
        schema = schemas.of(types[name]) | ({} if default is None else {"default": default})
        described = {"description": given.description} if given.description else {}
        yield {"name": name, "in": "query", "required": False, **described, "schema": schema}
    for _, header, _ in operation.parameters(HeaderParameter).values():
        yield {
            "name": header.name,
            "in": "header",
            "description": header.description,
            "schema": {"type": "string"},
        }
    if minimal := operation.handler.opt.get("minimal"):
        description = (
            f"With `return=minimal`, the answer is a `{name_of(minimal)}`, and has `Preference-Applied`."
        )
        yield {"name": "Prefer", "in": "header", "description": description, "schema": {"type": "string"}}
    if operation.method == "POST":
        yield _IDEMPOTENCY_KEY


def security_of(operation: Operation) -> list[Json]:
    """Any one of these will do. The empty one stands for no credential."""
    guards = operation.handler.guards or ()
    choices: list[tuple[str, ...]] = [(), ("token",)] if operation.takes_tokens else []
    if needs_token in guards:
        choices.remove(())
    if needs_host_key in guards or "check_host_key" in (operation.handler.dependencies or ()):
        choices += [(*choice, "hostKey") for choice in choices]
    if "ticket" in query_types(operation):
        choices.append(("ticket",))
    return [{scheme: [] for scheme in choice} for choice in choices]
