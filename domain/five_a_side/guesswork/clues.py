"""What a match has shown of the boost cards that the rival was dealt face down.

He held each card that he has played or turned up. And as a manager is asked for a boost only when one
fits, being asked shows that he held that kind, and being passed over that he did not.
"""

from collections import Counter
from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from touchline.domain.five_a_side.model.boost_piles import Hand
from touchline.domain.five_a_side.model.commands import BOOST
from touchline.domain.five_a_side.model.events import (
    AttackStarted,
    BoostDealt,
    BoostsReshuffled,
    BoostTurned,
    BoostUsed,
    BoostWithheld,
    Fate,
    PlayersSelected,
)
from touchline.domain.five_a_side.model.state import Attacking, Game, Selecting, expect, reseat
from touchline.domain.five_a_side.rules import attacks, boosts
from touchline.domain.football.events import HalfEnded
from touchline.domain.match.model.events import DecisionOpened, Event, MatchForked
from touchline.domain.match.model.sides import Side


class CardSource(Struct, frozen=True):
    """A card was dealt for this `half`, from this `pile`: the deck is the first, and a reshuffle the next."""

    half: int
    pile: int


class CountBound(Struct, frozen=True):
    """Of the `first` cards that he was dealt, at least or at most `count` are among `cards`."""

    cards: frozenset[str]
    first: int
    count: int


class Clues(Struct, frozen=True):
    """A source for each of his cards in order, and what the seat has not drawn itself from each pile."""

    sources: list[CardSource]
    piles: list[Counter[str]]
    at_least: set[CountBound]
    at_most: set[CountBound]


def clues_in(start: Game, seen: Sequence[Event], rival: Side) -> Clues:
    watcher = _Watcher(start, rival)
    for event in seen:
        watcher.follow_attack(event)
        watcher.follow_cards(event)
    return watcher.clues


class _Watcher:
    """Of its game, only the half, the attack and each side's way of holding cards are kept up."""

    def __init__(self, start: Game, rival: Side) -> None:
        self.clues = Clues([], [Counter(start.boost_deck)], set(), set())
        self._game, self._rival = start, rival
        self._discards: Counter[str] = Counter()
        self._turned: Counter[str] = Counter()
        self._spent: Counter[str] = Counter()

    def follow_attack(self, event: Event) -> None:
        match event:
            case MatchForked():
                self._game = reseat(self._game, event.seats)
            case HalfEnded():
                self._game = replace(self._game, half=2)
            case AttackStarted():
                self._game = replace(self._game, phase=Attacking(event.side, Selecting()))
            case DecisionOpened() if event.kind == BOOST:
                self._queue_reached(event.side)
            case BoostUsed() | BoostWithheld():
                self._queue_reached(event.side)
                self._game = boosts.FOLDS[BoostWithheld](self._game, BoostWithheld(event.side))
            case _ if fold := attacks.FOLDS.get(type(event)):
                is_reroll = isinstance(event, PlayersSelected) and not (event.white_rolls and event.red_rolls)
                if not is_reroll:
                    self._queue_reached(None)
                self._game = fold(self._game, event)

    def follow_cards(self, event: Event) -> None:
        clues = self.clues
        match event:
            case BoostDealt(boost=None):
                clues.sources.append(CardSource(self._game.half, len(clues.piles) - 1))
            case BoostDealt(boost=str(card)):
                clues.piles[-1][card] -= 1
            case BoostsReshuffled():
                # He has had all of the deck that the seat has not. Saying so spares a deal its dead ends.
                for card, copies in clues.piles[-1].items():
                    clues.at_least.add(CountBound(frozenset([card]), len(clues.sources), copies))
                clues.piles.append(self._discards)
                self._discards = Counter()
            case BoostUsed():
                self._discard(event.side, event.boost)
            case BoostTurned():
                if event.side is self._rival:
                    self._turn(event.boost)
                if event.fate is Fate.DISCARDED:
                    self._discard(event.side, event.boost)

    def _queue_reached(self, asked: Side | None) -> None:
        """That side is asked for a boost or, if it is None, the attack goes on."""
        game, rival = self._game, self._rival
        attack = expect(Attacking, game.phase)
        queue = attack.step.to_ask
        reached = queue[: queue.index(asked) + 1] if asked else queue
        if rival in reached and isinstance(game.teams[rival].boosts, Hand) and not game.options.ask_always:
            kind = boosts.fitting_kind(attack, rival)
            cards = frozenset(boost.id for boost in game.deck.boosts if boost.kind is kind)
            spent = sum(self._spent[card] for card in cards)
            if asked is rival:
                self.clues.at_least.add(CountBound(cards, len(self.clues.sources), spent + 1))
            else:
                self.clues.at_most.add(CountBound(cards, len(self.clues.sources), spent))

    def _turn(self, card: str) -> None:
        """The first half's cards lie on top."""
        self._turned[card] += 1
        upper = sum(source.half == 1 for source in self.clues.sources)
        first = upper if self._turned.total() <= upper else len(self.clues.sources)
        self.clues.at_least.add(CountBound(frozenset([card]), first, self._turned[card]))

    def _discard(self, side: Side, card: str) -> None:
        self._discards[card] += 1
        if side is self._rival:
            self._spent[card] += 1
            self.clues.at_least.add(CountBound(frozenset([card]), len(self.clues.sources), self._spent[card]))
