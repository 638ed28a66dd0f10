"""The rival's boost cards, and any tactic, line-up or kicking order that he has yet to show."""

from collections.abc import Callable, Sequence

from msgspec.structs import replace

from touchline.domain.five_a_side.guesswork.clues import clues_in
from touchline.domain.five_a_side.guesswork.dealing import deal
from touchline.domain.five_a_side.model.events import BoostDealt
from touchline.domain.five_a_side.model.state import Game
from touchline.domain.five_a_side.rules.flow import decide
from touchline.domain.football.events import KickingOrderNamed
from touchline.domain.football.guesswork import kicking_order, with_revelations
from touchline.domain.match.interface.guesswork import Guess, Guesswork
from touchline.domain.match.interface.ruleset import Move
from touchline.domain.match.model.commands import Command
from touchline.domain.match.model.dice import Dice
from touchline.domain.match.model.events import Event
from touchline.domain.match.model.secrecy import known
from touchline.domain.match.model.sides import Side


def guesswork(start: Game, seen: Sequence[Event], rival: Side) -> Guesswork[Game]:
    clues = clues_in(start, seen, rival)

    def draw(dice: Dice, answer: Callable[[], Command]) -> Guess[Game]:
        cards = iter(deal(clues, dice))

        def guess(game: Game, hidden: Event) -> Event:
            if isinstance(hidden, BoostDealt):
                return replace(hidden, boost=next(cards))
            (chosen,) = decide(game, Move(rival, answer()), dice)
            if isinstance(chosen, KickingOrderNamed):
                return kicking_order(chosen, known(chosen.players), seen)
            return chosen

        return guess

    return Guesswork(with_revelations(seen), draw)
