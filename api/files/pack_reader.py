"""Reads a pack from its folder or its JSON file, and says where in them each flaw is."""

import json
import tomllib
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from msgspec import Struct

from touchline.api.files.card_tables import CardTable
from touchline.api.files.pack_layout import MAIN_FILE, Storage, card_type, layout
from touchline.api.files.text import Unreadable, decode, read_bytes
from touchline.domain.games import CURRENT
from touchline.domain.match.model.packs import Flaw, Pack
from touchline.domain.packs.shapes import Unread
from touchline.domain.packs.vetting import PackRefused, rules_of, vetted

Steps = Sequence[str | int]

_SUFFIXES = {Storage.TABLE: (".csv", ".xlsx", ".xls", ".ods"), Storage.FOLDER: ("",)}


class PackReport(Struct, frozen=True):
    """What was read: a pack, or else its problems. `notes` tell of what was assumed or not used."""

    pack: Pack | None
    problems: Sequence[str] = ()
    notes: Sequence[str] = ()


def read_pack(path: Path, encoding: str | None = None) -> PackReport:
    """Reads a pack, or raises Unreadable if it is none. `encoding` is that of its tables or its JSON."""
    if path.name == MAIN_FILE or path.is_dir():
        folder = _Folder(path if path.is_dir() else path.parent, encoding)
        return _vetted(folder.document, folder.place, folder.notes)
    text, notes = decode(read_bytes(path), encoding)
    try:
        document = json.loads(text)
        json.dumps(document, ensure_ascii=False).encode()  # Half of a surrogate pair is not text.
    except (ValueError, RecursionError) as error:
        raise Unreadable(f"is neither a folder nor JSON: {error}") from None
    if not isinstance(document, dict) or document.get("ruleset") not in tuple(CURRENT):
        raise Unreadable(f"has no `ruleset` that is {' or '.join(CURRENT)}")
    return _vetted(lambda: document, lambda steps: _within(path.name, steps), notes)


def _vetted(document: Callable[[], Any], place: Callable[[Steps], str], notes: list[str]) -> PackReport:
    try:
        return PackReport(vetted(document(), CURRENT), notes=notes)
    except PackRefused as refusal:
        return PackReport(None, [f"{place(flaw.path)}: {flaw.message}" for flaw in refusal.flaws], notes)


class _Folder:
    def __init__(self, path: Path, encoding: str | None) -> None:
        self._encoding = encoding
        self._files = {file.name.casefold(): file for file in _listing(path)}
        if MAIN_FILE not in self._files:
            raise Unreadable(f"has no {MAIN_FILE}. `touchline pack export` writes a folder to start from")
        self._kept: dict[str, Storage] = {}
        self._tables: dict[str, CardTable] = {}
        self.notes: list[str] = []

    def document(self) -> dict[str, Any]:
        main = self._toml(self._files[MAIN_FILE])
        if isinstance(main, Unread):
            raise PackRefused([Flaw((MAIN_FILE,), main.cause)])
        pack_type = rules_of(main, CURRENT).pack_type
        self._kept |= layout(pack_type)
        for name in self._kept:
            misplaced = Unread(f"`{name}` belongs here, and not in {MAIN_FILE}")
            main[name] = misplaced if name in main else self._part(name, pack_type)
        return main

    def place(self, steps: Steps) -> str:
        if not steps or steps[0] == MAIN_FILE:
            return MAIN_FILE
        part, *inside = steps
        file = self._file_names(str(part))[0] if part in self._kept else MAIN_FILE
        match self._kept.get(str(part)), inside:
            case Storage.TABLE, [int(card), *field]:
                return f"{file}, {self._tables[str(part)].place(card, str(field[0]) if field else None)}"
            case Storage.FOLDER, [sheet, *field]:
                return _within(f"{file}/{sheet}.toml", field)
            case (None, _) | (Storage.LIST, [_, *_]):
                return _within(file, steps)
        return _within(file, inside)

    def _file_names(self, part: str) -> list[str]:
        """Those that the folder has for this part, the one that counts first, or else the usual one."""
        names = [part + suffix for suffix in _SUFFIXES.get(self._kept[part], (".toml",))]
        return [name for name in names if name in self._files] or names[:1]

    def _part(self, name: str, pack_type: Any) -> Any:
        first, *others = self._file_names(name)
        self.notes += (f"{other} is not used while {first} is there" for other in others)
        file = self._files.get(first)
        if file is None:
            return Unread("is missing")
        try:
            match self._kept[name]:
                case Storage.TABLE:
                    table = self._tables[name] = CardTable(file, card_type(pack_type, name), self._encoding)
                    self.notes += (f"{file.name}: {note}" for note in table.notes())
                    return table.cards
                case Storage.FOLDER:
                    return self._sheets(file)
                case Storage.LIST:
                    return _cards(self._toml(file), name)
                case Storage.SHEET:
                    return self._toml(file)
        except Unreadable as error:
            return Unread(str(error))

    def _sheets(self, folder: Path) -> dict[str, Any]:
        files = _listing(folder)
        sheets = [file for file in files if file.suffix.casefold() == ".toml"]
        self.notes += (f"{folder.name}/{file.name} is not used" for file in files if file not in sheets)
        return {file.stem: self._toml(file) for file in sheets}

    def _toml(self, file: Path) -> dict[str, Any] | Unread:
        try:
            text, notes = decode(read_bytes(file))
            self.notes += (f"{file.name}: {note}" for note in notes)
            return tomllib.loads(text)
        except Unreadable as error:
            return Unread(str(error))
        except (ValueError, RecursionError) as error:
            return Unread(f"is not TOML: {error}")


def _listing(folder: Path) -> list[Path]:
    try:
        return sorted(file for file in folder.iterdir() if not file.name.startswith((".", "~")))
    except OSError as error:
        raise Unreadable(f"cannot be read: {error.strerror}") from None


def _cards(sheet: dict[str, Any] | Unread, name: str) -> Any:
    if isinstance(sheet, Unread):
        return sheet
    if strays := sheet.keys() - {name}:
        return Unread(f"may hold only [[{name}]], and has {', '.join(sorted(strays))}")
    return sheet.get(name, [])


def _within(file: str, steps: Steps) -> str:
    """Names a place in a file. Entries are counted from 1, as a person would."""
    words = [f" #{step + 1}" if isinstance(step, int) else f", {step}" for step in steps]
    return file + "".join(words)
