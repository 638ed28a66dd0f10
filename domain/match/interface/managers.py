"""AI managers. They get their seat's view and their own dice, and nothing else."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import Any, Generic, TypeVar

from msgspec import Struct

from touchline.domain.match.model.commands import Command
from touchline.domain.match.model.dice import Dice
from touchline.domain.match.model.sides import Side

V = TypeVar("V")

Allowed = Callable[[Command], bool]
"""Whether an order leaves a manager's own instructions as they are."""


class Question(Struct, Generic[V], frozen=True):
    """A decision, as it is put to an AI."""

    side: Side
    kind: str
    view: V
    actions: tuple[Command, ...]


class AiManager(ABC, Generic[V]):
    """A built-in AI. It keeps nothing between calls, as one instance serves every match on its pack."""

    name: str
    description: str
    scripted: bool = False
    """A script is part of the rules, so verifying a match derives a scripted manager's choices again."""

    @abstractmethod
    def answer(self, question: Question[V], dice: Dice) -> Command: ...

    def order(self, side: Side, view: V, dice: Dice) -> Command | None:
        """An order to give before the side's next decision. Asked again until there is none."""
        return None

    def order_as_stand_in(self, side: Side, view: V, dice: Dice, allowed: Allowed) -> Command | None:
        """As `order`, in a person's seat. An AI that overrides this can turn to its next best order."""
        order = self.order(side, view, dice)
        return order if order and allowed(order) else None


class RandomManager(AiManager[Any]):
    name = "Random"
    description = "Takes any legal action, each as likely as the next."

    def answer(self, question: Question[Any], dice: Dice) -> Command:
        return dice.pick(question.actions)
