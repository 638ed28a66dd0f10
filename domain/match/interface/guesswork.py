"""What a seat can make of its rival's secrets, from the events that it has seen."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from touchline.domain.match.model.commands import Command
from touchline.domain.match.model.dice import Dice
from touchline.domain.match.model.events import Event

S = TypeVar("S")

Guess = Callable[[S, Event], Event]
"""Fills in a game's event that is still hidden, given the state before it. It is asked of each in order."""


@dataclass(frozen=True)
class Guesswork(Generic[S]):
    events: Sequence[Event]
    """Those that were seen, with every secret filled in that has come out since."""
    draw: Callable[[Dice, Callable[[], Command]], Guess[S]]
    """One way that the rest could be. It is given dice, and a way to have the rival answer his prompt."""


def is_hidden(event: Event) -> bool:
    return bool(event.secrets) and getattr(event, event.secrets[0]) is None
