"""What a side's boost cards should be worth over the attacks to come, between typical line-ups."""

from collections.abc import Sequence
from functools import lru_cache
from math import ceil, floor
from typing import NamedTuple

from touchline.domain.five_a_side.evaluation.attack_odds import AttackOdds, Five
from touchline.domain.five_a_side.evaluation.boosting import (
    REROLLS,
    Opening,
    PitchEnd,
    merged,
    strength,
    with_one_more_attack,
)
from touchline.domain.five_a_side.pack.cards import Boost, BoostKind
from touchline.domain.five_a_side.pack.deck import Deck
from touchline.domain.five_a_side.pack.scripts import BoostScript, LuckPolicy

_MOST_OF_A_KIND = 6
"""Any more of one kind in a hand are taken to be worth nothing."""


class Attacks(NamedTuple):
    """How many each side has left, as the holder of the cards sees it."""

    ours: int
    theirs: int


class Help(NamedTuple):
    """The goals that cards should make, and those that they should stop."""

    made: float = 0
    stopped: float = 0


class Holdings:
    def __init__(self, deck: Deck, odds: AttackOdds, typical: Five) -> None:
        self._deck = deck
        self._ends = [PitchEnd(odds, typical, typical, attacking) for attacking in (True, False)]
        copies = sum(card.copies for card in deck.boosts)
        self.shares = {card.id: card.copies / copies for card in deck.boosts if card.copies}
        """Each card's share of the whole deck."""
        self._strongest = {card.kind: card for card in sorted(deck.boosts, key=strength)}
        self._kind_shares = {
            kind: sum(self.shares.get(id, 0) for id in ids) for kind, ids in deck.boosts_of_kind.items()
        }
        self.help = lru_cache(4096)(self._help)
        self._openings = lru_cache(None)(self._openings_for)
        self._prices = lru_cache(None)(self._prices_of)
        self._of_card = lru_cache(16384)(self._card_help)
        self._of_unseen = lru_cache(4096)(self._unseen_help)

    def price(self, kind: BoostKind, held: int, attacks: Attacks) -> float:
        """What is given up by playing one of this many rerolls."""
        return self._prices(kind, attacks)[min(held, _MOST_OF_A_KIND + 1) - 1]

    def _help(
        self, script: BoostScript | None, seen: tuple[str, ...], unseen: float, attacks: Attacks
    ) -> Help:
        """`script` plays a face-up deck, and is None for a hand."""
        cards = [self._deck.boost[id] for id in seen]
        if script is None:
            cards.sort(key=strength, reverse=True)
        parts = []
        for place, card in enumerate(cards):
            waits = script and not (card.kind is BoostKind.LUCK and script.luck is LuckPolicy.LAST_ATTACK)
            ahead = place if waits else sum(other.kind is card.kind for other in cards[:place])
            parts.append((1.0, self._of_card(script, card.id, ahead, attacks)))
        for extra in range(ceil(unseen)):
            parts.append((min(1, unseen - extra), self._of_unseen(script, len(cards) + extra, attacks)))
        return _total(parts)

    def _unseen_help(self, script: BoostScript | None, place: int, attacks: Attacks) -> Help:
        def ahead(kind: BoostKind) -> float:
            return place if script and kind is not BoostKind.LUCK else place * self._kind_shares[kind]

        kinds = {id: self._deck.boost[id].kind for id in self.shares}
        return _total(
            [(self.shares[id], self._of_card(script, id, ahead(kind), attacks)) for id, kind in kinds.items()]
        )

    def _card_help(self, script: BoostScript | None, id: str, ahead: float, attacks: Attacks) -> Help:
        """`ahead` counts the cards that will have their turn before this one."""
        card = self._deck.boost[id]
        goals = (
            self._by_script(script, card, ahead, attacks) if script else self._by_choice(card, ahead, attacks)
        )
        if card.kind in REROLLS:
            making = attacks.ours / (sum(attacks) or 1)
        else:
            making = card.kind in (BoostKind.SKILL, BoostKind.SHOOTING)
        return Help(goals * making, goals * (1 - making))

    def _by_choice(self, card: Boost, ahead: float, attacks: Attacks) -> float:
        prices, rank = self._prices(card.kind, attacks), min(floor(ahead), _MOST_OF_A_KIND - 1)
        price = prices[rank] + (prices[rank + 1] - prices[rank]) * min(1, ahead - rank)
        return price * strength(card) / (strength(self._strongest[card.kind]) or 1)

    def _by_script(self, script: BoostScript, card: Boost, ahead: float, attacks: Attacks) -> float:
        """A script takes the first use that comes. Each card before it holds it up for an attack a side."""
        if card.kind in script.discards:
            return 0.0
        ends = self._openings(card.id)
        gains = [sum(chance * gain for chance, gain in openings) for openings in ends]
        if card.kind is BoostKind.LUCK and script.luck is LuckPolicy.LAST_ATTACK:
            in_a_duel = sum(gain * left for gain, left in zip(gains, attacks, strict=True)) / (
                2 * sum(attacks) or 1
            )
            return in_a_duel * max(0, 1 - ahead)
        uses, unused = [sum(chance for chance, _ in openings) for openings in ends], 1.0
        for often, left in zip(uses, attacks, strict=True):
            unused *= max(0.0, 1 - often) ** max(0, left - ahead)
        return (1 - unused) * sum(gains) / (sum(uses) or 1)

    def _openings_for(self, id: str) -> list[list[Opening]]:
        """The uses for a card in one of our attacks, and in one of theirs."""
        return [merged(end.openings(self._deck.boost[id])) for end in self._ends]

    def _prices_of(self, kind: BoostKind, attacks: Attacks) -> list[float]:
        """What the best, second best, … use should gain. The sides are taken to attack in turn."""
        ours, theirs = attacks
        if not (ours or theirs):
            return [0.0] * (_MOST_OF_A_KIND + 1)
        rest = Attacks(ours - 1, theirs) if ours > theirs else Attacks(ours, theirs - 1)
        openings = self._openings(self._strongest[kind].id)[ours <= theirs]
        return [*with_one_more_attack(self._prices(kind, rest)[:-1], openings), 0.0]


def _total(parts: Sequence[tuple[float, Help]]) -> Help:
    return Help(sum([n * part.made for n, part in parts]), sum([n * part.stopped for n, part in parts]))
