"""What a bot imports from its own folder. Two versions of a bot may each have a `weights.py`."""

import sys
from functools import cache
from pathlib import Path
from types import ModuleType


class BotImports:
    """One folder at a time is on the import path, and the modules of the others are put by."""

    def __init__(self) -> None:
        self._folder: Path | None = None
        self._put_by: dict[Path, dict[str, ModuleType]] = {}

    def switch_to(self, folder: Path) -> None:
        if folder == self._folder:
            return
        if self._folder:
            self._put_by[self._folder] = {
                name: sys.modules.pop(name) for name in _imported_from(self._folder)
            }
            sys.path[:] = [place for place in sys.path if place != str(self._folder)]
        self._folder = folder
        sys.path.insert(0, str(folder))
        sys.modules.update(self._put_by.get(folder, {}))


NEIGHBOURS = BotImports()


def _imported_from(folder: Path) -> list[str]:
    """The modules that came from this folder, but not from an environment installed below it."""
    own = {name for name in sys.modules.keys() & _names_in(folder) if folder in _parents(sys.modules[name])}
    return [name for name in sys.modules if name.partition(".")[0] in own] if own else []


@cache
def _names_in(folder: Path) -> set[str]:
    return {entry.name.partition(".")[0] for entry in folder.iterdir()}


def _parents(module: ModuleType) -> list[Path]:
    places = getattr(module, "__path__", None) or [getattr(module, "__file__", None)]
    return [Path(place).parent for place in places if place]
