"""A game, as the API describes it."""

from msgspec import Struct


class OptionInfo(Struct, frozen=True):
    """An option of a game. A value must have the type of its `default`, and fit any bounds or `choices`.

    If it has a value for `between_people`, that is its default in a match with no AI, and such a match is not
    rated with any other.
    """

    id: str
    description: str
    default: bool | int | str
    minimum: int | None
    maximum: int | None
    choices: list[str] | None = None
    between_people: bool | int | str | None = None


class AiInfo(Struct, frozen=True):
    """An AI manager. A `scripted` one's choices are derived again when a match is verified."""

    id: str
    name: str
    description: str
    scripted: bool


class PackInfo(Struct, frozen=True):
    """A built-in pack, to ask for by `name` or by `id`, and the `teams` that seats may name."""

    id: str
    name: str
    description: str
    teams: list[str]


class RuleSetInfo(Struct, frozen=True):
    """A game. Its first pack is the default. `stand_in` answers on a timeout, and by default a delegation."""

    id: str
    name: str
    description: str
    version: int
    options: list[OptionInfo]
    ai_managers: list[AiInfo]
    stand_in: str
    packs: list[PackInfo]
    decision_kinds: list[str]
