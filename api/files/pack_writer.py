"""Writes a pack as a folder to edit."""

from collections.abc import Iterator, Mapping
from inspect import cleandoc
from pathlib import Path
from typing import Any

import tomlkit
from msgspec import Struct
from msgspec.structs import asdict

from touchline.api.files.pack_layout import MAIN_FILE, Storage, card_type, layout
from touchline.api.files.tables import table_text
from touchline.domain.match.model.packs import PackContent
from touchline.domain.packs.shapes import fields_of


class Unwritable(Exception):
    """A pack cannot be written. The message names the folder and the cause."""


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
    for name, storage in kept.items():
        part = parts[name]
        match storage:
            case Storage.TABLE:
                rows = ([_cell(value) for value in asdict(card).values()] for card in part)
                yield f"{name}.csv", table_text([fields_of(card_type(type(content), name)), *rows])
            case Storage.LIST:
                yield f"{name}.toml", _toml(card_type(type(content), name), {name: [*map(_laid_out, part)]})
            case Storage.SHEET:
                yield f"{name}.toml", _toml(type(part), _laid_out(part))
            case Storage.FOLDER:
                for key, sheet in (part if isinstance(part, dict) else asdict(part)).items():
                    yield f"{name}/{key}.toml", _toml(type(sheet), _laid_out(sheet))


def _cell(value: Any) -> object:
    if isinstance(value, tuple):
        return " ".join(map(str, value))
    return str(value).lower() if isinstance(value, bool) else value


def _toml(kind: type, values: Mapping[str, Any]) -> str:
    comment = "".join(f"# {line}".rstrip() + "\n" for line in cleandoc(kind.__doc__ or "").splitlines())
    return f"{comment}\n{tomlkit.dumps(values)}"


def _laid_out(value: Any) -> Any:
    """Without defaults, and with a line for each row of a chart, where tomlkit would give it a table."""
    if isinstance(value, Struct):
        fields = fields_of(type(value))
        changed = [name for name in fields if getattr(value, name) != fields[name].default]
        faces_first = sorted(changed, key=lambda name: name not in ("d100", "d6"))
        return {name: _laid_out(getattr(value, name)) for name in faces_first}
    if not isinstance(value, tuple) or not any(isinstance(row, Struct) for row in value):
        return value
    rows = [_laid_out(row) for row in value]
    if any(isinstance(part, dict | list) for row in rows for part in row.values()):
        return rows
    lines = tomlkit.array()
    for row in rows:
        lines.append(line := tomlkit.inline_table())
        line.update(row)
    return lines.multiline(True)
