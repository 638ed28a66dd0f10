"""What a bot is offered, and what it may answer with."""

import reprlib
from collections.abc import Mapping
from typing import Any, Protocol, cast

import msgspec
from msgspec.structs import astuple, replace

from touchline.domain.games import AnyCommand
from touchline.domain.match.commands import Command
from touchline.domain.match.refusals import Malformed
from touchline.domain.match.ruleset import NumberedHint


class Action(Protocol):
    """A complete, legal command. It has the fields of its JSON, such as `player` or `option`."""

    @property
    def hint(self) -> NumberedHint: ...

    def type_name(self) -> str:
        """Its `type`, such as `draft_player`."""

    def __getattr__(self, field: str) -> Any: ...


Answer = Action | Command | Mapping[str, Any]
"""An offered action, or any command as it would be in JSON."""


def offered(command: Command) -> Action:
    """Every hint has `numbers`, if only none."""
    if command.hint and not isinstance(command.hint, NumberedHint):
        command = replace(command, hint=NumberedHint(*astuple(command.hint)))
    return cast(Action, command)


def as_command(answer: object) -> Command:
    if isinstance(answer, Command):
        return answer
    if not isinstance(answer, Mapping):
        advice = 'Give one of `turn.actions`, or a command such as {"type": "resign"}.'
        raise Malformed("invalid_body", f"{reprlib.repr(answer)} is not an action. {advice}")
    try:
        return msgspec.convert(msgspec.to_builtins(dict(answer)), AnyCommand)
    except (msgspec.ValidationError, TypeError) as error:
        raise Malformed("invalid_body", f"{reprlib.repr(answer)} is not a command: {error}.") from None
