"""The games on offer. A new game is one more entry in RULESETS."""

from typing import TYPE_CHECKING, Any, Union

import msgspec

from touchline.domain.eleven_a_side import ruleset as eleven_a_side
from touchline.domain.five_a_side import ruleset as five_a_side
from touchline.domain.match.interface.ruleset import Rules
from touchline.domain.match.model import commands, events
from touchline.domain.match.model.packs import Pack
from touchline.domain.refusals import AgainstTheRules

RULESETS: tuple[Rules, ...] = (*five_a_side.VERSIONS, *eleven_a_side.VERSIONS)
"""Every released version of every game, oldest first. Old matches need the old versions.

Versions may share a type of view or pack. One that brings its own tags it with the game and the version,
as in `five-a-side.v3`, so that a document always says which type it has.
"""

CURRENT = {rules.id: rules for rules in RULESETS}

COMMAND_TYPES: tuple[type, ...] = tuple(
    dict.fromkeys([*commands.COMMANDS, *(c for r in RULESETS for c in r.commands)])
)
EVENT_TYPES: tuple[type, ...] = tuple(
    dict.fromkeys([*events.EVENTS, *(e for r in RULESETS for e in r.events)])
)


def _union(types: Any) -> Any:
    return Union[tuple(types)]  # noqa: UP007


# The tagged unions that msgspec decodes into. A type checker needs only their bases.
if TYPE_CHECKING:
    from touchline.domain.match.interface.ruleset import GameView as AnyView
    from touchline.domain.match.model.commands import Command as AnyCommand
    from touchline.domain.match.model.events import Event as AnyEvent
    from touchline.domain.match.model.packs import PackContent as AnyPack
else:
    AnyCommand = _union(COMMAND_TYPES)
    AnyEvent = _union(e[AnyCommand] if e is events.CommandAccepted else e for e in EVENT_TYPES)
    AnyPack = _union(rules.pack_type for rules in RULESETS)
    AnyView = _union(rules.view_type for rules in RULESETS)

__all__ = [
    "COMMAND_TYPES",
    "CURRENT",
    "EVENT_TYPES",
    "RULESETS",
    "AnyCommand",
    "AnyEvent",
    "AnyPack",
    "AnyView",
    "rules_for",
    "stored_pack",
]


def rules_for(ruleset: str, version: int | None = None) -> Rules:
    """A game's current rules, or the version of them that a match was played under."""
    if ruleset not in CURRENT:
        detail = f"There is no game {ruleset!r}. Choose from: {', '.join(CURRENT)}."
        raise AgainstTheRules("unknown_ruleset", detail)
    for rules in reversed(RULESETS):
        if rules.id == ruleset and version in (None, rules.version):
            return rules
    detail = f"This Touchline does not have version {version} of the {ruleset} rules. Upgrade it."
    raise AgainstTheRules("unknown_rules_version", detail)


def stored_pack(document: bytes) -> Pack:
    """A pack of any game and rules version, from canonical JSON that was vetted before it was kept."""
    return Pack.of(msgspec.json.decode(document, type=AnyPack), document)
