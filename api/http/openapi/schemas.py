"""msgspec's JSON Schemas, renamed and refined until client generators make good types of them."""

from collections.abc import Iterable, Iterator
from typing import Any, get_args, get_origin

import msgspec
from msgspec import inspect

from touchline.api.http.openapi.names import UNIONS, name_of

Json = dict[str, Any]

_Named = inspect.StructType | inspect.EnumType

_PREFIX = "#/components/schemas/"
_JSON_TYPES = {str: "string", int: "integer"}


class NameClash(Exception):
    """Two different types would have one name in the document."""


def reference(name: str) -> Json:
    return {"$ref": _PREFIX + name}


class Schemas:
    """The schemas of the types that requests and responses use, and the components that those refer to."""

    def __init__(self, requests: Iterable[Any], responses: Iterable[Any]) -> None:
        requests, responses = list(requests), list(responses)
        self._read, self._written = _named_types(requests), _named_types(responses)
        named = self._read | self._written
        kinds = [*requests, *responses, *named]
        schemas, drafts = msgspec.json.schema_components(kinds, ref_template="{name}")
        self._drafts = dict(zip(kinds, schemas, strict=True))
        self._names = {self._drafts[kind]["$ref"]: name_of(kind) for kind in named}
        self.components: dict[str, Json] = {}
        for kind, info in named.items():
            self._add(name_of(kind), self._component(info, drafts[self._drafts[kind]["$ref"]]))

    def of(self, kind: Any) -> Json:
        return self._refine(self._drafts[kind])

    def _add(self, name: str, schema: Json) -> None:
        if self.components.setdefault(name, schema) != schema:
            raise NameClash(f"Two different types are called {name} in the API. Rename one of them.")

    def _component(self, info: _Named, draft: Json) -> Json:
        schema = self._refine(draft)
        del schema["title"]
        if not vars(_class_of(info)).get("__doc__"):
            schema.pop("description", None)  # it is a base's, and says nothing of this type
        if isinstance(info, inspect.StructType) and not info.array_like:
            self._fit_to_use(schema, info)
            for field in info.fields:
                part = schema["properties"][field.encode_name]
                _name_times(part, field.type)
                _reword_default(part, field.encode_name in schema["required"])
        return schema

    def _fit_to_use(self, schema: Json, info: inspect.StructType) -> None:
        if info.cls not in self._written:
            return
        # A later release may add fields, and that must not break a client which validates responses.
        schema.pop("additionalProperties", None)
        if info.cls not in self._read and not _class_of(info).__struct_config__.omit_defaults:
            unset = {
                field.name for field in msgspec.structs.fields(info.cls) if field.default is msgspec.UNSET
            }
            schema["required"] = [name for name in schema["properties"] if name not in unset]

    def _refine(self, draft: Json) -> Json:
        schema = dict(draft)
        if "discriminator" in schema:
            return self._tagged_union(schema)
        if "$ref" in schema:
            schema |= reference(self._names[schema["$ref"]])
        for key in ("items", "additionalProperties", "propertyNames"):
            if isinstance(schema.get(key), dict):
                schema[key] = self._refine(schema[key])
        for key in ("anyOf", "prefixItems"):
            if key in schema:
                schema[key] = [self._refine(option) for option in schema[key]]
        if "properties" in schema:
            schema["properties"] = {name: self._refine(part) for name, part in schema["properties"].items()}
        return _simplified(schema)

    def _tagged_union(self, draft: Json) -> Json:
        tags, _ = draft.pop("discriminator"), draft.pop("anyOf")
        members = {tag: self._names[name] for tag, name in tags["mapping"].items()}
        union = {
            "oneOf": [reference(name) for name in members.values()],
            "discriminator": tags | {"mapping": {tag: _PREFIX + name for tag, name in members.items()}},
        }
        for name, known in UNIONS.items():
            if set(map(name_of, get_args(known.type))) == set(members.values()):
                self._add(name, {"description": known.description} | union)
                return draft | reference(name)
        return draft | union


def _class_of(info: _Named) -> Any:
    return get_origin(info.cls) or info.cls


def _simplified(schema: Json) -> Json:
    """Says the same in the words that more generators know."""
    if values := schema.get("enum"):
        if len(types := {_JSON_TYPES.get(type(value)) for value in values}) == 1 and None not in types:
            schema["type"] = types.pop()
        if len(values) == 1:
            schema["const"] = schema.pop("enum")[0]
    if (items := schema.get("prefixItems")) and all(item == items[0] for item in items):
        schema["items"] = schema.pop("prefixItems")[0]
    return schema


def _reword_default(schema: Json, required: bool) -> None:
    """openapi-typescript makes a field with a `default` compulsory, so the default is given in words."""
    if (default := schema.pop("default", None)) not in (None, [], {}) and not required:
        words = f"By default `{msgspec.json.encode(default).decode()}`."
        schema["description"] = f"{schema.get('description', '')} {words}".lstrip()


def _name_times(schema: Json, info: inspect.Type) -> None:
    """Every time is in UTC, but msgspec names the format only for a type that insists on a time zone."""
    if any(isinstance(part, inspect.DateTimeType) for part in (info, *_parts(info))):
        for option in schema.get("anyOf", [schema]):
            if option.get("type") == "string":
                option["format"] = "date-time"


def _named_types(kinds: list[Any]) -> dict[Any, _Named]:
    """Every struct and enum that these types are made of."""
    found: dict[Any, _Named] = {}
    waiting = list(inspect.multi_type_info(kinds))
    for info in waiting:
        if isinstance(info, _Named):
            if info.cls in found:
                continue
            found[info.cls] = info
        waiting += _parts(info)
    return found


def _parts(info: inspect.Type) -> Iterator[inspect.Type]:
    match info:
        case inspect.StructType():
            yield from (field.type for field in info.fields)
        case inspect.Metadata():
            yield info.type
        case inspect.CollectionType():
            yield info.item_type
        case inspect.TupleType():
            yield from info.item_types
        case inspect.DictType():
            yield from (info.key_type, info.value_type)
        case inspect.UnionType():
            yield from info.types
