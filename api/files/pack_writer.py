"""Writes a pack as a folder to edit.

The TOML is laid out here, because a chart must keep one row to a line and the libraries will not.
"""

import json
from collections.abc import Iterator, Mapping, Sequence
from inspect import cleandoc
from pathlib import Path
from typing import Any

from msgspec import Struct
from msgspec.structs import asdict

from touchline.api.files.pack_layout import MAIN_FILE, Keeping, card_type, layout
from touchline.api.files.tables import table_text
from touchline.domain.match.packs import PackContent
from touchline.domain.packs.shapes import fields_of

_WIDTH = 90


class Unwritable(Exception):
    """The message names the folder and the cause."""


def check_vacant(folder: Path) -> None:
    try:
        if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
            raise Unwritable(
                f"{folder} is already in use. Give a new or empty folder: nothing is overwritten."
            )
    except OSError as error:
        raise Unwritable(f"Cannot write to {folder}: {error.strerror}.") from None


def write_pack(content: PackContent, folder: Path) -> None:
    check_vacant(folder)
    try:
        for name, text in dict(_files(content)).items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            # Without the byte-order mark, Excel takes UTF-8 for its own code page.
            marked = name.endswith(".csv") and not text.isascii()
            with (folder / name).open("x", encoding="utf-8-sig" if marked else "utf-8") as file:
                file.write(text)
    except OSError as error:
        raise Unwritable(f"Cannot write to {folder}: {error.strerror}.") from None


def _files(content: PackContent) -> Iterator[tuple[str, str]]:
    parts, kept = asdict(content), layout(type(content))
    rest = {name: part for name, part in parts.items() if name not in kept}
    yield MAIN_FILE, _toml(type(content), {"ruleset": content.__struct_config__.tag, **rest})
    for name, keeping in kept.items():
        part = parts[name]
        match keeping:
            case Keeping.TABLE:
                rows = ([_cell(value) for value in asdict(card).values()] for card in part)
                yield f"{name}.csv", table_text([fields_of(card_type(type(content), name)), *rows])
            case Keeping.LIST:
                cards = [
                    line for card in part for line in ("", f"[[{name}]]", *_lines(_set(card), f"{name}."))
                ]
                yield f"{name}.toml", _comment(card_type(type(content), name)) + "\n".join([*cards, ""])
            case Keeping.SHEET:
                yield f"{name}.toml", _toml(type(part), _set(part))
            case Keeping.FOLDER:
                for key, sheet in (part if isinstance(part, dict) else asdict(part)).items():
                    yield f"{name}/{key}.toml", _toml(type(sheet), _set(sheet))


def _cell(value: Any) -> object:
    if isinstance(value, tuple):
        return " ".join(map(str, value))
    return _inline(value) if isinstance(value, bool) else value


def _toml(kind: type, values: Mapping[str, Any]) -> str:
    return _comment(kind) + "\n".join(["", *_lines(values, ""), ""])


def _comment(kind: type) -> str:
    return "".join(f"# {line}".rstrip() + "\n" for line in cleandoc(kind.__doc__ or "").splitlines())


def _lines(values: Mapping[str, Any], prefix: str) -> Iterator[str]:
    """Whatever fits on a line, or on a line a row, comes before the tables."""
    tables = {name: value for name, value in values.items() if _is_table(value)}
    for name, value in values.items():
        if name in tables:
            continue
        if _is_rows(value):
            yield from (f"{name} = [", *(f"  {_inline(row)}," for row in value), "]")
        else:
            yield f"{name} = {_inline(value)}"
    for name, value in tables.items():
        header = f"[[{prefix}{name}]]" if _is_rows(value) else f"[{prefix}{name}]"
        for table in value if _is_rows(value) else [value]:
            lines = list(_lines(_set(table), f"{prefix}{name}."))
            implied = lines[:1] == [""] and not _is_rows(value)
            yield from lines if implied else ("", header, *lines)


def _is_rows(value: Any) -> bool:
    return isinstance(value, tuple) and any(isinstance(row, Struct) for row in value)


def _is_table(value: Any) -> bool:
    if isinstance(value, Struct) and len(_inline(value)) > _WIDTH:
        return True
    structs: Sequence[Any] = value if _is_rows(value) else [value] if isinstance(value, Struct) else []
    return any(isinstance(part, Struct) or _is_rows(part) for s in structs for part in asdict(s).values())


def _inline(value: Any) -> str:
    if isinstance(value, Struct):
        return "{ " + ", ".join(f"{name} = {_inline(part)}" for name, part in _set(value).items()) + " }"
    if isinstance(value, tuple):
        return f"[{', '.join(map(_inline, value))}]"
    return json.dumps(value, ensure_ascii=False)


def _set(struct: Struct) -> dict[str, Any]:
    """The fields that differ from their defaults, with a chart's faces first."""
    fields = fields_of(type(struct))
    names = sorted(fields, key=lambda name: name not in ("d100", "d6"))
    return {name: value for name in names if (value := getattr(struct, name)) != fields[name].default}
