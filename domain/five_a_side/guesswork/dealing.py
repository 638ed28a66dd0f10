"""Deals the rival's boost cards again, so that they fit the clues."""

from touchline.domain.five_a_side.guesswork.clues import CardSource, Clues, CountBound
from touchline.domain.match.model.dice import Dice

Deal = tuple[str, ...]
"""His cards in the order in which they were dealt."""

_UNDEALT = ""


def deal(clues: Clues, dice: Dice) -> Deal:
    """First the cards that he must have had, and then any. It steps back from a card that leads nowhere."""
    size, any_card = len(clues.sources), frozenset(clues.piles[0])
    needs = sorted(clues.at_least, key=lambda n: (len(n.cards), n.first, n.count, sorted(n.cards)))
    needs += [CountBound(any_card, first, first) for first in range(1, size + 1)]
    tried: set[tuple[tuple[int, int, str], ...]] = set()

    def completed(cards: Deal, need: int) -> Deal | None:
        while need < len(needs) and _held(cards, needs[need]) >= needs[need].count:
            need += 1
        if need == len(needs):
            return cards
        options = _options(clues, cards, needs[need])
        while options:
            place, card = options.pop(dice.roll(len(options)) - 1)
            more = (*cards[:place], card, *cards[place + 1 :])
            if (key := _in_any_order(clues.sources, more)) not in tried:
                tried.add(key)
                if _is_allowed(clues, more, card) and (found := completed(more, need)):
                    return found
        return None

    if (found := completed((_UNDEALT,) * size, 0)) is None:
        raise ValueError("no deal of the boost cards fits these events")
    return found


def _held(cards: Deal, limit: CountBound) -> int:
    return sum(map(limit.cards.__contains__, cards[: limit.first]))


def _is_allowed(clues: Clues, cards: Deal, newest: str) -> bool:
    return all(_held(cards, limit) <= limit.count for limit in clues.at_most if newest in limit.cards)


def _options(clues: Clues, cards: Deal, need: CountBound) -> list[tuple[int, str]]:
    """Each empty place, with each copy left in its pile of a card that would help."""
    left = [pile.copy() for pile in clues.piles]
    for source, card in zip(clues.sources, cards, strict=True):
        left[source.pile][card] -= 1
    helpful = [[card for card in pile.elements() if card in need.cards] for pile in left]
    empty = (place for place in range(need.first) if cards[place] == _UNDEALT)
    return [(place, card) for place in empty for card in helpful[clues.sources[place].pile]]


def _in_any_order(sources: list[CardSource], cards: Deal) -> tuple[tuple[int, int, str], ...]:
    """No clue tells apart two cards from the same source."""
    return tuple(
        sorted((source.half, source.pile, card) for source, card in zip(sources, cards, strict=True))
    )
