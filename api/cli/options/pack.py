"""What `--pack NAME|PATH` stands for."""

from collections.abc import Mapping
from pathlib import Path

from touchline.api.cli.errors import UnusableInput
from touchline.api.cli.terminal import note
from touchline.api.files.pack_reader import PackReport, read_pack
from touchline.api.files.text import Unreadable
from touchline.domain.games import CURRENT
from touchline.domain.match.interface.ruleset import Rules
from touchline.domain.match.model.packs import Pack


def find_pack(rules: Rules, name_or_path: str | None) -> Pack:
    """One of this game's packs, or its default one for None."""
    if name_or_path is None:
        return next(iter(rules.packs().values()))
    pack = playable_pack(name_or_path, rules.packs(), f"a pack for {rules.id}")
    if pack.ruleset != rules.id:
        raise UnusableInput(f"{name_or_path} is not a pack for {rules.id}: it is for {pack.ruleset}.")
    return pack


def playable_pack(
    name_or_path: str, built_in: Mapping[str, Pack], wanted: str = "a pack", encoding: str | None = None
) -> Pack:
    report = look_up(name_or_path, built_in, wanted, encoding)
    if report.pack is None:
        raise UnusableInput("\n".join([f"{name_or_path} cannot be played:", *report.problems]))
    return report.pack


def look_up(
    name_or_path: str, built_in: Mapping[str, Pack], wanted: str = "a pack", encoding: str | None = None
) -> PackReport:
    """A built-in pack by name or id, or else a folder or a JSON file."""
    path = Path(name_or_path)
    try:
        exists = path.exists()
        if name_or_path in built_in:
            if exists:
                note(
                    f"{name_or_path} is the built-in pack. For the one in this folder, write ./{name_or_path}"
                )
            return PackReport(built_in[name_or_path])
        if not exists:
            packs = (pack for rules in CURRENT.values() for _, pack in rules.every_pack())
            if by_id := next((pack for pack in packs if pack.id == name_or_path), None):
                return PackReport(by_id)
            choices = f"Give a folder, a JSON file, or a built-in pack: {', '.join(built_in)}"
            raise UnusableInput(f"Cannot read the pack {name_or_path!r}: there is no such file. {choices}.")
        report = read_pack(path, encoding)
    except OSError as error:
        raise UnusableInput(f"Cannot read the pack {name_or_path!r}: {error.strerror}.") from None
    except Unreadable as error:
        raise UnusableInput(f"{name_or_path} is not {wanted}: it {error}.") from None
    for remark in report.notes:
        note(remark)
    return report
