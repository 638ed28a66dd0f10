"""Finds what the player means by a few letters, and changes a line-up as he says."""

import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from typing import Protocol, TypeVar

from touchline.api.cli.play.screen import BadInput

S = TypeVar("S", bound=str)


class Card(Protocol):
    @property
    def id(self) -> str: ...
    @property
    def name(self) -> str: ...


def pick(typed: str, names: Mapping[str, str], what: str) -> str:
    """The id that was typed, or that of the one name with a word that starts so. Accents do not matter."""
    wanted = _plain(typed)
    words = {key: [_plain(key), *_plain(name).split()] for key, name in names.items()}
    found = [key for key in names if wanted in words[key]] or [
        key for key in names if wanted and any(word.startswith(wanted) for word in words[key])
    ]
    if typed in names or len(found) == 1:
        return typed if typed in names else found[0]
    if found:
        raise BadInput(f"{typed!r} could be {' or '.join(f'{names[key]} ({key})' for key in found)}.")
    raise BadInput(f"{typed!r} is not {what}. Choose from: {', '.join(names.values())}.")


def pick_word(typed: str, words: Iterable[str], what: str) -> str:
    return pick(typed, {word: word for word in words}, what)


def pick_player(typed: str, cards: Iterable[Card], what: str) -> str:
    return pick(typed, {card.id: card.name for card in cards}, what)


def pairs(words: Sequence[str], shape: str) -> list[tuple[str, str]]:
    if stray := next((word for word in words if "=" not in word), None):
        raise BadInput(f"Write {stray!r} as {shape}.")
    return [(left, right) for left, _, right in (word.partition("=") for word in words)]


def amended(
    lineup: Mapping[S, str | None], changes: Sequence[str], squad: Sequence[Card]
) -> dict[S, str | None]:
    """The line-up after changes of the form PLACE=PLAYER. A player who is already in it swaps places."""
    result, places = dict(lineup), {str(place): place for place in lineup}
    for typed_place, typed_player in pairs(changes, "PLACE=PLAYER"):
        place = places[pick_word(typed_place, places, "a place")]
        player = pick_player(typed_player, squad, "in your squad")
        for other in result:
            if result[other] == player:
                result[other] = result[place]
        result[place] = player
    return result


def _plain(text: str) -> str:
    return "".join(c for c in unicodedata.normalize("NFKD", text.casefold()) if not unicodedata.combining(c))
