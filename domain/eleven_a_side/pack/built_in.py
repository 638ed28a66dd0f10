"""A pack as a folder that a player can edit: charts in TOML, teams and players in CSV."""

import csv
import io
import re
import tomllib
from collections.abc import Mapping, Sequence
from functools import cache
from importlib.resources import files
from importlib.resources.abc import Traversable
from typing import Any

import msgspec

from touchline.domain.eleven_a_side.pack.content import ElevenASidePack
from touchline.domain.eleven_a_side.pack.flaws import flaws
from touchline.domain.match.model.packs import Flaw, FlawedPack, Pack

Document = dict[str, Any]

_FOLDERS = ("charts", "formations", "x_charts")
_TABLES = ("teams", "players")
_DATA = files(__package__) / "data"


@cache
def built_in_packs() -> Mapping[str, Pack]:
    printed = read_folder(_DATA / "printed")
    calibrated = overridden(printed, _read_toml(_DATA / "calibrated.toml"))
    return {"printed": Pack.of(checked(printed)), "calibrated": Pack.of(checked(calibrated))}


@cache
def earlier_packs() -> Sequence[tuple[str, Pack]]:
    """Release 1's packs, with the names that they had. Matches name them by id, so they must never change."""
    folder = _DATA / "release_1"
    printed = msgspec.json.decode((folder / "printed.json").read_bytes())
    calibrated = overridden(printed, _read_toml(folder / "calibrated.toml"))
    documents = {"printed": printed, "calibrated": calibrated}
    return [(name, Pack.of(msgspec.convert(found, ElevenASidePack))) for name, found in documents.items()]


def read_folder(folder: Traversable) -> Document:
    """The folder's files as one plain document, not yet checked."""
    document = _read_toml(folder / "pack.toml")
    document["numbers"] = _read_toml(folder / "numbers.toml")
    for name in _FOLDERS:
        found = (folder / name).iterdir() if (folder / name).is_dir() else ()
        sheets = sorted((file for file in found if file.name.endswith(".toml")), key=lambda file: file.name)
        document[name] = {file.name.removesuffix(".toml"): _read_toml(file) for file in sheets}
    for name in _TABLES:
        document[name] = _read_csv(folder / f"{name}.csv")
    return document


def overridden(document: Document, overrides: Document) -> Document:
    return document | {
        key: overridden(document[key], value) if isinstance(value, dict) and key in document else value
        for key, value in overrides.items()
    }


def checked(document: Document) -> ElevenASidePack:
    """The pack that a folder's document describes, or FlawedPack naming the file of each thing wrong."""
    try:
        # A CSV cell is text whatever it stands for, so numbers may come as text.
        pack = msgspec.convert(document, ElevenASidePack, strict=False)
    except msgspec.ValidationError as error:
        raise FlawedPack(_in_its_file(_as_flaw(error, document))) from None
    if found := list(flaws(pack)):
        raise FlawedPack(*map(_in_its_file, found))
    return pack


def _read_text(file: Traversable) -> str:
    try:
        return file.read_text("utf-8-sig")
    except (OSError, UnicodeDecodeError) as error:
        raise FlawedPack(f"{file.name}: cannot be read as UTF-8 text: {error}") from None


def _read_toml(file: Traversable) -> Document:
    try:
        return tomllib.loads(_read_text(file))
    except tomllib.TOMLDecodeError as error:
        raise FlawedPack(f"{file.name}: {error}") from None


def _read_csv(file: Traversable) -> list[Document]:
    """An empty cell takes its column's default."""
    rows = csv.DictReader(io.StringIO(_read_text(file)), restkey="more cells than columns")
    try:
        return [{column: cell for column, cell in row.items() if cell} for row in rows]
    except csv.Error as error:
        raise FlawedPack(f"{file.name}: {error}") from None


def _as_flaw(error: msgspec.ValidationError, document: Document) -> Flaw:
    message, _, where = str(error).partition(" - at `$")
    path = [int(part) if part.isdigit() else part for part in re.findall(r"\w+", where)]
    if "[...]" in where:
        path.insert(1, _first_invalid(document, str(path[0])))
    return Flaw(tuple(path), message)


def _first_invalid(document: Document, folder: str) -> str:
    """msgspec does not say under which key of a mapping it failed, so each is tried alone."""
    kind = ElevenASidePack.__annotations__[folder]
    for name, sheet in document[folder].items():
        try:
            msgspec.convert({name: sheet}, kind, strict=False)
        except msgspec.ValidationError:
            return str(name)
    return "*"


def _in_its_file(flaw: Flaw) -> str:
    file, inside = _locate(flaw.path)
    return f"{file}: {Flaw(tuple(inside), flaw.message) if inside else flaw.message}"


def _locate(path: Sequence[str | int]) -> tuple[str, Sequence[str | int]]:
    match path:
        case [folder, name, *inside] if folder in _FOLDERS:
            return f"{folder}/{name}.toml", inside
        case [folder] if folder in _FOLDERS:
            return f"{folder}/", ()
        case [table, int(row), *inside] if table in _TABLES:
            return f"{table}.csv, line {row + 2}", inside
        case [table] if table in _TABLES:
            return f"{table}.csv", ()
        case ["numbers", *inside]:
            return "numbers.toml", inside
    return "pack.toml", path
