"""Where each part of a pack is kept in its folder. It follows from the pack's types."""

from collections.abc import Mapping
from enum import Enum, auto
from typing import Any, get_args, get_origin

from touchline.domain.packs.shapes import bare, fields_of

MAIN_FILE = "pack.toml"

_TABLES = ("players", "teams")


class Storage(Enum):
    TABLE = auto()
    """NAME.csv or a workbook, with a card in each row."""
    LIST = auto()
    """NAME.toml, with each card under [[NAME]]."""
    SHEET = auto()
    """NAME.toml."""
    FOLDER = auto()
    """NAME/, with a TOML file for each thing in it."""


def layout(pack_type: Any) -> Mapping[str, Storage]:
    """The parts that have a place of their own. The rest are in the main file."""
    parts = {name: _storage(name, bare(field.type)[0]) for name, field in fields_of(pack_type).items()}
    return {name: storage for name, storage in parts.items() if storage}


def card_type(pack_type: Any, part: str) -> Any:
    return get_args(bare(fields_of(pack_type)[part].type)[0])[0]


def _storage(name: str, kind: Any) -> Storage | None:
    if get_origin(kind) is dict:
        return Storage.FOLDER
    if fields := fields_of(kind):
        return Storage.FOLDER if all(fields_of(field.type) for field in fields.values()) else Storage.SHEET
    if get_origin(kind) is tuple and fields_of(get_args(kind)[0]):
        return Storage.TABLE if name in _TABLES else Storage.LIST
    return None
