"""What `--pack NAME|PATH` stands for."""

from codecs import BOM_UTF8
from pathlib import Path

import msgspec

from touchline.api.cli.errors import UnusableInput
from touchline.domain.match.packs import FlawedPack, Pack
from touchline.domain.match.ruleset import Rules


def find_pack(rules: Rules, name_or_path: str | None) -> Pack:
    """A built-in pack by name, the default one for None, or the pack in a JSON file."""
    built_in = rules.packs()
    if name_or_path is None:
        return next(iter(built_in.values()))
    if name_or_path in built_in:
        return built_in[name_or_path]
    try:
        document = Path(name_or_path).read_bytes().removeprefix(BOM_UTF8)
        content = msgspec.json.decode(document, type=rules.pack_type)
    except OSError as error:
        raise UnusableInput(
            f"Cannot read the pack {name_or_path!r}: {error.strerror}. "
            f"Give a JSON file, or a built-in pack: {', '.join(built_in)}."
        ) from None
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise UnusableInput(f"{name_or_path} is not a pack for {rules.id}: {error}.") from None
    if flaws := list(rules.flaws(content)):
        raise FlawedPack(f"{name_or_path} cannot be played:", *flaws)
    return Pack.of(content)
