"""The packs that come with eleven-a-side. Their files are trusted here, and checked by the tests."""

import csv
import tomllib
from collections.abc import Mapping, Sequence
from functools import cache
from importlib.resources import files
from importlib.resources.abc import Traversable
from typing import Any

import msgspec

from touchline.domain.eleven_a_side.pack.content import ElevenASidePack
from touchline.domain.match.model.packs import Pack

Document = dict[str, Any]

_DATA = files(__package__) / "data"


@cache
def built_in_packs() -> Mapping[str, Pack]:
    printed = _load(_DATA / "printed")
    return _packs(printed.pop("pack") | printed, _load(_DATA / "calibrated.toml"))


@cache
def earlier_packs() -> Sequence[tuple[str, Pack]]:
    """Release 1's packs, with the names that they had. Matches name them by id, so they must never change."""
    folder = _DATA / "release_1"
    printed = msgspec.json.decode((folder / "printed.json").read_bytes())
    return list(_packs(printed, _load(folder / "calibrated.toml")).items())


def _packs(printed: Document, calibration: Document) -> dict[str, Pack]:
    documents = {"printed": printed, "calibrated": _overridden(printed, calibration)}
    return {name: Pack.of(msgspec.convert(d, ElevenASidePack, strict=False)) for name, d in documents.items()}


def _load(path: Traversable) -> Any:
    if path.is_dir():
        shown = sorted((file for file in path.iterdir() if not file.name.startswith(".")), key=str)
        return {file.name.partition(".")[0]: _load(file) for file in shown}
    if path.name.endswith(".csv"):
        rows = csv.DictReader(path.read_text("utf-8").splitlines())
        return [{column: cell for column, cell in row.items() if cell} for row in rows]
    return tomllib.loads(path.read_text("utf-8"))


def _overridden(document: Document, overrides: Document) -> Document:
    return document | {
        key: _overridden(document[key], value) if isinstance(value, dict) and key in document else value
        for key, value in overrides.items()
    }
