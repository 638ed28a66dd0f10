"""What a seat can send in any game. Each game adds its own commands."""

from enum import StrEnum

from msgspec import Struct

from touchline.domain.match.model.text import Phrase, check_printable


class Hint(Struct, frozen=True, omit_defaults=True):
    """Help in choosing an action: a label, and the chances of what it may lead to, which add up to 1.

    `note` explains or warns. `risk` is a play's chance of losing the ball. A `futile` action cannot help.
    `numbers` are those that the label and the note give in words.
    """

    label: str
    odds: dict[str, float] | None = None
    note: str | None = None
    risk: float | None = None
    futile: bool = False
    numbers: dict[str, float] = {}


class Command(Struct, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    decision: int | None = None
    hint: Hint | None = None

    @classmethod
    def type_name(cls) -> str:
        return str(cls.__struct_config__.tag)

    @property
    def weight(self) -> int:
        """How many commands it counts as, in the limits on their number and their size."""
        return 1


class Resign(Command, tag="resign", frozen=True):
    """Gives up the match. Accepted at any time."""


class AddEntropy(Command, tag="add_entropy", frozen=True):
    """Mixes random text of your own into the dice, so that the host cannot have chosen them."""

    entropy: Phrase

    def __post_init__(self) -> None:
        check_printable("entropy", self.entropy)


class Pause(StrEnum):
    STOPPAGES = "stoppages"
    KEY_MOMENTS = "key_moments"


class Delegate(Command, tag="delegate", frozen=True):
    """Hands kinds of decision to an AI, in place of any earlier delegation.

    Without `kinds` it hands over all of them, which plays the match out. An empty list takes all back.
    Without `ai` the game's stand-in takes over. With `pause`, play waits for you at those moments.
    """

    kinds: tuple[str, ...] | None = None
    ai: str | None = None
    pause: Pause | None = None


class Continue(Command, tag="continue", frozen=True):
    """Lets play go on from a pause."""


COMMANDS = (Resign, AddEntropy, Delegate, Continue)

CONTINUE = "continue"
"""The kind of decision at which play pauses."""

ENTROPY = "add_entropy"
"""The kind of decision that opens a match with `entropy` on."""

ORDERS = "orders"
"""Stands for a game's orders among the kinds of decision that can be delegated."""
