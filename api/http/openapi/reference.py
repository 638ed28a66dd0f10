"""The document as a page to read. It has no script and fetches nothing."""

from base64 import b64encode
from hashlib import sha256
from importlib.resources import files
from xml.etree.ElementTree import Element, tostring

from touchline.api.http.openapi.markup import Content, phrase, prose, table, tag
from touchline.api.http.openapi.operation_pages import Route, badge, operation_section
from touchline.api.http.openapi.schemas import Json
from touchline.api.http.openapi.type_pages import referred_name, type_section

_STYLE = files("touchline.api.http.openapi").joinpath("reference.css").read_text(encoding="utf-8")
_STYLE_HASH = b64encode(sha256(_STYLE.encode()).digest()).decode()

CONTENT_SECURITY_POLICY = (
    f"default-src 'none'; style-src 'sha256-{_STYLE_HASH}'; img-src data:; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)


def render_reference(document: Json) -> str:
    info, components = document["info"], document["components"]
    routes, types = _routes_by_tag(document), _types_by_family(components["schemas"])
    main = tag(
        "main",
        tag("h1", f"{info['title']} API", tag("small", info["version"]), id="top"),
        prose(info["description"]),
        tag("p", "To generate a client, use ", tag("a", "openapi.json", href="openapi.json"), "."),
        _chapter("Credentials", _credentials(components["securitySchemes"])),
        _chapter("Errors", _errors(components["responses"])),
        (
            _chapter(title, (operation_section(route, components["schemas"]) for route in group))
            for title, group in routes.items()
        ),
        (
            _chapter(title, (type_section(name, components["schemas"][name]) for name in names))
            for title, names in types.items()
        ),
    )
    head = tag(
        "head",
        tag("meta", charset="utf-8"),
        tag("meta", name="viewport", content="width=device-width, initial-scale=1"),
        tag("title", f"{info['title']} API"),
        tag("link", rel="icon", href="data:,"),
        tag("style", _STYLE),
    )
    page = tag("html", head, tag("body", _contents(info["title"], routes, types), main), lang="en")
    return "<!doctype html>\n" + tostring(page, encoding="unicode", method="html")


def _routes_by_tag(document: Json) -> dict[str, list[Route]]:
    routes = [
        Route(method, path, op) for path, item in document["paths"].items() for method, op in item.items()
    ]
    return {
        group["name"].capitalize(): [route for route in routes if group["name"] in route.operation["tags"]]
        for group in document["tags"]
    }


def _types_by_family(schemas: Json) -> dict[str, list[str]]:
    families = {
        f"{union} types": [union, *map(referred_name, schemas[union]["oneOf"])]
        for union in ("Command", "Event")
    }
    placed = {name for names in families.values() for name in names}
    return families | {"Other types": [name for name in schemas if name not in placed]}


def _anchor(title: str) -> str:
    return title.lower().replace(" ", "-")


def _chapter(title: str, content: Content) -> Element:
    return tag("section", tag("h2", title), content, id=_anchor(title))


def _contents(name: str, routes: dict[str, list[Route]], types: dict[str, list[str]]) -> Element:
    def chapter(title: str) -> Element:
        return tag("a.chapter", title, href=f"#{_anchor(title)}")

    def entry(route: Route) -> Element:
        return tag("a.entry", badge(route), route.id.replace("_", " ").capitalize(), href=f"#{route.id}")

    return tag(
        "nav",
        tag("a.brand", name, href="#top"),
        map(chapter, ("Credentials", "Errors")),
        ([chapter(title), map(entry, group)] for title, group in routes.items()),
        map(chapter, types),
    )


def _credentials(schemes: Json) -> Content:
    def spelling(scheme: Json) -> str:
        if scheme["type"] == "http":
            return "Authorization: Bearer …"
        return f"?{scheme['name']}=…" if scheme["in"] == "query" else f"{scheme['name']}: …"

    return table((name, tag("code", spelling(s)), phrase(s["description"])) for name, s in schemes.items())


def _errors(responses: Json) -> Content:
    def row(status: str, response: Json) -> list[Content]:
        headers = [f" See the header `{header}`." for header in response.get("headers", ())]
        return [
            tag("span", status, id=f"status-{status}"),
            phrase("".join([response["description"], *headers])),
        ]

    problem = tag("a", "Problem", href="#Problem")
    return [
        tag("p", "Each is a ", problem, ", sent as ", tag("code", "application/problem+json"), "."),
        table(row(name.removeprefix("Problem"), response) for name, response in responses.items()),
    ]
