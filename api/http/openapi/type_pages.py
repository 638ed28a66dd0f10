"""The reference's account of each schema."""

import json
from xml.etree.ElementTree import Element

from touchline.api.http.openapi.markup import Content, joined, phrase, prose, table, tag
from touchline.api.http.openapi.schemas import Json

_LIMITS = (
    ("minimum", "maximum", ""),
    ("minLength", "maxLength", " characters"),
    ("minItems", "maxItems", " items"),
)


def referred_name(schema: Json) -> str:
    return str(schema["$ref"]).rpartition("/")[2]


def type_section(name: str, schema: Json) -> Element:
    heading = tag("h3", tag("a", name, href=f"#{name}"))
    return tag("section.type", heading, prose(schema.get("description", "")), members(schema), id=name)


def members(schema: Json) -> Content:
    if "discriminator" in schema:
        tags = schema["discriminator"]["mapping"].items()
        return tag("ul.union", (tag("li", _link({"$ref": target}, value)) for value, target in tags))
    if "properties" not in schema:
        return tag("p", type_of(schema))
    fields, required = schema["properties"], schema["required"]
    names = sorted(fields, key=lambda name: name not in required)
    return table(field_row(name, fields[name], required=name in required) for name in names)


def field_row(name: str, schema: Json, *, required: bool, place: str = "") -> list[Content]:
    remarks = ", ".join(filter(None, (place, "" if required else "optional")))
    described = next((part for part in (schema, *schema.get("anyOf", ())) if "description" in part), {})
    return [
        [tag("code", name), tag("small", remarks) if remarks else None],
        type_of(schema),
        phrase(described.get("description", "")),
    ]


def type_of(schema: Json) -> Content:
    if "$ref" in schema:
        return [_link(schema), _notes(schema)]
    if options := schema.get("anyOf") or schema.get("oneOf"):
        return joined(" or ", map(type_of, options))
    if values := [schema["const"]] if "const" in schema else schema.get("enum"):
        return joined(" | ", (tag("code", json.dumps(value)) for value in values))
    if "prefixItems" in schema:
        return ["[", joined(", ", map(type_of, schema["prefixItems"])), "]"]
    if schema.get("type") == "array":
        return ["list of ", _element(schema.get("items", {})), _notes(schema)]
    if isinstance(schema.get("additionalProperties"), dict):
        keys = type_of(schema["propertyNames"]) if "$ref" in schema.get("propertyNames", {}) else "string"
        return ["map from ", keys, " to ", _element(schema["additionalProperties"])]
    return [schema.get("format") or schema.get("type", "anything"), _notes(schema)]


def _element(schema: Json) -> Content:
    return ["(", type_of(schema), ")"] if "anyOf" in schema else type_of(schema)


def _link(schema: Json, text: str | None = None) -> Element:
    name = referred_name(schema)
    return tag("a", text or name, href=f"#{name}")


def _notes(schema: Json) -> Content:
    notes = [
        _span(schema.get(low), schema.get(high)) + unit
        for low, high, unit in _LIMITS
        if low in schema or high in schema
    ]
    if "default" in schema:
        notes.append(f"by default {json.dumps(schema['default'])}")
    return tag("small", ", ".join(notes)) if notes else None


def _span(low: float | None, high: float | None) -> str:
    if low is None or high is None:
        return f"at most {high:,}" if low is None else f"at least {low:,}"
    return f"{low:,}" if low == high else f"{low:,} to {high:,}"
