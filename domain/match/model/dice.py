"""Dice that anyone who learns the seed can roll again. docs/export-format.md specifies them."""

from collections.abc import Sequence
from functools import lru_cache
from hashlib import blake2b, sha256
from typing import TypeVar

from touchline.domain.match.model.canonical import canonical
from touchline.domain.match.model.sides import Pair

T = TypeVar("T")

Roll = tuple[int, int]
"""A die's number of sides, and the face that it showed."""

PLAY_STREAM = "play"
"""The game's own dice. Each side's AI rolls from a stream named after that side."""

_RANGE = 2**64


def seed_from(text: str) -> str:
    """The 256-bit seed, in hex, that a chosen text stands for."""
    return blake2b(text.encode(), digest_size=32).hexdigest()


def commitment_to(seed: str) -> str:
    return sha256(seed.encode()).hexdigest()


@lru_cache(4096)
def dice_key(seed: str, entropy: Pair[str | None]) -> bytes:
    message = canonical(["dice", entropy.home or "", entropy.away or ""])
    return blake2b(message, key=bytes.fromhex(seed), digest_size=32).digest()


class Dice:
    """One named stream, from its `counter`th die on. It remembers its rolls until they are taken."""

    def __init__(self, key: bytes, stream: str, counter: int = 0) -> None:
        self._hash = blake2b(f"{stream}:".encode(), key=key, digest_size=8)
        self._counter = counter
        self._rolls: list[Roll] = []

    def roll(self, sides: int) -> int:
        face = self._next_face(sides)
        self._rolls.append((sides, face))
        return face

    def pick(self, items: Sequence[T]) -> T:
        """Draws one item, as from a shuffled deck, at the moment that it is turned."""
        return items[self.roll(len(items)) - 1]

    def draw(self, items: Sequence[T], count: int) -> list[T]:
        """Draws `count` items, one at a time, from what remains."""
        remaining = list(items)
        return [remaining.pop(self.roll(len(remaining)) - 1) for _ in range(count)]

    def take_rolls(self) -> tuple[Roll, ...]:
        rolls, self._rolls = tuple(self._rolls), []
        return rolls

    def _next_face(self, sides: int) -> int:
        # Numbers from the last, incomplete round of the faces would favour the low ones.
        fair = _RANGE - _RANGE % sides
        attempt = 0
        while True:
            digest = self._hash.copy()
            digest.update(b"%d:%d" % (self._counter, attempt))
            number = int.from_bytes(digest.digest())
            if number < fair:
                self._counter += 1
                return number % sides + 1
            attempt += 1
