"""Finds what an OpenAPI document has lost of an earlier one, or newly demands of a client."""

from tests.releases.comparison import changed, missing

_PROSE = ("description", "summary", "example", "examples")
_NAMED = ("properties", "schemas", "mapping", "headers")
"""The keys in these are names, so a `description` there is a field and not prose."""
_LIMITS = (
    *("minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum", "minLength", "maxLength"),
    *("minItems", "maxItems", "pattern", "enum", "const", "additionalProperties", "security"),
)


def breaks(old, new):
    """The document's own version may change."""
    new = new | {"info": new["info"] | {"version": old["info"]["version"]}}
    return list(_Comparison(old).of(old, new, ()))


class _Comparison:
    def __init__(self, document):
        self._sent = _schemas_in_requests(document)

    def of(self, old, new, path):
        if type(old) is not type(new):
            yield changed(_shown(path), old, new)
        elif isinstance(old, dict):
            yield from self._of_objects(old, new, path)
        elif isinstance(old, list):
            yield from self._of_lists(old, new, path)
        elif old != new and not _accepts_more(old, new, path):
            yield changed(_shown(path), old, new)

    def _of_objects(self, old, new, path):
        named = bool(path) and path[-1] in _NAMED
        for name, value in old.items():
            if name in _PROSE and not named:
                continue
            if name in new:
                yield from self.of(value, new[name], (*path, name))
            else:
                yield missing(_shown((*path, name)), value)
        if not named:
            yield from self._demands(old, new, path)

    def _of_lists(self, old, new, path):
        """Order means nothing in any list of the document."""
        if path[-1] == "parameters":
            old, new = ({f"{item['in']} {item['name']}": item for item in items} for items in (old, new))
            yield from self.of(old, new, path)
            for name in new.keys() - old.keys():
                if new[name].get("required"):
                    yield f"{_shown((*path, name))}: is new, and required"
            return
        for item in old:
            if all(any(self.of(item, candidate, (*path, "*"))) for candidate in new):
                yield f"{_shown(path)}: had {item!r:.400}, now has only {new!r:.400}"

    def _demands(self, old, new, path):
        is_answer = "responses" in path or (path[:2] == ("components", "schemas") and not self._is_sent(path))
        required = new.get("required")
        if required is True and "required" not in old:
            yield f"{_shown(path)}: was optional, now required"
        for name in required if isinstance(required, list) else ():
            if name not in old.get("required", ()) and (name in old.get("properties", ()) or not is_answer):
                yield f"{_shown((*path, name))}: could be left out, now required"
        if "requestBody" not in old and new.get("requestBody", {}).get("required"):
            yield f"{_shown(path)}: took no body, now requires one"
        for limit in () if is_answer else _LIMITS:
            if limit in new and limit not in old:
                yield f"{_shown((*path, limit))}: was not set, now {new[limit]!r}"

    def _is_sent(self, path):
        return len(path) > 2 and path[2] in self._sent


def _accepts_more(old, new, path):
    """A parameter's pattern may gain an alternative."""
    return "parameters" in path and path[-1] == "pattern" and new.startswith(f"{old}|")


def _schemas_in_requests(document):
    operations = (operation for item in document["paths"].values() for operation in item.values())
    waiting = [operation.get(part) for operation in operations for part in ("parameters", "requestBody")]
    found = set()
    while waiting:
        match waiting.pop():
            case {"$ref": str(reference)} if (name := reference.rpartition("/")[2]) not in found:
                found.add(name)
                waiting.append(document["components"]["schemas"][name])
            case dict(parts):
                waiting += parts.values()
            case list(items):
                waiting += items
    return found


def _shown(path):
    return " > ".join(path)
