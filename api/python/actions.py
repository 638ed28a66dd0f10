"""What a bot is offered, and what it may answer with."""

import reprlib
from collections.abc import Mapping
from typing import Any, Protocol

import msgspec
from msgspec.structs import replace

from touchline.domain.choices import advice_on
from touchline.domain.games import AnyCommand
from touchline.domain.match.model.commands import Command, Hint
from touchline.domain.refusals import Malformed

_read_command = msgspec.json.Decoder(AnyCommand).decode


class Action(Protocol):
    """A complete, legal command. It has the fields of its JSON, such as `player` or `option`."""

    @property
    def hint(self) -> Hint: ...

    def type_name(self) -> str:
        """Its `type`, such as `draft_player`."""

    def __getattr__(self, field: str) -> Any: ...


Answer = Action | Command | Mapping[str, Any]
"""An offered action, or any command as it would be in JSON."""


def as_command(answer: object) -> Command:
    """What a server would read. So it is checked alike, and shares no line-up that its bot could change."""
    if not isinstance(answer, Command | Mapping):
        advice = 'Give one of `turn.actions`, or a command such as {"type": "resign"}.'
        raise Malformed("invalid_body", f"{reprlib.repr(answer)} is not an action. {advice}")
    try:
        written = replace(answer, hint=None) if isinstance(answer, Command) else {**answer, "hint": None}
        return _read_command(msgspec.json.encode(written))
    except (ValueError, TypeError) as error:
        raise Malformed(
            "invalid_body", f"{reprlib.repr(answer)} is not a command: {error}.{advice_on(error, AnyCommand)}"
        ) from None
