"""The reference's account of each operation."""

import json
import shlex
from typing import NamedTuple
from xml.etree.ElementTree import Element

from touchline.api.http.openapi.markup import Content, joined, phrase, prose, table, tag
from touchline.api.http.openapi.schemas import Json
from touchline.api.http.openapi.type_pages import field_row, members, referred_name, type_of
from touchline.api.http.sse import EVENT_STREAM

_LINE = 32


class Route(NamedTuple):
    method: str
    path: str
    operation: Json

    @property
    def id(self) -> str:
        return str(self.operation["operationId"])


def badge(route: Route) -> Element:
    return tag(f"span.method.{route.method}", route.method.upper())


def operation_section(route: Route, schemas: Json) -> Element:
    operation = route.operation
    account = tag(
        "div",
        prose(operation.get("description", "")),
        _part("Credentials", _credentials(operation["security"])),
        _part("Parameters", table(map(_parameter_row, operation.get("parameters", ())))),
        _part("Body", _body(operation.get("requestBody"), schemas)),
        _part("Answer", _answer(operation["responses"], schemas)),
        _part("Errors", tag("p.statuses", map(_status, list(operation["responses"])[1:]))),
    )
    return tag(
        "section.operation",
        tag("h3", tag("a", phrase(operation["summary"]), href=f"#{route.id}")),
        tag("p.route", badge(route), tag("code", route.path), tag("small", route.id)),
        tag("div.columns", account, tag("aside", _examples(route), _example_answers(operation))),
        id=route.id,
    )


def _part(title: str, content: Content) -> Content:
    return None if content is None else [tag("h4", title), content]


def _credentials(security: list[Json]) -> Content:
    schemes = dict.fromkeys(scheme for choice in security for scheme in choice)
    if not schemes:
        return None
    links = joined(", ", (tag("a", scheme, href="#credentials") for scheme in schemes))
    return tag("p", "Optional: " if {} in security else "Required: ", links)


def _parameter_row(parameter: Json) -> list[Content]:
    schema = parameter["schema"] | {"description": parameter.get("description", "")}
    required = parameter.get("required", False)
    return field_row(parameter["name"], schema, required=required, place=parameter["in"])


def _body(body: Json | None, schemas: Json) -> Content:
    if body is None:
        return None
    media_type, content = next(iter(body["content"].items()))
    return _payload(media_type, content["schema"], schemas, body["description"])


def _answer(responses: Json, schemas: Json) -> Content:
    status, response = next(iter(responses.items()))
    media_type, content = next(iter(response["content"].items()))
    if media_type == EVENT_STREAM:
        data = content["schema"]["oneOf"][-1]["properties"]["data"]["contentSchema"]
        return tag("p", tag("code", media_type), phrase(". Each message's `data` is JSON: "), type_of(data))
    return _payload(media_type, content["schema"], schemas, f"Status {status}.")


def _payload(media_type: str, schema: Json, schemas: Json, remark: str) -> Content:
    if "$ref" not in schema:
        return tag("p", tag("code", media_type), ". ", phrase(remark))
    named = schemas[referred_name(schema)]
    summary = named.get("description", "").partition("\n\n")[0]
    return [tag("p", type_of(schema), ". ", phrase(summary), tag("small", remark)), members(named)]


def _status(status: str) -> Element:
    return tag("a", status, href=f"#status-{status}")


def _examples(route: Route) -> list[Element]:
    operation = route.operation
    content = operation.get("requestBody", {}).get("content", {})
    examples = [example for media in content.values() for example in media.get("examples", {}).values()]
    streams = EVENT_STREAM in next(iter(operation["responses"].values()))["content"]
    path = route.path.replace("{id}", "$ID").replace("{side}", "home")
    lines = [f'curl {"-N " * streams}{"-X POST " * (route.method == "post" and not content)}"$URL{path}"']
    if operation["security"] and {} not in operation["security"]:
        lines.append('-H "Authorization: Bearer $TOKEN"')
    if not examples:
        return [_figure("With curl", [*lines, *(["--data-binary @FILE"] if content else [])])]
    return [_figure(example["summary"], [*lines, _data(example["value"])]) for example in examples]


def _example_answers(operation: Json) -> list[Element]:
    content = next(iter(operation["responses"].values()))["content"]
    return [
        tag(
            "details",
            tag("summary", f"Answer: {example['summary']}"),
            tag("pre", _laid_out(example["value"], "")),
        )
        for media in content.values()
        for example in media.get("examples", {}).values()
    ]


def _data(value: object) -> str:
    return f"--json {shlex.quote(_laid_out(value, margin='  '))}"


def _laid_out(value: object, margin: str) -> str:
    """JSON in which an object or a list takes several lines only if it is too long for one."""
    if len(text := json.dumps(value)) <= _LINE or not isinstance(value, dict | list):
        return text
    inner = f"{margin}  "
    if isinstance(value, list):
        return "[\n" + ",\n".join(inner + _laid_out(item, inner) for item in value) + f"\n{margin}]"
    fields = (f"{inner}{json.dumps(name)}: {_laid_out(field, inner)}" for name, field in value.items())
    return "{\n" + ",\n".join(fields) + f"\n{margin}}}"


def _figure(caption: str, lines: list[str]) -> Element:
    return tag("figure", tag("figcaption", caption), tag("pre", " \\\n  ".join(lines)))
