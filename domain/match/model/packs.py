"""A pack is a game's data: a deck, or a set of charts and teams. Its content is its identity."""

from collections.abc import Iterable, Iterator
from hashlib import sha256
from typing import Protocol

from msgspec import Struct

from touchline.domain.match.model.canonical import canonical
from touchline.domain.match.model.text import ID_RULE, NAME_RULE, is_id, is_name


class PackData(Struct, frozen=True, forbid_unknown_fields=True):
    """The base of every part of a pack. Packs are hashed, so they hold no floats."""


class PackContent(PackData, tag_field="ruleset", frozen=True):
    """The base of a game's whole pack, tagged with the rule set's id or, in a later version, `<id>.v2`."""

    name: str
    description: str

    @classmethod
    def tag(cls) -> str:
        return str(cls.__struct_config__.tag)


class Flaw(Struct, frozen=True):
    """Something wrong with a pack, at a path such as `("players", 3, "salary")`."""

    path: tuple[str | int, ...]
    message: str

    def __str__(self) -> str:
        return f"{'.'.join(map(str, self.path)) or 'the pack'}: {self.message}"


class Labelled(Protocol):
    @property
    def id(self) -> str: ...

    @property
    def name(self) -> str: ...


def label_flaws(part: str, cards: Iterable[Labelled]) -> Iterator[Flaw]:
    """What is wrong with the ids and names in one part of a pack."""
    seen = set()
    for index, card in enumerate(cards):
        if not is_id(card.id):
            yield Flaw((part, index, "id"), f"{card.id!r} is not an id: use {ID_RULE}")
        elif card.id in seen:
            yield Flaw((part, index, "id"), f"{card.id!r} is used twice")
        if not is_name(card.name):
            yield Flaw((part, index, "name"), f"a name has {NAME_RULE}")
        seen.add(card.id)


class Pack(Struct, frozen=True):
    """A pack with its canonical JSON as first written, which is what its id is the hash of."""

    id: str
    document: bytes
    content: PackContent

    @classmethod
    def of(cls, content: PackContent, document: bytes | None = None) -> "Pack":
        document = document or canonical(content)
        return cls(sha256(document).hexdigest(), document, content)

    @property
    def ruleset(self) -> str:
        return self.content.tag().partition(".")[0]
