"""HTML as a tree of elements. Text is escaped when the tree is written, so none can become markup."""

import re
from collections.abc import Iterable
from xml.etree.ElementTree import Element

Content = Element | str | Iterable["Content"] | None


def tag(name: str, /, *content: Content, **attributes: str) -> Element:
    """`name` may have classes after it, as in `p.note`."""
    name, *classes = name.split(".")
    element = Element(name, attributes | ({"class": " ".join(classes)} if classes else {}))
    _append(element, content)
    return element


def _append(element: Element, content: Content) -> None:
    if isinstance(content, Element):
        element.append(content)
    elif not isinstance(content, str):
        for part in content or ():
            _append(element, part)
    elif len(element):
        element[-1].tail = (element[-1].tail or "") + content
    else:
        element.text = (element.text or "") + content


def joined(separator: str, parts: Iterable[Content]) -> list[Content]:
    return [piece for part in parts for piece in (separator, part)][1:]


def phrase(text: str) -> list[Content]:
    """The one piece of Markdown that descriptions use: code between backticks."""
    return [tag("code", part) if index % 2 else part for index, part in enumerate(text.split("`"))]


def prose(text: str) -> list[Element]:
    return [tag("p", phrase(paragraph)) for paragraph in re.split(r"\n\s*\n", text) if paragraph]


def table(rows: Iterable[Iterable[Content]]) -> Element | None:
    """The first cell of each row names it."""
    body = [tag("tr", tag("th", first, scope="row"), (tag("td", c) for c in rest)) for first, *rest in rows]
    return tag("table", body) if body else None
