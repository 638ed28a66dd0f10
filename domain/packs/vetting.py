"""The way from anybody's document to a pack that can be played."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain, islice
from typing import Any

import msgspec

from touchline.domain.match.interface.ruleset import Rules
from touchline.domain.match.model.packs import Flaw, Pack, PackData
from touchline.domain.packs.shapes import MOST_FLAWS, ShapeChecker
from touchline.domain.refusals import AgainstTheRules, Malformed, Refusal

SIZE_LIMIT = 2**20

_LONGEST_STEP, _LONGEST_MESSAGE = 80, 400
_DOUBTFUL = re.compile(rb"\\[bfnrtu]|\x7f|\xc2[\x80-\x9f]|\d{16}")
"""In JSON, what may be a control character or a number beyond 2^53. msgspec objects to neither."""


class PackRefused(Refusal):
    """Carries every flaw, up to MOST_FLAWS."""

    def __init__(self, flaws: Sequence[Flaw]) -> None:
        count = f"{len(flaws)}{' or more' if len(flaws) >= MOST_FLAWS else ''}"
        super().__init__("flawed_pack", f"The pack has flaws ({count}). {'; '.join(map(str, flaws))}")
        self.flaws = flaws


class Misshapen(PackRefused, Malformed):
    """A field is unknown, missing or of the wrong type."""


class Unplayable(PackRefused, AgainstTheRules):
    """It has the shape of a pack, but breaks the game's rules."""


def rules_of(document: Any, games: Mapping[str, Rules]) -> Rules:
    tag = document.get("ruleset") if isinstance(document, dict) else None
    by_tag = {rules.pack_type.tag(): rules for rules in games.values()}
    if not isinstance(tag, str) or tag not in by_tag:
        raise Misshapen([Flaw(("ruleset",), f"must name the pack's game: {' or '.join(by_tag)}")])
    return by_tag[tag]


def vetted(document: Any, games: Mapping[str, Rules]) -> Pack:
    """The pack that a document describes. Raises PackRefused if it has flaws."""
    rules = rules_of(document, games)
    pack = _as_it_stands(document, rules) or _fitted(document, rules)
    if len(pack.document) > SIZE_LIMIT:
        size = f"is {len(pack.document):,} bytes as JSON, and a pack may have {SIZE_LIMIT:,}"
        raise Unplayable([Flaw((), size)])
    # Read back, so that its mappings are in the order in which any server will have them.
    pack = Pack.of(msgspec.json.decode(pack.document, type=rules.pack_type), pack.document)
    if found := _listed(rules.flaws(pack.content)):
        raise Unplayable(found)
    return pack


def _as_it_stands(document: Any, rules: Rules) -> Pack | None:
    """The pack, if it plainly has the right shape. That is far quicker to see than what is wrong."""
    try:
        pack = Pack.of(msgspec.convert(document, rules.pack_type))
    except (msgspec.ValidationError, ValueError):
        return None
    return None if _DOUBTFUL.search(pack.document) else pack


def _fitted(document: dict[str, Any], rules: Rules) -> Pack:
    checker, example = ShapeChecker(), next(iter(rules.packs().values())).content
    parts = {name: part for name, part in document.items() if name != "ruleset"}
    mended = checker.fitted(parts, rules.pack_type, example)
    if checker.flaws:
        flaws = chain(checker.flaws, _other_flaws(rules, mended, checker.flaws))
        raise (Misshapen if checker.misshapen else Unplayable)(_listed(flaws))
    return Pack.of(msgspec.convert(mended, rules.pack_type))


def _listed(flaws: Iterable[Flaw]) -> list[Flaw]:
    """Flaws quote the pack, and each could quote most of it."""
    return [
        Flaw(
            tuple(step[:_LONGEST_STEP] if isinstance(step, str) else step for step in flaw.path),
            flaw.message[:_LONGEST_MESSAGE],
        )
        for flaw in islice(flaws, MOST_FLAWS)
    ]


def _other_flaws(rules: Rules, mended: Any, misfits: Iterable[Flaw]) -> Iterator[Flaw]:
    """What the rules find in a mended pack, except where they may be judging the mending."""
    paths = {flaw.path for flaw in misfits}
    if any(path[-1] == "id" for path in paths):
        return  # The id put in its place could clash with any other.
    try:
        content = msgspec.convert(mended, rules.pack_type, from_attributes=True)
    except msgspec.ValidationError:
        return
    around = {path[:length] for path in paths for length in range(2, len(path))}
    # With a whole list of cards lost, only a card's own labels can be judged: all else may refer to those.
    lost = any((name,) in paths and _is_cards(part) for name, part in mended.items())
    for flaw in islice(rules.flaws(content), MOST_FLAWS):
        within = any(flaw.path[:length] in paths for length in range(1, len(flaw.path) + 1))
        if not within and flaw.path not in around and (not lost or flaw.path[-1] in ("id", "name")):
            yield flaw


def _is_cards(part: object) -> bool:
    return isinstance(part, dict) or (isinstance(part, tuple) and any(isinstance(p, PackData) for p in part))
