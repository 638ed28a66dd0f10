"""What each type is called in the document. Generated clients use these names, so they must not drift."""

from types import NoneType, UnionType
from typing import Annotated, Any, NamedTuple, Union, get_args, get_origin

from msgspec import Meta

from touchline.domain.competition.model.commands import CompetitionCommand
from touchline.domain.competition.model.events import CompetitionEvent
from touchline.domain.eleven_a_side.model.commands import Order
from touchline.domain.eleven_a_side.pack.outcomes import NextPlay
from touchline.domain.games import AnyCommand, AnyEvent, AnyPack, AnyView


class NamedUnion(NamedTuple):
    type: Any
    description: str


UNIONS = {
    "Command": NamedUnion(AnyCommand, "What a seat can send, told apart by `type`."),
    "CompetitionCommand": NamedUnion(
        CompetitionCommand, "What an entrant or an organiser can send, told apart by `type`."
    ),
    "CompetitionEvent": NamedUnion(
        CompetitionEvent,
        "Something that happened in a competition, told apart by `type`. Skip a type that you do not know.",
    ),
    "Event": NamedUnion(
        AnyEvent,
        "Something that happened in a match, told apart by `type`. Skip a type that you do not know.",
    ),
    "GameState": NamedUnion(AnyView, "What a game shows of its state, told apart by `ruleset`."),
    "Order": NamedUnion(Order, "A command that can be given at any time, and waits for a stoppage."),
    "Pack": NamedUnion(AnyPack, "A game's data, told apart by `ruleset`."),
}

_NAMES = {bool: "Boolean", int: "Integer", float: "Number", str: "String", Any: "Any", NextPlay: "Upshot"}


def name_of(kind: Any) -> str:
    """A generic type follows its arguments: `Pair[tuple[str, ...]]` is `StringListPair`."""
    origin, arguments = get_origin(kind), get_args(kind)
    if origin is None:
        return _NAMES.get(kind) or str(kind.__name__)
    if origin is Annotated:
        return name_of(arguments[0]) + "".join(map(_bounds, arguments[1:]))
    if origin in (Union, UnionType):
        members = [member for member in arguments if member is not NoneType]
        name = _union_name(members) or "Or".join(map(name_of, members))
        return f"Optional{name}" if NoneType in arguments else name
    if origin in (list, tuple):
        return f"{name_of(arguments[0])}List"
    if origin is dict:
        return f"{name_of(arguments[1])}Map"
    # `Envelope[AnyEvent]` is the only kind of envelope that there is, so it is plain `Envelope`.
    telling = [argument for argument in arguments if not _union_name(get_args(argument))]
    return "".join(map(name_of, [*telling, origin]))


def _union_name(members: Any) -> str | None:
    return next((name for name, union in UNIONS.items() if set(get_args(union.type)) == set(members)), None)


def _bounds(note: object) -> str:
    if not isinstance(note, Meta) or note.ge is None or note.le is None:
        return ""
    return f"{note.ge}To{note.le}".replace("-", "Minus")
